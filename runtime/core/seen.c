/* The keys that `unique` has met in a long list: a search tree on the heap. */
#include "core/private.h"

struct shapec_seen {
    shapec_stack_ nodes;
    shapec_arena keys;
    size_t root;
    bool is_out_of_memory;
};

shapec_seen *shapec_seen_new_(void)
{
#if SHAPEC_HAS_HEAP_
    shapec_seen *seen = shapec_system_heap_.resize(NULL, sizeof *seen);

    if (seen) {
        *seen = (shapec_seen){.nodes.heap = &shapec_system_heap_, .keys = shapec_arena_heap()};
        /* No node may lie at offset 0. */
        seen->is_out_of_memory = !shapec_stack_push_(&seen->nodes, sizeof(shapec_node_));
    }
    return seen;
#else
    return NULL;
#endif
}

bool shapec_seen_add_(shapec_seen *seen, const void *key, size_t size)
{
    const size_t node = seen->nodes.used;

    if (seen->is_out_of_memory)
        return true;

    const shapec_str copy = shapec_arena_text_(&seen->keys, (shapec_str){key, size});

    if (!copy.data || !shapec_stack_push_(&seen->nodes, sizeof(shapec_node_))) {
        seen->is_out_of_memory = true;
        return true;
    }
    shapec_node_at_(&seen->nodes, node)->key = copy;
    return shapec_tree_add_(&seen->nodes, &seen->root, node) != node;
}

bool shapec_seen_is_exact_(const shapec_seen *seen)
{
    return seen && !seen->is_out_of_memory;
}

void shapec_seen_delete_(shapec_seen *seen)
{
    const struct shapec_heap_ *heap = seen->nodes.heap;

    shapec_stack_free_(&seen->nodes);
    shapec_arena_free(&seen->keys);
    heap->release(seen);
}
