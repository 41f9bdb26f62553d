/* Follows the structure of a value as it arrives, and decides where each part goes. */
#include "shapec_binder.h"

/* Where the next value goes. */
typedef struct slot {
    const shapec_field *field;
    const shapec_type *type;
    size_t at; /* the item; of a whole list or map, its owner */
    bool is_container;
} slot;

enum {
    ROOT = SHAPEC_ALIGN
}; /* where the value lies, since offset 0 stands for none */

static shapec_frame_ *top_of(const shapec_binder *binder)
{
    return shapec_frame_at_(binder, binder->top_);
}

static inline bool push(shapec_binder *binder, size_t size)
{
    return shapec_stack_push_(&binder->stack_, size) || shapec_bind_no_memory_(binder, false);
}

static bool is_in_view(const shapec_frame_ *frame)
{
    return !shapec_limits_of_(frame->field)->list.is_inline;
}

/* ---- Opening --------------------------------------------------------------------------------- */

/* `type` is NULL for a list or map. */
static inline bool push_frame(shapec_binder *binder, const shapec_type *type, size_t value,
                              size_t floor)
{
    const bool is_level = !type || !type->is_transparent;
    const size_t sources = !type ? 0 : type->form == SHAPEC_FORM_UNION ? 1 : type->count;
    const size_t size = sizeof(shapec_frame_) + sources * sizeof(uint32_t);
    const size_t used = binder->stack_.used;
    const size_t at = shapec_round_up_(used, SHAPEC_ALIGN);

    if (is_level && binder->depth_ == SHAPEC_MAX_DEPTH)
        return shapec_bind_stop_(binder, SHAPEC_FAIL_DEPTH(binder->err_));
    if (!push(binder, at - used + shapec_round_up_(size, SHAPEC_ALIGN)))
        return false;

    shapec_frame_ *frame = shapec_frame_at_(binder, at);

    *frame = (shapec_frame_){
        .type = type,
        .parent = binder->top_,
        .floor = floor,
        .value = value,
        .position = binder->position_,
        .is_level = is_level,
    };
    if (sources)
        memset(frame->sources, 0, sources * sizeof(uint32_t));
    binder->top_ = at;
    binder->depth_ += is_level;
    return true;
}

static bool open_compound(shapec_binder *binder, const shapec_type *type, size_t at,
                          bool is_pointer)
{
    const size_t floor = binder->stack_.used;

    if (is_pointer) {
        at = floor;
        if (!push(binder, type->size))
            return false;
    }
    if (type->initial)
        shapec_copy_(binder->stack_.base + at, type->initial, type->size);
    else
        memset(binder->stack_.base + at, 0, type->size);
    return push_frame(binder, type, at, floor);
}

void shapec_bind_start_(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                        shapec_error *err, const struct shapec_heap_ *heap, void *scratch,
                        size_t size)
{
    unsigned char *base = scratch ? scratch : (void *)binder->room_;
    const size_t room = scratch ? size : sizeof binder->room_;
    const size_t padding = shapec_clamp_((0 - (uintptr_t)base) % SHAPEC_ALIGN, room);

    binder->type_ = type;
    binder->arena_ = arena;
    binder->err_ = err;
    binder->status_ = SHAPEC_OK;
    binder->depth_ = 0;
    binder->position_ = 0;
    binder->top_ = 0;
    binder->stack_ = (shapec_stack_){base + padding, room - padding, 0, heap, false};
    if (arena)
        binder->mark_ = *arena;
    (void)push(binder, ROOT + type->size);
}

