# make && build/app
SHAPEC   ?= shapec
SCHEMAS  := schema/conv.yaml schema/pool.yaml
CPPFLAGS += -Ibuild/gen -MMD -MP
LDLIBS   += -lyaml

GENERATE  := "$(SHAPEC)" generate $(SCHEMAS) -o build/gen
GENERATED := $(or $(shell $(GENERATE) --list-outputs),$(error shapec failed))
OBJECTS   := $(patsubst build/gen/%.c,build/%.o,$(filter %.c,$(GENERATED)))

build/app: build/main.o build/libconv.a build/libpool.a build/libcommon.a
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

# Two libraries, and a third for what they share: their imports and the runtime.
build/libconv.a: build/conv.gen.o
build/libpool.a: build/pool.gen.o
build/libcommon.a: $(filter-out build/conv.gen.o build/pool.gen.o,$(OBJECTS))
build/lib%.a:
	rm -f $@ && $(AR) rcs $@ $^

build/main.o: main.c | build/gen.stamp
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@
$(OBJECTS): build/%.o: build/gen/%.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

# shapec leaves an unchanged file alone, so the stamp is the target, and the outputs follow it.
# Their recipe is empty; its `+` keeps `make -n` and `make -q` from taking them for changed.
build/gen.stamp: Makefile
	$(GENERATE) --stamp $@ --depfile build/gen.d
$(GENERATED): build/gen.stamp ; +

# If an output is missing, the stamp is no proof of anything.
ifneq ($(filter-out $(wildcard $(GENERATED)),$(GENERATED)),)
.PHONY: build/gen.stamp
endif

-include $(wildcard build/*.d)
