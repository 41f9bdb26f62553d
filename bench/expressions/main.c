#include "by_hand.h"
#include "harness.h"

#include <stdio.h>

enum {
    LONGEST = 1000
};

/* Not static, so that the compiler cannot know what they hold. */
forms_series series;
forms_basket basket;
forms_permutation reversal;
loco_tensor_index position;
loco_tensor_shape shape, row;
loco_pool2d pool = LOCO_POOL2D_INIT;
loco_feature_shape image = {1, 64, 112, 112};

/* Defines both sides of a form, whose result `out` is of `type` and adds `answer` to the sum. */
#define SIDES(name, function, type, answer, ...) \
    BENCH_SIDE(ours_##name, type out; BENCH_REQUIRE(!function(&out, __VA_ARGS__, NULL)); \
               BENCH_ESCAPE(&out); sum += (uint64_t)(answer)) \
    BENCH_SIDE(theirs_##name, type out; BENCH_REQUIRE(hand_##name(&out, __VA_ARGS__)); \
               BENCH_ESCAPE(&out); sum += (uint64_t)(answer))

#define COMPARE(name, ...) \
    bench_compare(bench_name(__VA_ARGS__), 1, ours_##name, "C by hand", theirs_##name)

SIDES(total, forms_series_total, int64_t, out, &series)
SIDES(total_weight, forms_series_total_weight, uint64_t, out, &series)
SIDES(positive_total, forms_series_positive_total, int64_t, out, &series)
SIDES(dot, forms_series_dot, int64_t, out, &series)
SIDES(odd_weight, forms_series_odd_weight, uint64_t, out, &series)
SIDES(largest, forms_series_largest, int64_t, out, &series)
SIDES(ascending, forms_series_ascending, bool, out, &series)
SIDES(distinct, forms_series_distinct, bool, out, &series)
SIDES(has_zero, forms_series_has_zero, bool, out, &series)
SIDES(cost, forms_basket_cost, uint64_t, out, &basket)
SIDES(offset, loco_tensor_index_offset, uint64_t, out, &position, &shape)
SIDES(apply, forms_permutation_apply, loco_tensor_shape, out.dims[0], &reversal, &shape)
SIDES(broadcast, loco_tensor_shape_broadcast, loco_tensor_shape, out.dims[1], &row, &shape)
SIDES(pool, loco_pool2d_output_shape, loco_feature_shape, out.height + out.width, &pool, &image)

static void compare_lists(size_t count)
{
    static int64_t values[LONGEST];
    static uint32_t weights[LONGEST];
    static char keys[LONGEST][16];
    static forms_basket_prices_entry prices[LONGEST];
    static shapec_str wanted[LONGEST];

    /* Odd and ascending, so that no search ends early; unevenly spaced, as real keys are. */
    for (size_t i = 0; i < count; i++) {
        values[i] =
            (2 * (int64_t)i - (int64_t)count + 1) * 1000003 + 2 * (int64_t)bench_random(1000);
        weights[i] = bench_random(1000);
        (void)snprintf(keys[i], sizeof keys[i], "item-%04u", (unsigned)i);
        prices[i] = (forms_basket_prices_entry){shapec_str_of(keys[i]), weights[i]};
    }
    for (size_t i = 0; i < count; i++)
        wanted[i] = prices[bench_random((uint32_t)count)].key;
    series = (forms_series){{values, count}, {weights, count}};
    basket = (forms_basket){{prices, count}, {wanted, count}};

    COMPARE(total, "`sum` of %zu i64", count);
    COMPARE(total_weight, "`sum` of %zu u32", count);
    COMPARE(positive_total, "A filter over %zu", count);
    COMPARE(dot, "`zip` and multiply %zu", count);
    COMPARE(odd_weight, "A stepped slice of %zu", count);
    COMPARE(largest, "`max` of %zu", count);
    COMPARE(ascending, "`all` neighbours of %zu", count);
    COMPARE(has_zero, "`in` %zu", count);
    COMPARE(cost, "%zu map look-ups", count);

    for (size_t i = 1; i < count; i++) {
        const size_t other = bench_random((uint32_t)i);
        const int64_t moved = values[other];

        values[other] = values[i];
        values[i] = moved;
    }
    COMPARE(distinct, "`unique` of %zu, shuffled", count);
}

static void compare_shapes(uint32_t rank)
{
    shape.rank = position.rank = rank;
    reversal.axes.count = rank;
    for (uint32_t axis = 0; axis < rank; axis++) {
        shape.dims[axis] = 2 + bench_random(30);
        position.coords[axis] = bench_random((uint32_t)shape.dims[axis]);
        reversal.axes.items[axis] = (uint8_t)(rank - 1 - axis);
    }
    row.rank = rank - 1;
    for (uint32_t axis = 0; axis < row.rank; axis++)
        row.dims[axis] = axis % 2 ? 1 : shape.dims[axis + 1];

    COMPARE(offset, "`ravel` at rank %u", rank);
    COMPARE(apply, "A transposed shape of rank %u", rank);
    COMPARE(broadcast, "A broadcast shape of rank %u", rank);
}

void bench_main(void)
{
    compare_lists(4);
    compare_lists(LONGEST);
    compare_shapes(2);
    compare_shapes(LOCO_MAX_RANK);

    pool.window = (loco_extent_2d){3, 3};
    pool.sliding.stride = (loco_extent_2d){2, 2};
    pool.sliding.padding = (loco_padding_2d){1, 1, 1, 1};
    COMPARE(pool, "A pool's output shape");
}
