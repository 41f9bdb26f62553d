# `make` turns schema/ into generated/, and `make test` tests it. `make help` lists the rest.
# Each target installs what it lacks: see scripts/needs.py.

PYTHON   ?= python3
CFLAGS   ?= -O2
SANITIZE ?= -fsanitize=address,undefined -fno-sanitize-recover=all
export PYTHON CC CPPFLAGS LDFLAGS

ifeq ($(shell uname),Darwin)
export CPATH        := $(CPATH):$(shell brew --prefix)/include
export LIBRARY_PATH := $(LIBRARY_PATH):$(shell brew --prefix)/lib
endif

PROVIDE  = $(PYTHON) scripts/provide.py
PY       = scripts/python
SHAPEC   = $(PY) shapec
PYTEST   = $(PY) -m pytest -q -n auto --dist loadfile
WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wstrict-prototypes \
           -Wmissing-prototypes -Wundef

SCHEMAS   := $(sort $(wildcard schema/*.yaml schema/*.yml))
RUNTIME   := shapec.h shapec_bind.h shapec_descriptor.h shapec.c shapec_yaml.c
GENERATOR := $(shell find generator runtime templates -name '[!.]*' | grep -E '\.(py|txt|j2|c|h)$$')
GENERATE  := generate $(SCHEMAS) -o generated --prune

stems     = $(basename $(notdir $1))
outputs   = $(foreach stem,$(call stems,$2),$1/$(stem).gen.h $1/$(stem).gen.inl $1/$(stem).gen.c)
GENERATED := $(call outputs,generated,$(SCHEMAS)) $(RUNTIME:%=generated/%)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all generate fresh test test-c test-python test-slow test-pythons portability lint \
        format fuzz differential faults bench clean help FORCE

all: build/libloco.a ## generate C from schema/ into generated/, and compile it

# ---- Generating ----------------------------------------------------------------------------------

# Byte-compiled as pip would, so that it starts fast even where Python may not do that by itself.
build/generator.stamp: $(GENERATOR)
	@$(PROVIDE) generate
	@$(PY) -m compileall -q generator
	@mkdir -p $(@D) && touch $@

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

$(eval $(call generation,generated,build/generated.stamp,$(SCHEMAS),,$(GENERATED)))

generate: build/generator.stamp ## regenerate generated/, whatever the files' times say
	@$(PROVIDE) generate
	$(SHAPEC) $(GENERATE) --stamp build/generated.stamp

fresh: ## fail, with a diff, if generated/ is not what schema/ gives
	@$(PROVIDE) generate
	$(SHAPEC) $(GENERATE) --check

# ---- Compiling -----------------------------------------------------------------------------------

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

COMPILE = $(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
$(eval $(call objects,build/release,$$(COMPILE),library))
$(eval $(call archive,build/release,build/libloco.a))

# ---- The cmocka programs -------------------------------------------------------------------------

# tests/portability sets these to build the same programs for other machines.
VARIANT     ?= sanitized
TEST_CFLAGS ?= -O1 -g
EMULATOR    ?=

TESTS        := build/$(VARIANT)
COMPILE_TEST  = $(CC) -std=c11 $(WARNINGS) -Werror $(CPPFLAGS) $(TEST_CFLAGS) $(SANITIZE)
$(eval $(call objects,$(TESTS),$$(COMPILE_TEST),cmocka))
$(eval $(call archive,$(TESTS),$(TESTS)/libloco.a))

# The system's libyaml has enums of the usual size, whatever the rest is built with.
$(TESTS)/generated/shapec_yaml.o: OWN_FLAGS = -fno-short-enums

# What `--tests` writes for the bundled schemas.
BUNDLED_TESTS := $(patsubst %,build/gen/schema/tests/%.test.c,$(call stems,$(SCHEMAS)))
PROGRAMS      := $(BUNDLED_TESTS:%.c=$(TESTS)/%)
$(eval $(call generation,build/gen/schema,build/gen/schema.stamp,$(SCHEMAS),--tests --no-runtime, \
    $(BUNDLED_TESTS) $(call outputs,build/gen/schema,$(SCHEMAS))))

# $(call suite,DIR,SCHEMAS): each DIR/test_*.c is a program, with the folder's other C and schemas.
define suite
PROGRAMS += $(patsubst %.c,$(TESTS)/%,$(wildcard $1/test_*.c))
$(patsubst %.c,$(TESTS)/%,$(wildcard $1/test_*.c)): $(patsubst %.c,$(TESTS)/%.o, \
    $(filter-out $1/test_%,$(wildcard $1/*.c)) $(filter %.c,$(call outputs,build/gen/$1,$2)))
ifneq ($2,)
$(call generation,build/gen/$1,build/gen/$1.stamp,$2,--no-imports --no-runtime, \
    $(call outputs,build/gen/$1,$2))
$(patsubst %.c,$(TESTS)/%.o,$(wildcard $1/*.c)): | build/gen/$1.stamp
$(TESTS)/$1/%.o: OWN_FLAGS = -Ibuild/gen/$1
endif
endef
$(foreach dir,tests/c tests/runtime,$(eval $(call suite,$(dir),$(wildcard $(dir)/*.yaml))))

$(PROGRAMS): %: %.o $(TESTS)/libloco.a
	@echo '  LINK    $@'
	@$(COMPILE_TEST) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) -lcmocka -lyaml -lm -pthread -o $@

# ---- Testing -------------------------------------------------------------------------------------

test: test-c test-python ## the cmocka programs, the generator's tests, and that generated/ is fresh
	$(SHAPEC) $(GENERATE) --check

test-c: $(PROGRAMS) ## the cmocka programs alone, under AddressSanitizer and UBSan
	@failed=; for program in $^; do \
	    echo "$$program"; $(EMULATOR) "$$program" || failed="$$failed $$program"; \
	done; \
	[ -z "$$failed" ] || { echo "FAILED:$$failed"; exit 1; }

# Under `make -j test`, this waits for the cmocka programs, so that their output stays readable.
test-python: build/generated.stamp | $(if $(filter test,$(MAKECMDGOALS)),test-c) ## pytest alone
	@$(PROVIDE) pytest
	$(PYTEST) tests/generator

test-slow: build/generated.stamp ## the other folders of tests/: builds, docs, the corpus, ...
	@$(PROVIDE) slow
	$(PYTEST) tests --ignore=tests/generator --ignore=tests/portability

test-pythons: build/generated.stamp ## the generator's tests on the oldest and the newest Python
	scripts/test-pythons

portability: build/generated.stamp ## other compilers, standards, word sizes and byte orders
	@$(PROVIDE) portability
	$(PYTEST) tests/portability

lint: build/generated.stamp ## ruff, mypy, clang-format, clang-tidy, cppcheck and gcc -fanalyzer
	@$(PROVIDE) lint
	$(PY) scripts/lint.py $(CHECKS)

format: ## format the Python and the hand-written C
	@$(PROVIDE) lint
	$(PY) scripts/lint.py format

FUZZ_SECONDS ?= 1200
fuzz: ## fuzz the C YAML reader for FUZZ_SECONDS
	@$(PROVIDE) fuzz
	$(PY) tests/fuzz/run.py --seconds $(FUZZ_SECONDS)

differential: ## a long run of generated C against the evaluator; options in DIFFERENTIAL
	@$(PROVIDE) pytest
	$(PY) tests/differential/run.py $(DIFFERENTIAL)

faults: ## rewrite the expected messages in tests/faults/
	@$(PROVIDE) pytest
	$(PY) tests/faults/refresh.py

bench: build/generated.stamp ## compare speed and size with the peers; options in BENCH
	@$(PROVIDE) bench
	$(PY) -m bench $(BENCH)

clean: ## remove build/
	rm -rf build

help: ## this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s%s\n", $$1, $$2 }' Makefile
