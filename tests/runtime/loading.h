/* Assertions on what a text loads as. Each text is a `value` of every.yaml. */
#ifndef TESTS_RUNTIME_LOADING_H
#define TESTS_RUNTIME_LOADING_H

#include "../c/checks.h"
#include "every.gen.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* shapec_from_yaml or shapec_from_json; and one of the three writers. */
typedef shapec_status text_reader(const shapec_type *type, void *out, const char *text, size_t size,
                                  shapec_arena *arena, shapec_error *err);
typedef size_t text_writer(const shapec_type *type, const void *v, char *buf, size_t size);

/* The text loads as a valid value that T_to_yaml writes as `expected`, and that comes back. */
void loads_by(text_reader *read, const char *text, size_t size, const char *expected);
void loads_sized(const char *text, size_t size, const char *expected);
void loads(const char *text, const char *expected);

/* The text is refused, and neither the output nor the arena changes. */
void refuses_by(text_reader *read, const char *text, size_t size, shapec_status status,
                const char *message);
void refuses_sized(const char *text, size_t size, shapec_status status, const char *message);
void refuses(const char *text, shapec_status status, const char *message);

/* From each style of text. */
void comes_back(const e_value *v);

/* Each of these gives text that the caller frees. */
char *written_by(text_writer *write, const e_value *v);
char *written(const e_value *v);
char *nested(const char *open, size_t times, const char *middle, const char *close);

/* The same sequence on every run. */
uint64_t random_bits(void);

#endif
