/* A header from before shapec, with what real ones have. foreign.yaml describes it. */
#ifndef TESTS_C_LEGACY_H
#define TESTS_C_LEGACY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    kPadUnknown,
    kPadSame,
    kPadValid,
    kPadWide = 200
} Padding;

enum direction {
    BACK = -1,
    STILL,
    AHEAD
};

typedef enum {
    kInt,
    kFloat = 2
} TypeCode;

#define BUF_MAPPED 0x1
#define BUF_QUEUED 0x2
#define BUF_LAST 0x80000000U

struct fract {
    uint32_t numerator, denominator;
};

typedef struct {
    Padding padding;
    int stride;
    int unlisted;
    long long min;
    char level;
    bool quantized;
    float scale;
    enum direction way;
    uint32_t also_padding;
    uint8_t code;
    unsigned flags;
    bool has_limit;
    short limit;
    unsigned char name[8];
    int axes[4];
    int num_axes;
    struct fract rate;
    union {
        double real;
        void *other;
    } rest;
} ConvParams;

typedef struct f_tensor {
    const void *data;
    int ndim;
    long long *shape;
    int64_t *strides;
    char *label;
    size_t offset;
    struct f_tensor *base;
} f_tensor;

typedef struct __attribute__((packed)) {
    uint8_t tag;
    uint64_t stamp;
    struct fract rate;
    uint32_t sizes[3];
    struct fract steps[2];
    uint16_t count;
    const uint16_t *samples;
} Packet;

typedef struct {
    uint8_t tag;
    float lanes[4] __attribute__((aligned(32)));
} Vector;

#endif
