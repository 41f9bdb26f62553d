# Builds build/onnx_check-OPSET, for models of that opset (9 or later).
OPSET  ?= 9
PYTHON ?= python3
SHAPEC ?= $(PYTHON) -m shapec
CFLAGS ?= -O2 -Wall -Wextra

OUT     := build/opset$(OPSET)
SOURCES := main.c attributes.c shapes.c windows.c

.DELETE_ON_ERROR:

build/onnx_check-$(OPSET): $(SOURCES) check.h $(OUT)/generated.stamp build/onnx-ml.pb-c.c
	$(CC) $(CFLAGS) -DOPSET=$(OPSET) -I$(OUT) -Ibuild $(SOURCES) build/onnx-ml.pb-c.c \
	    $(OUT)/*.c -lprotobuf-c -lyaml -o $@

$(OUT)/generated.stamp: $(OUT)/onnx.yaml concat.yaml
	$(SHAPEC) generate $^ loco_ops.yaml -o $(OUT) --stamp $@

$(OUT)/onnx.yaml:
	$(SHAPEC) import onnx --opset $(OPSET) -o $@

build/onnx-ml.pb-c.c:
	mkdir -p build
	protoc-c -I"$$($(PYTHON) -c 'import onnx; print(onnx.__path__[0])')" --c_out=build onnx-ml.proto

.PHONY: clean
clean:
	rm -rf build
