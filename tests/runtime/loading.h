/* Assertions on what a text loads as. Each text is a `value` of every.yaml. */
#ifndef TESTS_RUNTIME_LOADING_H
#define TESTS_RUNTIME_LOADING_H

#include "../c/checks.h"
#include "every.gen.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The text loads as a valid value that is written as `expected`, and comes back from that. */
void loads_sized(const char *text, size_t size, const char *expected);
void loads(const char *text, const char *expected);

/* The text is refused, and neither the output nor the arena changes. */
void refuses_sized(const char *text, size_t size, shapec_status status, const char *message);
void refuses(const char *text, shapec_status status, const char *message);

void comes_back(const e_value *v);

/* Each of these gives text that the caller frees. */
char *written(const e_value *v);
char *nested(const char *open, size_t times, const char *middle, const char *close);

/* The same sequence on every run. */
uint64_t random_bits(void);

#endif
