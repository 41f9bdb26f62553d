/* The part of a test program that is the same for every schema.
 *
 * Values are built from 64-bit words. These come from standard input or, once `hostile` is set,
 * from a generator that heeds no constraint. Each view is a heap block of exactly its size, so
 * that AddressSanitizer sees any step outside it.
 */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shapec_descriptor.h"

#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
/* GCC does not always see that to_fill keeps a loop within its array. */
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

enum {
    MAX_BLOCKS = 1 << 16,
    MAX_NESTING = 4,
    TEXT_SIZE = 1 << 14
};

static bool hostile;
static uint64_t state = 1;
static unsigned wildness; /* In 16: how often a hostile number is out of the ordinary. */
static int nesting;
static void *blocks[MAX_BLOCKS];
static size_t block_count;
static char text[TEXT_SIZE];

static void require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "driver: %s\n", what);
        abort();
    }
}

static uint64_t random_below(uint64_t limit)
{
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return limit ? state % limit : state;
}

static uint64_t word(void)
{
    uint64_t value = 0;

    require(fread(&value, sizeof value, 1, stdin) == 1, "the input ended within a value");
    return value;
}

/* A number that is below `usual`, unless it is hostile. */
static uint64_t number(uint64_t usual)
{
    if (!hostile)
        return word();
    if (random_below(16) >= wildness)
        return random_below(usual);

    const uint64_t edge = (UINT64_C(1) << random_below(64)) - random_below(2);
    const uint64_t picks[] = {usual, edge, 0 - edge, 0 - random_below(3), random_below(0)};
    return picks[random_below(5)];
}

static double real(void)
{
    const uint64_t bits = number(4);
    double value = (double)bits;

    if (!hostile || bits >= 4)
        memcpy(&value, &bits, sizeof value);
    return value;
}

/* A cast would lose a subnormal under -Ofast. */
static inline float single(void)
{
    float value = SHAPEC_INFINITY;

    (void)shapec_f64_to_f32(&value, real());
    return value;
}

static bool truth(void)
{
    return hostile ? random_below(2) : word();
}

/* A view's count is the caller's to get right, so even a hostile one is true. */
static size_t view_length(void)
{
    return (size_t)(hostile ? random_below(nesting < MAX_NESTING ? 4 : 1) : word());
}

/* How many inline elements to fill. A hostile count may lead to any of them. */
static size_t to_fill(uint64_t count, size_t capacity)
{
    return hostile ? capacity : (size_t)count;
}

/* What no valid value reads is left as rubbish. */
static void *block(size_t count, size_t size)
{
    if (count == 0)
        return NULL;
    require(block_count < MAX_BLOCKS, "too many blocks");
    void *memory = malloc(count * size);
    require(memory != NULL, "out of memory");
    blocks[block_count++] = memory;
    return memset(memory, hostile ? 0 : 0xA5, count * size);
}

static void free_blocks(void)
{
    while (block_count)
        free(blocks[--block_count]);
}

static void *bytes_at(void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)data)[i] = (unsigned char)number(128);
    return data;
}

static void inline_text(void *data, size_t *size, size_t capacity)
{
    *size = (size_t)number(capacity + 1);
    bytes_at(data, to_fill(*size, capacity));
    ((char *)data)[to_fill(*size, capacity)] = '\0';
}

static void *view_text(size_t *size)
{
    *size = view_length();
    return bytes_at(block(*size, 1), *size);
}

/* A hostile one may be NULL. */
static char *view_cstring(void)
{
    if (hostile && random_below(16) < wildness)
        return NULL;

    const size_t size = view_length();
    char *data = bytes_at(block(size + 1, 1), size);

    data[size] = '\0';
    return data;
}

/* A hostile one may have no NUL. */
static void inline_cstring(void *data, size_t capacity)
{
    const uint64_t size = number(capacity + 1);

    bytes_at(data, to_fill(size, capacity + 1));
    if (size <= capacity)
        ((char *)data)[size] = '\0';
}

/* The memory of a bare pointer. A hostile count may be anything, since it then gets NULL. */
static void *counted_view(size_t *count, uint64_t wanted, size_t size)
{
    const bool is_null = hostile && (wanted > 3 || nesting >= MAX_NESTING || !random_below(8));

    *count = is_null ? 0 : (size_t)wanted;
    return is_null ? NULL : *count ? block(*count, size) : block(1, 1);
}

static void *copy_of(const void *value, size_t size)
{
    return memcpy(block(1, size), value, size);
}

/* Ends a case's line, which a call that succeeds has started with its result. */
static void report(shapec_status status, const shapec_error *err)
{
    text[0] = '\0';
    if (status) {
        require(err->status == status, "the error's status is not the call's");
        (void)shapec_error_format(err, text, sizeof text);
    }
    (void)printf("\t%s\t%s\n", shapec_status_name(status), text);
    (void)fflush(stdout);
}

static void print_integer(uint64_t value)
{
    (void)printf("%llu", (unsigned long long)value);
}

static void print_real(double value)
{
    uint64_t bits = 0;

    memcpy(&bits, &value, sizeof bits);
    if (!shapec_f64_nan(value))
        print_integer(bits);
    else
        (void)printf("nan");
}

/* Runs the cases that the input names, each followed by its values. */
static int replay(void (*const *cases)(void))
{
    uint64_t index = 0;

    while (fread(&index, sizeof index, 1, stdin) == 1) {
        cases[index]();
        free_blocks();
    }
    return 0;
}

/* Runs every case on hostile values. */
static int attack(void (*const *cases)(void), size_t count, unsigned rounds)
{
    hostile = true;
    for (unsigned round = 0; round < rounds; round++) {
        wildness = round % 9;
        for (size_t i = 0; i < count; i++) {
            cases[i]();
            free_blocks();
        }
    }
    (void)printf("%zu\n", count * rounds);
    return 0;
}

#endif
