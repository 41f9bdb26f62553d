/* Clones of an extern struct, with a cstring and counted views, and of a large struct. */
#include "parts.h"

#include <string.h>

struct outside_tensor tensor;
net_table table;

static void copy_tensor(struct outside_tensor *out, const struct outside_tensor *v, char *next)
{
    const size_t size = (size_t)v->ndim * sizeof *v->shape;

    BENCH_REQUIRE(v->ndim >= 0 && (v->shape || !size));
    *out = *v;
    out->name = keep(&next, v->name, strlen(v->name) + 1);
    out->shape = keep(&next, v->shape, size);
    if (v->strides)
        out->strides = keep(&next, v->strides, size);
}

static void copy_table(net_table *out, const net_table *v, char *next)
{
    *out = *v;
    out->name.data = keep(&next, v->name.data, v->name.size);
}

#define CLONE_SIDE(side, T, call, answer) \
    BENCH_SIDE(side, { \
        shapec_arena arena = shapec_arena_fixed(memory, MEMORY); \
        T copy; \
        BENCH_ESCAPE(&arena); \
        call; \
        BENCH_ESCAPE(&copy); \
        sum += (uint64_t)(answer); \
    })

CLONE_SIDE(our_tensor, struct outside_tensor,
           BENCH_REQUIRE(!net_tensor_clone(&copy, &tensor, &arena)), copy.strides[3] + *copy.name)
CLONE_SIDE(their_tensor, struct outside_tensor, copy_tensor(&copy, &tensor, (char *)memory),
           copy.strides[3] + *copy.name)
CLONE_SIDE(our_table, net_table, BENCH_REQUIRE(!net_table_clone(&copy, &table, &arena)),
           *copy.name.data)
CLONE_SIDE(their_table, net_table, copy_table(&copy, &table, (char *)memory), *copy.name.data)

void compare_layouts(void)
{
    tensor = (struct outside_tensor){NULL, names[0].data, 4, dims, dims + 4, 0};
    table.name = names[0];
    bench_compare("Clone an extern tensor", 1, our_tensor, "C by hand", their_tensor);
    bench_compare("Clone a struct of 1 KB", 1, our_table, "C by hand", their_table);
}
