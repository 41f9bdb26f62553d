/* Declarations in many styles, with all that a schema cannot describe. */
#ifndef AWKWARD_H
#define AWKWARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef MAX_RANK
#define MAX_RANK 4
#endif

/** What follows a layer. */
typedef enum {
    kActNone = 0, /**< Nothing. */
    kActRelu,     // max(0, x)
    kActSign = 0x10,
    kActLast = kActSign,
} Activation;

// A convolution's options:
// all of "them", # as: {typed}.
typedef struct {
    // Along the columns.
    int stride_width;
    int min, max;
    Activation activation; /* Fused. */
    bool quantized;
    float scale;
    double bias;
    size_t count;
    int64_t shape[MAX_RANK];
    char name[16];
    unsigned char id[4];
    const char *label;
    void *context;
    struct hidden *handle;
} ConvParams;

/**
 * struct point - A place on the screen.
 * @x: From the left,
 *     in pixels.
 * @y: From the top.
 */
struct point {
    short x;
    short y;
};

/* Drawing */

typedef struct _Line {
    struct point ends[2];
    struct style {
        unsigned long long width;
    } style;
    enum {
        DOTTED,
        DASHED
    } pattern;
} Line;

struct leftovers {
    unsigned ready : 1;
    unsigned : 3;
    union {
        int whole;
        float real;
    };
    struct {
        int flattened;
    };
    struct {
        int x;
    } unnamed;
    int64_t *extents;
    char *buffer;
    const char *key;
    size_t key_len;
    struct leftovers *next;
    void (*callback)(void *);
    float matrix[2][2];
    long double precise;
    volatile int status;
    volatile void *port;
    const char *names[2];
    void *slots[2];
    int tail[];
};

union word {
    uint32_t whole;
    uint8_t bytes[4];
};

struct __attribute__((packed)) wire {
    uint8_t tag;
    uint32_t length;
    struct point origin;
    uint16_t samples[3];
    Activation activation;
    union word word;
};

struct fixed {
    const int id;
    int value;
};

struct holder {
    struct fixed one;
    struct wire wires[2];
};

struct huge {
    int first;
    char pool[1 << 20];
};

/* Names that a schema has its own use for, or that generated names would clash with. */
struct string {
    int default_;
    int null;
    int no;
    int class_;
};

struct point_list {
    struct string items[2];
    int items_at;
    int __reserved;
};

struct incomplete;
typedef unsigned handle_t;

#endif
