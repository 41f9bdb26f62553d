/* Takes a key: a struct's field, a union's variant, or a map's new entry. */
#include "bind/binder.h"

static shapec_key_use_ use_if(bool ok)
{
    return ok ? SHAPEC_KEY_TAKEN : SHAPEC_KEY_FAILED;
}

static shapec_key_use_ seen_before(shapec_binder *binder, size_t index, shapec_str key,
                                   bool same_source)
{
    return same_source
               ? use_if(shapec_bind_repeated_(binder, shapec_top_(binder)->type, index, key))
               : SHAPEC_KEY_SKIPPED;
}

static shapec_key_use_ choose_field(shapec_binder *binder, shapec_str key, uint32_t source)
{
    shapec_frame_ *top = shapec_top_(binder);
    const size_t index = shapec_index_of_name_(top->type, key);

    if (index == top->type->count)
        return top->type->ignores_unknown_keys
                   ? SHAPEC_KEY_SKIPPED
                   : use_if(shapec_bind_unknown_name_(binder, top->type, key));
    if (top->sources[index])
        return seen_before(binder, index, key, top->sources[index] == source);
    shapec_take_field_(top, index, source);
    return SHAPEC_KEY_TAKEN;
}

static shapec_key_use_ choose_variant(shapec_binder *binder, shapec_str key, uint32_t source)
{
    shapec_frame_ *top = shapec_top_(binder);
    const shapec_type *type = top->type;
    const size_t index = shapec_index_of_name_(type, key);

    if (top->count && index == top->item)
        return seen_before(binder, index, key, top->sources[0] == source);
    if (top->count)
        return use_if(SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                                    "% takes one variant, but % is a second",
                                    SHAPEC_WORDS(type->name), SHAPEC_QUOTED(key)));
    if (index == type->count)
        return use_if(shapec_bind_unknown_name_(binder, type, key));
    shapec_take_variant_(binder, top, index, source);
    return SHAPEC_KEY_TAKEN;
}

static shapec_key_use_ add_entry(shapec_binder *binder, shapec_str key, uint32_t source)
{
    const size_t size = offsetof(shapec_node_, key) + shapec_stride_(shapec_top_(binder)->field);
    const size_t at = binder->stack_.used;

    if (!shapec_bind_push_(binder, shapec_round_up_(size, SHAPEC_ALIGN)))
        return SHAPEC_KEY_FAILED;

    shapec_frame_ *top = shapec_top_(binder);
    shapec_node_ *node = shapec_node_at_(&binder->stack_, at);

    node->key = key;
    node->mark = source;

    const size_t holder = shapec_tree_add_(&binder->stack_, &top->tree, at);

    if (holder != at) {
        binder->stack_.used = at;
        return seen_before(binder, 0, key,
                           shapec_node_at_(&binder->stack_, holder)->mark == source);
    }
    if (!shapec_bind_has_room_(binder, top))
        return SHAPEC_KEY_FAILED;
    top->item = at;
    top->count++;
    if (!shapec_is_utf8_(key.data, key.size))
        return use_if(shapec_bind_stop_(binder, SHAPEC_FAIL_UTF8(binder->err_, SHAPEC_HERE)));

    const shapec_str copy = shapec_arena_text_(binder->arena_, key);

    if (!copy.data)
        return use_if(shapec_bind_no_memory_(binder, true));
    node->key = copy;
    return SHAPEC_KEY_TAKEN;
}

shapec_key_use_ shapec_bind_key_(shapec_binder *binder, shapec_str key, uint32_t source)
{
    shapec_frame_ *top = shapec_top_(binder);

    if (!top->type)
        return top->field->is_map ? add_entry(binder, key, source) : SHAPEC_KEY_TAKEN;
    if (top->type->form == SHAPEC_FORM_UNION)
        return choose_variant(binder, key, source);
    if (top->type->form == SHAPEC_FORM_FLAGS)
        return SHAPEC_KEY_TAKEN;
    return choose_field(binder, key, source);
}
