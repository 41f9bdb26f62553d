# The macros that the Makefile calls, most of them to make rules with `eval`.

stems   = $(basename $(notdir $1))
outputs = $(foreach stem,$(call stems,$2),$1/$(stem).gen.h $1/$(stem).gen.inl $1/$(stem).gen.c)

# $(call generation,DIR,STAMP,SCHEMAS,OPTIONS,OUTPUTS). The stamp is the target, since shapec does
# not touch an output that has not changed. No time tells of a file that came or went: a list does.
# The outputs' recipe is empty; its `+` has `make -n` and `make -q` look at their real times too.
define generation
$2: $3 $(SCHEMAS) build/generator.stamp
	@$$(PROVIDE) generate
	$$(SHAPEC) generate $3 -o $1 --prune $(strip $4 --stamp $2)
$5: $2 ; +
ifneq ($(sort $5),$(sort $(wildcard $(addprefix $1/,*.gen.[ch] *.gen.inl shapec*.[ch] tests/*.test.c))))
$2: FORCE
endif
endef

# $(call objects,DIR,COMMAND,GROUP): compiles any C file into DIR, anew when the command changes.
define objects
$1/%.o: %.c $1/command | build/generated.stamp
	@mkdir -p $$(@D)
	@echo '  CC      $$<'
	@$2 -Igenerated $$(OWN_FLAGS) -MMD -MP -c $$< -o $$@
$1/command: | build/generated.stamp
	@$$(PROVIDE) $3
	@mkdir -p $$(@D)
	@echo $2 $(LDFLAGS) > $$@
ifneq ($$(shell echo $2 $(LDFLAGS)),$$(shell cat $1/command 2>/dev/null))
$1/command: FORCE
endif
-include $(shell find $1 -name '*.d' 2>/dev/null)
endef

# $(call archive,DIR,NAME)
define archive
$2: $(patsubst %.c,$1/%.o,$(filter %.c,$(GENERATED))) build/generated.stamp
	@echo '  AR      $$@'
	@rm -f $$@
	@$$(AR) rcs $$@ $$(filter %.o,$$^)
endef

# $(call suite,DIR,SCHEMAS): each DIR/test_*.c is a program, with the folder's other C and schemas.
define suite
PROGRAMS += $(patsubst %.c,$(TESTS)/%,$(wildcard $1/test_*.c))
$(patsubst %.c,$(TESTS)/%,$(wildcard $1/test_*.c)): $(patsubst %.c,$(TESTS)/%.o, \
    $(filter-out $1/test_%,$(wildcard $1/*.c)) $(filter %.c,$(call outputs,build/gen/$1,$2)))
ifneq ($2,)
$(call generation,build/gen/$1,build/gen/$1.stamp,$2,--no-imports --no-runtime, \
    $(call outputs,build/gen/$1,$2))
$(patsubst %.c,$(TESTS)/%.o,$(wildcard $1/*.c)): | build/gen/$1.stamp
$(TESTS)/$1/%.o: OWN_FLAGS = -Ibuild/gen/$1 -I$1
$(TESTS)/build/gen/$1/%.o: OWN_FLAGS = -I$1
endif
endef
