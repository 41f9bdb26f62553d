/* The elements that `unique` has met in a long list: a search tree on the heap. Each is kept as a
 * key of bytes, which two elements share exactly if they are equal. A struct that holds extents
 * also has a key without them: one that is new differs from all before it, whatever is unknown. */
#include "core/layout.h"

struct shapec_seen {
    shapec_stack_ nodes;
    shapec_arena keys;
    size_t root;
    shapec_stack_ key;  /* of the struct or union that is being added */
    bool key_holds_nan; /* so it equals nothing */
    bool key_holds_dim, key_holds_unknown;
    bool met_unknown;
    bool with_dims; /* whether extents go into the key */
    bool gave_up;   /* memory ran out */
};

shapec_seen *shapec_seen_new_(void)
{
    const struct shapec_heap_ *heap = SHAPEC_ANY_HEAP_;
    shapec_seen *seen = heap ? heap->resize(NULL, sizeof *seen) : NULL;

    if (seen) {
        *seen = (shapec_seen){.nodes.heap = heap, .keys.heap_ = heap, .key.heap = heap};
        /* No node may lie at offset 0. */
        seen->gave_up = !shapec_stack_push_(&seen->nodes, sizeof(shapec_node_));
    }
    return seen;
}

void shapec_seen_delete_(shapec_seen *seen)
{
    const struct shapec_heap_ *heap = seen->nodes.heap;

    shapec_stack_free_(&seen->nodes);
    shapec_stack_free_(&seen->key);
    shapec_arena_free(&seen->keys);
    heap->release(seen);
}

shapec_truth shapec_seen_add_(shapec_seen *seen, const void *key, size_t size)
{
    const size_t node = seen->nodes.used;

    if (seen->gave_up)
        return SHAPEC_UNDECIDED;

    const shapec_str copy = shapec_arena_text_(&seen->keys, (shapec_str){key, size});

    seen->gave_up = !copy.data || !shapec_stack_push_(&seen->nodes, sizeof(shapec_node_));
    if (seen->gave_up)
        return SHAPEC_UNDECIDED;
    shapec_node_at_(&seen->nodes, node)->key = copy;
    return shapec_tree_add_(&seen->nodes, &seen->root, node) == node ? SHAPEC_FALSE : SHAPEC_TRUE;
}

/* ---- The key of a struct or union, which is valid -------------------------------------------- */

static void key_compound(shapec_seen *seen, const shapec_type *type, const unsigned char *v);

static void key_bytes(shapec_seen *seen, const void *data, size_t size)
{
    const size_t at = seen->key.used;

    if (!shapec_stack_push_(&seen->key, size))
        seen->gave_up = true;
    else if (data) /* NULL for some empty texts */
        shapec_move_(seen->key.base + at, data, size);
}

static void key_text(shapec_seen *seen, shapec_str text)
{
    key_bytes(seen, &text.size, sizeof text.size);
    key_bytes(seen, text.data, text.size);
}

static void key_item(shapec_seen *seen, const shapec_field *field, const unsigned char *item)
{
    const shapec_type *type = field->type;

    if (shapec_is_compound_(type)) {
        key_compound(seen, type, field->is_pointer ? shapec_load_pointer_(item) : item);
    } else if (shapec_is_text_(type)) {
        key_text(seen, shapec_any_text_of_(type, shapec_limits_of_(field), item, &(bool){false}));
    } else if (type->form != SHAPEC_FORM_VOID) {
        uint64_t bits = shapec_load_unsigned_(item, type->size);

        if (type->form == SHAPEC_FORM_FLOAT) {
            const double value = type->size == sizeof(float)
                                     ? shapec_f32_to_f64(shapec_f32_of_((uint32_t)bits))
                                     : shapec_f64_of_(bits);

            seen->key_holds_nan |= shapec_f64_nan(value);
            bits = shapec_f64_eq(value, 0.0) ? 0 : bits;
        }
        if (type->form == SHAPEC_FORM_DIM) {
            seen->key_holds_dim = true;
            seen->key_holds_unknown |= bits > INT64_MAX;
        }
        if (type->form != SHAPEC_FORM_DIM || seen->with_dims)
            key_bytes(seen, &bits, sizeof bits);
    }
}

static void key_field(shapec_seen *seen, const shapec_field *field, const unsigned char *owner)
{
    const bool is_present = shapec_is_present_(field, owner);

    key_bytes(seen, &is_present, sizeof is_present);
    if (is_present && !field->is_list && !field->is_map) {
        key_item(seen, field, owner + field->offset);
    } else if (is_present) {
        const shapec_span_ span = shapec_elements_of_(field, owner, &(bool){false});

        key_bytes(seen, &span.count, sizeof span.count);
        for (size_t i = 0; i < span.count; i++) {
            const unsigned char *item = span.items + i * shapec_stride_(field);

            if (field->is_map)
                key_text(seen, shapec_text_of_(&shapec_no_limits_, item, &(bool){false}));
            key_item(seen, field, field->is_map ? item + sizeof(shapec_str) : item);
        }
    }
}

static void key_compound(shapec_seen *seen, const shapec_type *type, const unsigned char *v)
{
    if (type->form == SHAPEC_FORM_UNION) {
        key_bytes(seen, v, sizeof(uint32_t));
        key_field(seen, shapec_variant_of_(type, v), v);
    }
    for (size_t i = 0; type->form == SHAPEC_FORM_STRUCT && i < type->count; i++)
        key_field(seen, &type->fields[i], v);
}

static shapec_truth add_compound(shapec_seen *seen, const shapec_type *type, const void *v,
                                 bool with_dims)
{
    seen->key.used = 0;
    seen->key_holds_nan = seen->key_holds_dim = seen->key_holds_unknown = false;
    seen->with_dims = with_dims;
    key_bytes(seen, &with_dims, sizeof with_dims);
    key_compound(seen, type, v);
    return seen->key_holds_nan ? SHAPEC_FALSE
                               : shapec_seen_add_(seen, seen->key.base, seen->key.used);
}

shapec_truth shapec_seen_value(shapec_seen *seen, const shapec_type *type, const void *v)
{
    if (!seen || seen->gave_up)
        return SHAPEC_UNDECIDED;

    const shapec_truth alike = add_compound(seen, type, v, false);

    if (!seen->key_holds_dim)
        return alike;
    seen->met_unknown |= seen->key_holds_unknown;

    const shapec_truth same =
        seen->key_holds_unknown ? SHAPEC_FALSE : add_compound(seen, type, v, true);

    return same == SHAPEC_FALSE && alike != SHAPEC_FALSE && seen->met_unknown ? SHAPEC_UNDECIDED
                                                                              : same;
}