bool shapec_bind_open_root_(shapec_binder *binder)
{
    return open_compound(binder, binder->type_, ROOT, false);
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static shapec_key_use_ use_if(bool ok)
{
    return ok ? SHAPEC_KEY_TAKEN : SHAPEC_KEY_FAILED;
}

static shapec_key_use_ seen_before(shapec_binder *binder, shapec_str key, bool same_source)
{
    if (!same_source)
        return SHAPEC_KEY_OVERRIDDEN;
    return use_if(
        SHAPEC_REFUSE(binder, SHAPEC_INVALID, "the key % is repeated", SHAPEC_QUOTED(key)));
}

static inline bool is_named(const shapec_field *field, shapec_str name)
{
    return field->name_size == name.size && shapec_same_bytes_(field->name, name.data, name.size);
}

static shapec_key_use_ choose_field(shapec_binder *binder, shapec_str key, uint32_t source)
{
    shapec_frame_ *top = top_of(binder);
    const shapec_type *type = top->type;
    size_t index = top->count;

    /* Most texts keep the schema's order. */
    if (index == type->count || !is_named(&type->fields[index], key))
        index = shapec_index_of_name_(type, key);
    if (index == type->count)
        return use_if(shapec_bind_unknown_name_(binder, type, key));
    if (top->sources[index])
        return seen_before(binder, key, top->sources[index] == source);
    top->sources[index] = source;
    top->field = &type->fields[index];
    top->count = index + 1;
    return SHAPEC_KEY_TAKEN;
}

SHAPEC_NOINLINE static shapec_key_use_ choose_variant(shapec_binder *binder, shapec_str key,
                                                      uint32_t source)
{
    shapec_frame_ *top = top_of(binder);
    const shapec_type *type = top->type;

    if (top->count && is_named(&type->fields[top->item], key))
        return seen_before(binder, key, top->sources[0] == source);
    if (top->count)
        return use_if(SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                                    "% takes one variant, but % is a second",
                                    SHAPEC_WORDS(type->name), SHAPEC_QUOTED(key)));
    top->item = shapec_index_of_name_(type, key);
    if (top->item == type->count)
        return use_if(shapec_bind_unknown_name_(binder, type, key));
    top->sources[0] = source;
    top->field = &type->fields[top->item];
    top->count = 1;
    shapec_store_bits_(binder->stack_.base + top->value, sizeof(uint32_t), top->item);
    return SHAPEC_KEY_TAKEN;
}

static inline bool has_room_for_one_more(shapec_binder *binder, const shapec_frame_ *top)
{
    const shapec_limits *limits = top->field->limits;

    if (!limits || top->count < shapec_longest_(&limits->list))
        return true;
    if (limits->list.is_exact)
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID, "must have length %, has more",
                             SHAPEC_U64("", top->count));
    return SHAPEC_REFUSE(binder, SHAPEC_OUT_OF_RANGE, "must have length at most %, has more",
                         SHAPEC_U64("", top->count));
}

SHAPEC_NOINLINE static shapec_key_use_ add_entry(shapec_binder *binder, shapec_str key,
                                                 uint32_t source)
{
    const size_t size = offsetof(shapec_node_, key) + shapec_stride_(top_of(binder)->field);
    const size_t at = binder->stack_.used;

    if (!push(binder, shapec_round_up_(size, SHAPEC_ALIGN)))
        return SHAPEC_KEY_FAILED;

    shapec_frame_ *top = top_of(binder);
    shapec_node_ *node = shapec_node_at_(&binder->stack_, at);

    node->key = key;
    node->mark = source;

    const size_t holder = shapec_tree_add_(&binder->stack_, &top->tree, at);

    if (holder != at) {
        binder->stack_.used = at;
        return seen_before(binder, key, shapec_node_at_(&binder->stack_, holder)->mark == source);
    }
    if (!has_room_for_one_more(binder, top))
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
    const shapec_frame_ *top = top_of(binder);

    if (!top->type)
        return top->field->is_map ? add_entry(binder, key, source) : SHAPEC_KEY_TAKEN;
    if (top->type->form == SHAPEC_FORM_UNION)
        return choose_variant(binder, key, source);
    return choose_field(binder, key, source);
}

/* ---- Closing --------------------------------------------------------------------------------- */

static void pop_frame(shapec_binder *binder)
{
    const shapec_frame_ *frame = top_of(binder);

    binder->stack_.used = frame->floor;
    binder->depth_ -= frame->is_level;
    binder->top_ = frame->parent;
}

