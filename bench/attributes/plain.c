/* A struct written by hand, whose functions the compiler is free to inline. */
#include "sides.h"

#include <stdbool.h>
#include <string.h>

enum pad_mode {
    EXPLICIT,
    VALID,
    SAME_UPPER,
    SAME_LOWER
};

struct conv {
    uint32_t stride[2], dilation[2];
    enum pad_mode pad_mode;
    uint32_t padding[4];
    bool ceil_mode;
    uint32_t group;
};

static bool is_valid(const struct conv *c)
{
    if (!c->stride[0] || !c->stride[1] || !c->dilation[0] || !c->dilation[1] || !c->group)
        return false;
    if (c->pad_mode > SAME_LOWER || c->ceil_mode)
        return false;
    return c->pad_mode == EXPLICIT ||
           !(c->padding[0] || c->padding[1] || c->padding[2] || c->padding[3]);
}

static bool are_equal(const struct conv *a, const struct conv *b)
{
    return a->stride[0] == b->stride[0] && a->stride[1] == b->stride[1] &&
           a->dilation[0] == b->dilation[0] && a->dilation[1] == b->dilation[1] &&
           a->pad_mode == b->pad_mode && a->padding[0] == b->padding[0] &&
           a->padding[1] == b->padding[1] && a->padding[2] == b->padding[2] &&
           a->padding[3] == b->padding[3] && a->ceil_mode == b->ceil_mode && a->group == b->group;
}

uint64_t with_plain_struct(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        struct conv conv = {
            .stride = {in->stride[0], in->stride[1]},
            .dilation = {in->dilation[0], in->dilation[1]},
            .pad_mode = (enum pad_mode)in->pad_mode,
            .padding = {in->padding[0], in->padding[1], in->padding[2], in->padding[3]},
            .group = in->group,
        };

        BENCH_ESCAPE(&conv);
        if (!is_valid(&conv))
            continue;
        sum += conv.stride[0] + conv.padding[2] + conv.group;

        struct conv copy = conv;
        BENCH_ESCAPE(&copy);
        sum += are_equal(&conv, &copy);
    }
    return sum;
}

static bool set_extent(uint32_t to[2], const uint32_t from[2])
{
    if (!from[0] || !from[1])
        return false;
    memcpy(to, from, 2 * sizeof *to);
    return true;
}

/* Each value is checked as it is set, as shapec's setters do. */
uint64_t with_plain_setters(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        struct conv conv = {.ceil_mode = false};

        if (!set_extent(conv.stride, in->stride) || !set_extent(conv.dilation, in->dilation) ||
            in->pad_mode > SAME_LOWER || !in->group)
            continue;
        conv.pad_mode = (enum pad_mode)in->pad_mode;
        memcpy(conv.padding, in->padding, sizeof conv.padding);
        conv.group = in->group;
        BENCH_ESCAPE(&conv);
        if (!is_valid(&conv))
            continue;
        sum += conv.stride[0] + conv.padding[2] + conv.group;

        struct conv copy = conv;
        BENCH_ESCAPE(&copy);
        sum += are_equal(&conv, &copy);
    }
    return sum;
}
