/* validate, equal, hash and clone. */
#include "parts.h"

#include <string.h>

net_graph graph, twin;

static bool is_valid(const net_graph *v)
{
    for (const net_node *n = v->nodes.items; n < v->nodes.items + v->nodes.count; n++) {
        if (!n->name.size || !n->group || n->dtype < LOCO_DATA_TYPE_FLOAT ||
            n->dtype > LOCO_DATA_TYPE_FLOAT4_E2M1FN)
            return false;
        for (size_t i = 0; i < n->dims.count; i++)
            if (n->dims.items[i] < SHAPEC_DIM_UNKNOWN)
                return false;
    }
    return true;
}

static bool are_equal(const net_graph *left, const net_graph *right)
{
    if (left->nodes.count != right->nodes.count)
        return false;
    for (size_t i = 0; i < left->nodes.count; i++) {
        const net_node *a = &left->nodes.items[i];
        const net_node *b = &right->nodes.items[i];

        if (a->dtype != b->dtype || a->group != b->group || a->name.size != b->name.size ||
            a->dims.count != b->dims.count ||
            memcmp(a->name.data, b->name.data, a->name.size) != 0 ||
            memcmp(a->dims.items, b->dims.items, a->dims.count * sizeof(shapec_dim)) != 0)
            return false;
    }
    return true;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    return (hash ^ word) * UINT64_C(0x100000001b3);
}

/* FNV-1a, taking a whole number at a step. */
static uint64_t hash_of(const net_graph *v)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (const net_node *n = v->nodes.items; n < v->nodes.items + v->nodes.count; n++) {
        hash = mix(mix(mix(mix(hash, n->name.size), n->dims.count), n->dtype), n->group);
        for (size_t i = 0; i < n->name.size; i++)
            hash = mix(hash, n->name.data[i]);
        for (size_t i = 0; i < n->dims.count; i++)
            hash = mix(hash, (uint64_t)n->dims.items[i]);
    }
    return hash;
}

static net_graph copy_of(const net_graph *v, char *next)
{
    net_node *nodes = keep(&next, v->nodes.items, v->nodes.count * sizeof *nodes);

    for (net_node *n = nodes; n < nodes + v->nodes.count; n++) {
        n->name.data = keep(&next, n->name.data, n->name.size);
        n->dims.items = keep(&next, n->dims.items, n->dims.count * sizeof(shapec_dim));
    }
    return (net_graph){{nodes, v->nodes.count}};
}

static uint64_t last_dim(net_graph v)
{
    const shapec_dim_list last = v.nodes.items[v.nodes.count - 1].dims;

    return (uint64_t)last.items[last.count - 1];
}

static net_graph clone_of(const net_graph *v)
{
    shapec_arena arena = shapec_arena_fixed(memory, MEMORY);
    net_graph copy;

    BENCH_REQUIRE(!net_graph_clone(&copy, v, &arena));
    return copy;
}

BENCH_SIDE(our_validate, sum += !net_graph_validate(&graph, NULL))
BENCH_SIDE(their_validate, sum += is_valid(&graph))
BENCH_SIDE(our_equal, sum += net_graph_equal(&graph, &twin))
BENCH_SIDE(their_equal, sum += are_equal(&graph, &twin))
BENCH_SIDE(our_hash, sum += net_graph_hash(&graph) == net_graph_hash(&twin))
BENCH_SIDE(their_hash, sum += hash_of(&graph) == hash_of(&twin))
BENCH_SIDE(our_clone, sum += last_dim(clone_of(&graph)))
BENCH_SIDE(their_clone, sum += last_dim(copy_of(&graph, (char *)memory)))

void compare_graphs(size_t node_count, size_t rank, const char *size)
{
    static net_node nodes[MOST_NAMES];

    for (size_t i = 0; i < node_count; i++) {
        const shapec_bytes name = {(const uint8_t *)names[i].data, names[i].size};
        const loco_data_type dtype = (loco_data_type)(1 + bench_random(10));

        nodes[i] = (net_node){name, dtype, 1 + bench_random(4), {dims + i * rank, rank}};
    }
    graph = (net_graph){{nodes, node_count}};
    twin = copy_of(&graph, (char *)memory + MEMORY / 2);

    bench_compare(bench_name("Validate %s", size), 1, our_validate, "C by hand", their_validate);
    bench_compare(bench_name("Compare %s", size), 1, our_equal, "C by hand", their_equal);
    bench_compare(bench_name("Hash %s", size), 2, our_hash, "FNV-1a by hand", their_hash);
    bench_compare(bench_name("Clone %s", size), 1, our_clone, "C by hand", their_clone);
}