static bool close_compound(shapec_binder *binder)
{
    const shapec_frame_ *frame = top_of(binder);
    const shapec_type *type = frame->type;

    if (type->form == SHAPEC_FORM_STRUCT && !shapec_bind_check_struct_(binder))
        return false;
    if (type->form == SHAPEC_FORM_UNION && frame->count == 0)
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID, "% takes one variant, but has none",
                             SHAPEC_WORDS(type->name));
    if (type->invariants && !shapec_bind_check_invariants_(binder))
        return false;
    pop_frame(binder);
    if (!binder->top_ || !top_of(binder)->field->is_pointer)
        return true;

    const shapec_frame_ *owner = top_of(binder);
    void *copy = shapec_arena_alloc(binder->arena_, 1, type->size);

    if (!copy)
        return shapec_bind_no_memory_(binder, true);
    memcpy(copy, binder->stack_.base + frame->value, type->size);
    shapec_move_(binder->stack_.base + owner->value + owner->field->offset, &copy, sizeof copy);
    return true;
}

static bool move_to_arena(shapec_binder *binder, const shapec_frame_ *frame)
{
    const size_t stride = shapec_stride_(frame->field);
    const size_t view = frame->value + frame->field->offset;
    shapec_span_ span = {NULL, frame->count};

    if (frame->field->is_map) {
        unsigned char *items = shapec_arena_alloc(binder->arena_, frame->count, stride);

        if (items)
            shapec_tree_flatten_(&binder->stack_, frame->tree, stride, items);
        span.items = items;
    } else {
        span.items = shapec_stack_move_out_(&binder->stack_, binder->top_ + sizeof *frame, stride,
                                            binder->arena_);
    }
    SHAPEC_STORE(binder->stack_.base + view, span);
    return span.items || !span.count || shapec_bind_no_memory_(binder, true);
}

static bool close_container(shapec_binder *binder)
{
    const shapec_frame_ *frame = top_of(binder);
    const shapec_limits *limits = frame->field->limits;

    if (limits && !shapec_bind_check_elements_(binder))
        return false;
    if (!limits || !limits->list.is_inline) {
        if (!move_to_arena(binder, frame))
            return false;
    } else if (!limits->list.is_exact && !limits->counter) {
        SHAPEC_STORE(binder->stack_.base + frame->value + shapec_list_count_offset_(frame->field),
                     frame->count);
    }
    pop_frame(binder);
    return true;
}

/* A value is whole, and so is each transparent struct that it stands for. */
static inline bool complete(shapec_binder *binder)
{
    if (!binder->top_)
        return true;

    shapec_frame_ *top = top_of(binder);

    if (top->type)
        top->field = NULL;
    else
        top->item = 0;
    return !top->is_implicit || shapec_bind_close_(binder);
}

bool shapec_bind_close_(shapec_binder *binder)
{
    const shapec_frame_ *top = top_of(binder);

    binder->position_ = top->position;
    return (top->type ? close_compound(binder) : close_container(binder)) && complete(binder);
}

shapec_status shapec_bind_finish_(shapec_binder *binder, void *out)
{
    if (binder->status_ == SHAPEC_OK)
        memcpy(out, binder->stack_.base + ROOT, binder->type_->size);
    else if (binder->arena_)
        shapec_arena_rewind_(binder->arena_, &binder->mark_);
    shapec_stack_free_(&binder->stack_);
    return binder->status_;
}

/* ---- Values ---------------------------------------------------------------------------------- */

static inline slot field_slot(const shapec_frame_ *top)
{
    const shapec_field *field = top->field;
    const bool is_container = field->is_list || field->is_map;

    return (slot){field, field->type, top->value + (is_container ? 0 : field->offset),
                  is_container};
}

static inline bool element_slot(shapec_binder *binder, slot *to)
{
    shapec_frame_ *top = top_of(binder);
    const shapec_field *field = top->field;

    *to = (slot){field, field->type, binder->stack_.used, false};
    if (field->is_map) {
        to->at = top->item + sizeof(shapec_node_);
        return true;
    }
    if (!has_room_for_one_more(binder, top))
        return false;
    if (!is_in_view(top))
        to->at = top->value + field->offset + top->count * shapec_stride_(field);
    else if (!push(binder, shapec_stride_(field)))
        return false;
    top = top_of(binder);
    top->item = to->at;
    top->count++;
    return true;
}

