SHAPEC ?= shapec
PYTHON ?= python3

run: build/print build/libcamera.so
	build/print
	$(PYTHON) use_bindings.py build

build/stamp:
	"$(SHAPEC)" generate camera.yaml -o build/gen --stamp $@ --depfile build/gen.d \
	    --templates . --emit reference.md.j2 --emit bindings.py.j2

build/libcamera.so: build/stamp
	$(CC) $(CFLAGS) -shared -fPIC build/gen/*.c -lyaml -o $@

build/print: main.c build/stamp
	$(CC) $(CFLAGS) -Ibuild/gen $< build/gen/*.c -lyaml -o $@

.PHONY: run
-include build/gen.d
