#include "sides.h"

loco_tensor_shape inputs[SAMPLES];
loco_padding_nd paddings[SAMPLES];

static uint64_t pad_with_shapec(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        loco_tensor_shape padded;
        shapec_dim elements;

        if (loco_padding_nd_output_shape(&padded, &paddings[i % SAMPLES], &inputs[i % SAMPLES],
                                         NULL))
            continue;
        BENCH_ESCAPE(&padded);
        if (loco_tensor_shape_num_elements(&elements, &padded, NULL) == SHAPEC_OK)
            sum += (uint64_t)elements;
    }
    return sum;
}

void bench_main(void)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        inputs[i].rank = paddings[i].rank = 4;
        for (size_t axis = 0; axis < 4; axis++) {
            inputs[i].dims[axis] = 1 + bench_random(224);
            paddings[i].front[axis] = bench_random(4);
            paddings[i].back[axis] = bench_random(4);
        }
    }
    copy_samples_to_vectors();
    bench_compare("Padded shape and element count", 1, pad_with_shapec, "classes on std::vector",
                  pad_with_vectors);
    compare_offsets();
    compare_strides();
}
