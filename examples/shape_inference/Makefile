# make && build/infer < nodes.txt
SHAPEC ?= shapec

build/infer: main.c shapes.yaml
	"$(SHAPEC)" generate shapes.yaml -o build/gen
	$(CC) $(CPPFLAGS) $(CFLAGS) -Ibuild/gen main.c build/gen/*.c $(LDFLAGS) -lyaml -o $@
