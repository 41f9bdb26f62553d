#ifndef BENCH_SHAPES_SIDES_H
#define BENCH_SHAPES_SIDES_H

#include "harness.h"
#include "loco_padding.gen.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SAMPLES = 64
};

extern loco_tensor_shape inputs[SAMPLES];
extern loco_padding_nd paddings[SAMPLES];

void copy_samples_to_vectors(void);
bench_side pad_with_vectors;

void compare_offsets(void);
void compare_strides(void);

#ifdef __cplusplus
}
#endif

#endif
