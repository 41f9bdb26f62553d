# Builds build/onnx_check. To use a copy of the library, set SCHEMA to its onnx_ops.yaml.
SCHEMA   ?= onnx_ops.yaml
PYTHON   ?= python3
SHAPEC   ?= $(PYTHON) -m shapec
CFLAGS   ?= -O2 -Wall -Wextra
CPPFLAGS ?= -DNDEBUG

# The folder of onnx-ml.proto, which is all that this takes from the onnx package.
PROTO_DIR ?= $(or $(shell $(PYTHON) -c 'import onnx; print(onnx.__path__[0])'), \
                  $(error install the onnx package, or set PROTO_DIR to the folder of onnx-ml.proto))

SOURCES := main.c attributes.c graph.c memory.c nesting.c tensors.c

# Which files shapec writes is known only once it has run, so a second make compiles them.
LIBRARY := $(filter-out %/shapec_yaml.c,$(wildcard build/gen/*.c))
OBJECTS := $(SOURCES:%.c=build/%.o) $(LIBRARY:.c=.o) build/onnx-ml.pb-c.o
COMPILE  = $(CC) $(CPPFLAGS) $(CFLAGS) -Ibuild/gen -Ibuild -MMD -MP -c $< -o $@

.DELETE_ON_ERROR:
.PHONY: link clean

build/onnx_check: $(SOURCES) check.h build/gen.stamp build/onnx-ml.pb-c.c
	@$(MAKE) --no-print-directory link

link: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lprotobuf-c -o build/onnx_check

build/%.o: %.c
	$(COMPILE)

build/%.o: build/%.c
	$(COMPILE)

build/gen.stamp:
	$(SHAPEC) generate $(SCHEMA) -o build/gen --prune --stamp $@ --depfile build/gen.d

build/onnx-ml.pb-c.c:
	mkdir -p build
	protoc-c -I"$(PROTO_DIR)" --c_out=build onnx-ml.proto

clean:
	rm -rf build

-include $(wildcard build/*.d build/gen/*.d)
