/* Prints a line for each family of values: its name, and the hash of each. */
#include "harness.h"
#include "loco_feature.gen.h"
#include "loco_padding.gen.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    VALUES = 1 << 16
};

/* The digit of `n` at `place`, in base 2 to the `bits`. */
static uint32_t digit(uint32_t n, uint32_t place, uint32_t bits)
{
    return n >> (place * bits) & ((1U << bits) - 1);
}

static uint64_t small_extents(uint32_t n)
{
    loco_tensor_shape shape = {.rank = 4};

    for (uint32_t axis = 0; axis < 4; axis++)
        shape.dims[axis] = 1 + digit(n, axis, 4);
    return loco_tensor_shape_hash(&shape);
}

static uint64_t tiny_extents(uint32_t n)
{
    loco_tensor_shape shape = {.rank = 8};

    for (uint32_t axis = 0; axis < 8; axis++)
        shape.dims[axis] = (shapec_dim)digit(n, axis, 2) + SHAPEC_DIM_UNKNOWN;
    return loco_tensor_shape_hash(&shape);
}

static uint64_t powers_of_two(uint32_t n)
{
    const loco_feature_shape shape = {1 << digit(n, 0, 4), 1 << digit(n, 1, 4), 1 << digit(n, 2, 4),
                                      1 << digit(n, 3, 4)};

    return loco_feature_shape_hash(&shape);
}

static uint64_t batches(uint32_t n)
{
    const loco_feature_shape shape = {n, 3, 224, 224};

    return loco_feature_shape_hash(&shape);
}

static uint64_t paddings(uint32_t n)
{
    loco_padding_nd padding = {.rank = 4};

    for (uint32_t axis = 0; axis < 4; axis++) {
        padding.front[axis] = digit(n, axis, 2);
        padding.back[axis] = digit(n, 4 + axis, 2);
    }
    return loco_padding_nd_hash(&padding);
}

static void print_family(const char *name, uint64_t (*hash)(uint32_t))
{
    printf("%s", name);
    for (uint32_t n = 0; n < VALUES; n++)
        printf("\t%" PRIx64, hash(n));
    printf("\n");
}

void bench_main(void)
{
    print_family("Rank 4, extents 1 to 16", small_extents);
    print_family("Rank 8, extents unknown to 2", tiny_extents);
    print_family("Features, powers of two", powers_of_two);
    print_family("Features, only the count differs", batches);
    print_family("Paddings of 0 to 3", paddings);
}
