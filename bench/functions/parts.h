#ifndef BENCH_FUNCTIONS_PARTS_H
#define BENCH_FUNCTIONS_PARTS_H

#include "harness.h"
#include "net.gen.h"

enum {
    MOST_NAMES = 1000,
    MOST_DIMS = 100000,
    MEMORY = 1 << 25
};

extern shapec_str names[MOST_NAMES]; /* distinct, and in no order */
extern shapec_dim dims[MOST_DIMS];

/* What arenas and the hand-written side allocate from. */
extern uint64_t memory[MEMORY / sizeof(uint64_t)];

/* Copies `size` bytes to `*next`, and moves that on. */
void *keep(char **next, const void *data, size_t size);

void compare_graphs(size_t node_count, size_t rank, const char *size);
void compare_layouts(void);
void compare_maps(size_t count);
void compare_binding(size_t rank);
void compare_text(void);

#endif
