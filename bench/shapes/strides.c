/* Offsets by strides and at rank 8, on values that were validated once or at each call. */
#include "sides.h"
#include "strided.gen.h"

/* Not static, so that the compiler cannot know what they hold. */
strided_tensor tensors[SAMPLES];
int64_t coords[SAMPLES][4];
loco_tensor_shape shapes[SAMPLES];
loco_tensor_index positions[SAMPLES];

static inline bool is_tensor(const strided_tensor *t)
{
    static const uint32_t bytes[] = {4, 2, 18, 34}, lengths[] = {1, 1, 32, 32};

    if ((uint32_t)t->type > STRIDED_ELEMENT_Q8)
        return false;
    for (size_t i = 0; i < 4; i++)
        if (t->ne[i] < 0 || t->nb[i] % 2)
            return false;
    return t->nb[0] == bytes[t->type] && t->ne[0] % lengths[t->type] == 0;
}

static inline bool by_strides(uint64_t *out, const strided_tensor *t, const int64_t *at)
{
    uint64_t offset = 0;

#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        uint64_t term;

        if (at[i] < 0 || at[i] >= t->ne[i] ||
            __builtin_mul_overflow((uint64_t)at[i], t->nb[i], &term) ||
            __builtin_add_overflow(offset, term, &offset))
            return false;
    }
    *out = offset;
    return offset <= INT64_MAX;
}

static inline bool by_rows(uint64_t *out, const loco_tensor_index *v,
                           const loco_tensor_shape *shape)
{
    uint64_t offset = 0;

    if (v->rank != shape->rank)
        return false;
    for (size_t i = 0; i < v->rank; i++)
        if (shape->dims[i] < 0 || v->coords[i] >= (uint64_t)shape->dims[i] ||
            __builtin_mul_overflow(offset, (uint64_t)shape->dims[i], &offset) ||
            __builtin_add_overflow(offset, v->coords[i], &offset))
            return false;
    *out = offset;
    return true;
}

/* Defines a side whose round is `succeeds`, which sets `out` from sample `n`. */
#define OFFSET_SIDE(name, succeeds) \
    BENCH_SIDE(name, const size_t n = round % SAMPLES; uint64_t out; BENCH_REQUIRE(succeeds); \
               sum += out)
#define AXES coords[n][0], coords[n][1], coords[n][2], coords[n][3]

OFFSET_SIDE(trusted_axes, !strided_tensor_offset_trusted(&out, &tensors[n], AXES, NULL))
OFFSET_SIDE(trusted_list, !strided_tensor_offset_at_trusted(&out, &tensors[n], coords[n], 4, NULL))
OFFSET_SIDE(hand_strides, by_strides(&out, &tensors[n], coords[n]))
OFFSET_SIDE(checked_axes, !strided_tensor_offset(&out, &tensors[n], AXES, NULL))
OFFSET_SIDE(checked_list, !strided_tensor_offset_at(&out, &tensors[n], coords[n], 4, NULL))
OFFSET_SIDE(hand_checked, is_tensor(&tensors[n]) && by_strides(&out, &tensors[n], coords[n]))
OFFSET_SIDE(trusted_rows, !loco_tensor_index_offset_trusted(&out, &positions[n], &shapes[n], NULL))
OFFSET_SIDE(hand_rows, by_rows(&out, &positions[n], &shapes[n]))

void compare_strides(void)
{
    for (size_t n = 0; n < SAMPLES; n++) {
        tensors[n].type = STRIDED_ELEMENT_F32;
        for (size_t i = 0; i < 4; i++) {
            tensors[n].ne[i] = 2 + bench_random(100);
            tensors[n].nb[i] = i ? tensors[n].nb[i - 1] * (uint64_t)tensors[n].ne[i - 1] : 4;
            coords[n][i] = bench_random((uint32_t)tensors[n].ne[i]);
        }
        shapes[n].rank = positions[n].rank = LOCO_MAX_RANK;
        for (size_t i = 0; i < LOCO_MAX_RANK; i++) {
            shapes[n].dims[i] = 2 + bench_random(30);
            positions[n].coords[i] = bench_random((uint32_t)shapes[n].dims[i]);
        }
    }

    const char *const once = "the same checks by hand", *const each =
                                                            "validation and checks by hand";
    bench_compare("Offset by strides, trusted", 1, trusted_axes, once, hand_strides);
    bench_compare("Offset by a list of strides, trusted", 1, trusted_list, once, hand_strides);
    bench_compare("Offset at rank 8, trusted", 1, trusted_rows, once, hand_rows);
    bench_compare("Offset by strides", 1, checked_axes, each, hand_checked);
    bench_compare("Offset by a list of strides", 1, checked_list, each, hand_checked);
}
