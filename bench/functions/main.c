#include "parts.h"

#include <stdio.h>
#include <string.h>

shapec_str names[MOST_NAMES];
shapec_dim dims[MOST_DIMS];
uint64_t memory[MEMORY / sizeof(uint64_t)];

void *keep(char **next, const void *data, size_t size)
{
    char *copy = *next;

    BENCH_REQUIRE(size < (size_t)((char *)memory + MEMORY - copy));
    *next += (size + 7) / 8 * 8;
    return memcpy(copy, data, size);
}

void bench_main(void)
{
    static char text[MOST_NAMES][24];

    for (unsigned i = 0; i < MOST_NAMES; i++) {
        (void)snprintf(text[i], sizeof text[i], "block%u/conv%u", (unsigned)bench_random(50), i);
        names[i] = shapec_str_of(text[i]);
    }
    for (size_t i = 0; i < MOST_DIMS; i++)
        dims[i] = bench_random(256);

    compare_graphs(1, 4, "1 node");
    compare_graphs(MOST_NAMES, 4, "1,000 nodes");
    compare_graphs(1, MOST_DIMS, "100,000 numbers");
    compare_layouts();
    compare_maps(4);
    compare_maps(MOST_NAMES);
    compare_binding(4);
    compare_binding(MOST_DIMS);
    compare_text();
}
