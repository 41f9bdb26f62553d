/* A balanced search tree (Andersson's) whose nodes lie on a stack. */
#include "core/private.h"

typedef struct insertion {
    const shapec_stack_ *stack;
    size_t node, holder;
} insertion;

static uint32_t level_of(const shapec_stack_ *stack, size_t offset)
{
    return offset ? shapec_node_at_(stack, offset)->level : 0;
}

static size_t rebalance(const shapec_stack_ *stack, size_t root)
{
    shapec_node_ *top = shapec_node_at_(stack, root);

    if (level_of(stack, top->left) == top->level) {
        const size_t left = top->left;

        top->left = shapec_node_at_(stack, left)->right;
        top = shapec_node_at_(stack, left);
        top->right = root;
        root = left;
    }
    if (top->right && level_of(stack, shapec_node_at_(stack, top->right)->right) == top->level) {
        const size_t right = top->right;

        top->right = shapec_node_at_(stack, right)->left;
        top = shapec_node_at_(stack, right);
        top->left = root;
        top->level++;
        root = right;
    }
    return root;
}

static size_t insert(insertion *work, size_t root)
{
    if (!root)
        return work->node;

    shapec_node_ *top = shapec_node_at_(work->stack, root);
    const int order = shapec_order_(shapec_node_at_(work->stack, work->node)->key, top->key);

    if (order < 0)
        top->left = insert(work, top->left);
    else if (order > 0)
        top->right = insert(work, top->right);
    else
        work->holder = root;
    return rebalance(work->stack, root);
}

size_t shapec_tree_add_(const shapec_stack_ *stack, size_t *root, size_t node)
{
    shapec_node_ *leaf = shapec_node_at_(stack, node);
    insertion work = {stack, node, node};

    leaf->left = leaf->right = 0;
    leaf->level = 1;
    *root = insert(&work, *root);
    return work.holder;
}

size_t shapec_tree_find_(const shapec_stack_ *stack, size_t root, shapec_str key)
{
    while (root) {
        const shapec_node_ *node = shapec_node_at_(stack, root);
        const int order = shapec_order_(key, node->key);

        if (order == 0)
            break;
        root = order < 0 ? node->left : node->right;
    }
    return root;
}

unsigned char *shapec_tree_flatten_(const shapec_stack_ *stack, size_t root, size_t stride,
                                    unsigned char *out)
{
    for (; root; root = shapec_node_at_(stack, root)->right) {
        out = shapec_tree_flatten_(stack, shapec_node_at_(stack, root)->left, stride, out);
        memcpy(out, stack->base + root + offsetof(shapec_node_, key), stride);
        out += stride;
    }
    return out;
}