static bool has_void_variant(const shapec_type *type)
{
    for (size_t i = 0; i < type->count; i++)
        if (type->fields[i].type->form == SHAPEC_FORM_VOID)
            return true;
    return false;
}

/* A void variant may be its bare name. */
static bool bind_bare_variant(shapec_binder *binder, slot to, const shapec_input_ *input)
{
    const size_t index = shapec_index_of_name_(to.type, input->text);

    if (index == to.type->count && has_void_variant(to.type))
        return shapec_bind_unknown_name_(binder, to.type, input->text);
    if (index == to.type->count || to.type->fields[index].type->form != SHAPEC_FORM_VOID)
        return shapec_bind_wrong_form_(binder, "a mapping", input, "");
    return open_compound(binder, to.type, to.at, to.field->is_pointer) &&
           choose_variant(binder, input->text, SHAPEC_OWN_KEY) &&
           shapec_bind_value_(binder, &(const shapec_input_){.kind = SHAPEC_INPUT_NULL}) &&
           shapec_bind_close_(binder);
}

SHAPEC_HOT_INLINE bool is_scalar(slot to)
{
    return !to.is_container && !shapec_is_compound_(to.type);
}

SHAPEC_HOT_INLINE bool fill(shapec_binder *binder, slot to, const shapec_input_ *input)
{
    return shapec_bind_scalar_(binder, to.type, to.field->limits, binder->stack_.base + to.at,
                               input) &&
           complete(binder);
}

/* For all that needs a frame. It is apart so that a scalar, which needs none, stays cheap. */
SHAPEC_NOINLINE static bool enter(shapec_binder *binder, const shapec_field *field, size_t at,
                                  bool is_container, const shapec_input_ *input)
{
    slot to = {field, binder->top_ ? field->type : binder->type_, at, is_container};

    while (!to.is_container && to.type->is_transparent) {
        if (!open_compound(binder, to.type, to.at, to.field->is_pointer))
            return false;

        shapec_frame_ *top = top_of(binder);

        top->is_implicit = true;
        top->field = &to.type->fields[0];
        top->sources[0] = SHAPEC_OWN_KEY;
        to = field_slot(top);
    }
    if (to.is_container) {
        if (input->kind != (to.field->is_map ? SHAPEC_INPUT_MAPPING : SHAPEC_INPUT_LIST))
            return shapec_bind_wrong_form_(binder, to.field->is_map ? "a mapping" : "a list", input,
                                           "");
        if (!push_frame(binder, NULL, to.at, binder->stack_.used))
            return false;
        top_of(binder)->field = to.field;
        return true;
    }
    if (is_scalar(to))
        return fill(binder, to, input);
    if (input->kind == SHAPEC_INPUT_MAPPING)
        return open_compound(binder, to.type, to.at, to.field->is_pointer);
    if (input->kind == SHAPEC_INPUT_TEXT && to.type->form == SHAPEC_FORM_UNION)
        return bind_bare_variant(binder, to, input);
    return shapec_bind_wrong_form_(binder, "a mapping", input, "");
}

bool shapec_bind_value_(shapec_binder *binder, const shapec_input_ *input)
{
    static const shapec_field whole = {.name = NULL};
    const shapec_frame_ *top = top_of(binder);
    slot to;

    if (!binder->top_)
        return enter(binder, &whole, ROOT, false, input);
    if (top->type) {
        if (top->field->is_optional && input->kind == SHAPEC_INPUT_NULL)
            return complete(binder);
        if (top->field->is_optional)
            binder->stack_.base[top->value + top->field->has_offset] = true;
        to = field_slot(top);
    } else if (!element_slot(binder, &to)) {
        return false;
    }
    return is_scalar(to) ? fill(binder, to, input)
                         : enter(binder, to.field, to.at, to.is_container, input);
}
