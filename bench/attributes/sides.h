/* Each side builds a convolution's attributes from a sample, validates, reads, copies and compares
 * them. Its checksum adds what it read, and 1 for an equal copy; an invalid sample adds nothing. */
#ifndef BENCH_ATTRIBUTES_SIDES_H
#define BENCH_ATTRIBUTES_SIDES_H

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SAMPLES = 256
};

typedef struct sample {
    uint32_t stride[2], dilation[2], pad_mode, padding[4], group;
} sample;

extern sample samples[SAMPLES];

bench_side with_boxed_values, with_protobuf_c, with_flat_protobuf_c, with_plain_struct;
bench_side with_protobuf_c_lists, with_plain_setters;

#ifdef __cplusplus
}
#endif

#endif
