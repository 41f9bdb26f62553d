/* Reads each element of a feature map through its offset. */
#include "loco_feature.gen.h"
#include "sides.h"

enum {
    COUNT = 2,
    DEPTH = 4,
    HEIGHT = 28,
    WIDTH = 28,
    ELEMENTS = COUNT * DEPTH * HEIGHT * WIDTH
};

static loco_feature_shape feature = {COUNT, DEPTH, HEIGHT, WIDTH};
static uint32_t data[ELEMENTS];

/* The loops' limits are apart from the shape, or the compiler would prove every check true. */
static loco_feature_index limits = {COUNT, DEPTH, HEIGHT, WIDTH};

#define FOR_EACH_INDEX(at, end) \
    for ((at).batch = 0; (at).batch < (end).batch; (at).batch++) \
        for ((at).channel = 0; (at).channel < (end).channel; (at).channel++) \
            for ((at).row = 0; (at).row < (end).row; (at).row++) \
                for ((at).column = 0; (at).column < (end).column; (at).column++)

static uint64_t checked(size_t rounds)
{
    uint64_t sum = 0;

    while (rounds--) {
        BENCH_ESCAPE(data);
        const loco_feature_shape shape = feature;
        const loco_feature_index end = limits;
        loco_feature_index at;

        FOR_EACH_INDEX(at, end)
        {
            uint64_t offset;

            if (loco_feature_index_offset_nchw(&offset, &at, &shape, NULL))
                return 0;
            sum += data[offset];
        }
    }
    return sum;
}

static uint64_t unchecked(size_t rounds)
{
    uint64_t sum = 0;

    while (rounds--) {
        BENCH_ESCAPE(data);
        const loco_feature_shape shape = feature;
        const loco_feature_index end = limits;
        loco_feature_index at;

        FOR_EACH_INDEX(at, end)
        {
            const int64_t plane = at.batch * shape.depth + at.channel;

            sum += data[(plane * shape.height + at.row) * shape.width + at.column];
        }
    }
    return sum;
}

void compare_offsets(void)
{
    for (size_t i = 0; i < ELEMENTS; i++)
        data[i] = bench_random(1000);
    BENCH_ESCAPE(&feature);
    BENCH_ESCAPE(&limits);
    bench_compare("offset_nchw in a four-deep loop", ELEMENTS, checked, "the unchecked formula",
                  unchecked);
}
