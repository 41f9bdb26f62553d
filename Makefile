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

include scripts/macros.mk

SCHEMAS   := $(sort $(wildcard schema/*.yaml schema/*.yml))
RUNTIME   := shapec.h shapec_bind.h shapec_descriptor.h shapec.c shapec_yaml.c
GENERATOR := $(shell find generator runtime templates -name '[!.]*' | grep -E '\.(py|txt|j2|c|h)$$')
GENERATE  := generate $(SCHEMAS) -o generated --prune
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

$(eval $(call generation,generated,build/generated.stamp,$(SCHEMAS),,$(GENERATED)))

generate: build/generator.stamp ## regenerate generated/, whatever the files' times say
	@$(PROVIDE) generate
	$(SHAPEC) $(GENERATE) --stamp build/generated.stamp

fresh: ## fail, with a diff, if generated/ is not what schema/ gives
	@$(PROVIDE) generate
	$(SHAPEC) $(GENERATE) --check

# ---- Compiling -----------------------------------------------------------------------------------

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
fuzz: ## fuzz the C readers of JSON and YAML, for FUZZ_SECONDS each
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
