# make && build/describe
SHAPEC ?= shapec

build/describe: main.c tensor.yaml
	"$(SHAPEC)" generate tensor.yaml -o build/gen
	$(CC) $(CPPFLAGS) $(CFLAGS) -Ibuild/gen main.c build/gen/*.c $(LDFLAGS) -lyaml -o $@
