/* Structs of a code base that exists already. */
#ifndef BENCH_FUNCTIONS_OUTSIDE_H
#define BENCH_FUNCTIONS_OUTSIDE_H

#include <stdint.h>

struct outside_tensor {
    void *data;
    const char *name;
    int32_t ndim;
    int64_t *shape;
    int64_t *strides;
    uint64_t offset;
};

#endif
