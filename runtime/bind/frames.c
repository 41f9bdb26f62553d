/* Follows the structure of a value as it arrives, and decides where each part goes. */
#include "bind/binder.h"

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

/* Stands in for bytes while they arrive as a list of numbers. */
static const shapec_field byte_list = {.type = &shapec_u8_descriptor, .is_list = true};

static inline bool element_slot(shapec_binder *binder, slot *to);

static bool is_in_view(const shapec_frame_ *frame)
{
    return !shapec_limits_of_(frame->field)->list.is_inline;
}

/* ---- Opening --------------------------------------------------------------------------------- */

/* A list or map has a `field`, and all else a `type`. */
SHAPEC_HOT_INLINE bool push_frame(shapec_binder *binder, const shapec_type *type,
                                  const shapec_field *field, size_t value, size_t floor)
{
    const bool is_level = type ? !type->is_transparent : field != &byte_list;
    const size_t sources = !type ? 0 : type->form == SHAPEC_FORM_UNION ? 1 : type->count;
    const size_t size =
        sizeof(shapec_frame_) + shapec_round_up_(sources * sizeof(uint32_t), SHAPEC_ALIGN);
    const size_t used = binder->stack_.used;
    const size_t at = shapec_round_up_(used, SHAPEC_ALIGN);

    if (is_level && binder->depth_ == SHAPEC_MAX_DEPTH)
        return shapec_bind_stop_(binder, SHAPEC_FAIL_DEPTH(binder->err_));
    if (!shapec_bind_push_(binder, at - used + shapec_round_up_(size, SHAPEC_ALIGN)))
        return false;

    shapec_frame_ *frame = shapec_frame_at_(binder, at);

    *frame = (shapec_frame_){
        .type = type,
        .field = field,
        .parent = binder->top_,
        .floor = floor,
        .value = value,
        .position = binder->position_,
        .is_level = is_level,
    };
    shapec_clear_(frame->sources, size - sizeof *frame);
    binder->top_ = at;
    binder->depth_ += is_level;
    return true;
}

SHAPEC_HOT_INLINE bool open_compound(shapec_binder *binder, const shapec_type *type, size_t at,
                                     bool is_pointer)
{
    const size_t floor = binder->stack_.used;

    if (is_pointer) {
        at = floor;
        if (!shapec_bind_push_(binder, type->size))
            return false;
    }
    if (type->initial)
        shapec_copy_(binder->stack_.base + at, type->initial, type->size);
    else
        shapec_clear_(binder->stack_.base + at, type->size);
    return push_frame(binder, type, NULL, at, floor);
}

SHAPEC_HOT_INLINE void start_binder(shapec_binder *binder, const shapec_type *type,
                                    shapec_arena *arena, shapec_error *err,
                                    const struct shapec_heap_ *heap, void *scratch, size_t size)
{
    unsigned char *base = scratch ? scratch : (void *)binder->room_;
    const size_t room = scratch ? size : sizeof binder->room_;
    const size_t padding = shapec_clamp_((0 - (uintptr_t)base) % SHAPEC_ALIGN, room);

    binder->type_ = type;
    binder->arena_ = arena;
    binder->err_ = err;
    binder->status_ = SHAPEC_OK;
    binder->depth_ = binder->skipped_ = 0;
    binder->position_ = 0;
    binder->top_ = 0;
    binder->stack_ = (shapec_stack_){base + padding, room - padding, 0, heap, false};
    if (arena)
        binder->mark_ = *arena;
    (void)shapec_bind_push_(binder, ROOT + type->size);
}

void shapec_bind_start_(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                        shapec_error *err, const struct shapec_heap_ *heap, void *scratch,
                        size_t size)
{
    start_binder(binder, type, arena, err, heap, scratch, size);
}

void shapec_bind_begin_(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                        shapec_error *err, const struct shapec_heap_ *heap, void *scratch,
                        size_t size)
{
    start_binder(binder, type, arena, err, heap, scratch, size);
    if (!binder->status_ && !shapec_is_compound_(type))
        (void)SHAPEC_REFUSE(binder, SHAPEC_WRONG_KIND, "% is no struct or union",
                            SHAPEC_WORDS(type->name));
    if (!binder->status_)
        (void)open_compound(binder, type, ROOT, false);
}

/* ---- Closing --------------------------------------------------------------------------------- */

static void pop_frame(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);

    binder->stack_.used = frame->floor;
    binder->depth_ -= frame->is_level;
    binder->top_ = frame->parent;
}

/* Checks what only the end of a struct, a union or a set of flags shows. */
SHAPEC_HOT_INLINE bool check_compound(shapec_binder *binder, const shapec_frame_ *frame)
{
    const shapec_type *type = frame->type;

    if (type->form == SHAPEC_FORM_STRUCT) {
        if ((!SHAPEC_SHORT_CUTS || frame->item != type->count) &&
            !shapec_bind_check_struct_(binder))
            return false;
    } else if (type->form == SHAPEC_FORM_FLAGS) {
        return shapec_bind_check_flags_(binder);
    } else if (frame->count == 0) {
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID, "% takes one variant, but has none",
                             SHAPEC_WORDS(type->name));
    }
    return !type->invariants || shapec_bind_check_invariants_(binder);
}

static bool close_compound(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);
    const shapec_type *type = frame->type;

    if (!check_compound(binder, frame))
        return false;
    pop_frame(binder);
    if (!binder->top_ || !shapec_top_(binder)->field->is_pointer)
        return true;

    const shapec_frame_ *owner = shapec_top_(binder);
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
    shapec_span_ span = {NULL, frame->count};

    if (frame->field->is_map) {
        unsigned char *items = shapec_arena_alloc(binder->arena_, frame->count, stride);

        if (items)
            shapec_tree_flatten_(&binder->stack_, frame->tree, stride, items);
        span.items = items;
    } else {
        span.items = shapec_stack_move_out_(
            &binder->stack_, binder->top_ + shapec_round_up_(sizeof *frame, SHAPEC_ALIGN), stride,
            binder->arena_);
    }
    shapec_store_view_(frame->field, binder->stack_.base + frame->value, span);
    return span.items || !span.count || shapec_bind_no_memory_(binder, true);
}

/* Repeats a broadcast list's one element up to the list's size. */
SHAPEC_NOINLINE static bool broadcast(shapec_binder *binder, const shapec_field *field)
{
    const size_t stride = shapec_stride_(field);
    slot to;

    while (shapec_top_(binder)->count < field->limits->list.max) {
        if (!element_slot(binder, &to))
            return false;
        memcpy(binder->stack_.base + to.at, binder->stack_.base + to.at - stride, stride);
    }
    shapec_top_(binder)->item = 0;
    return true;
}

SHAPEC_NOINLINE static bool close_bytes(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);
    const shapec_input_ input = {
        SHAPEC_INPUT_TEXT,
        .text = {(const char *)binder->stack_.base + binder->stack_.used - frame->count,
                 frame->count},
    };

    pop_frame(binder);
    return shapec_bind_scalar_(binder, &shapec_bytes_descriptor,
                               binder->top_ ? shapec_top_(binder)->field->limits : NULL,
                               binder->stack_.base + frame->value, &input);
}

static bool close_container(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);
    const shapec_limits *limits = frame->field->limits;

    if (frame->field == &byte_list)
        return close_bytes(binder);
    if (frame->is_implicit && limits && limits->list.is_exact) {
        if (!broadcast(binder, frame->field))
            return false;
        frame = shapec_top_(binder);
    }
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

/* A value is whole, and so is each transparent struct or broadcast list that it stands for. */
static inline bool complete(shapec_binder *binder)
{
    if (!binder->top_)
        return true;

    shapec_frame_ *top = shapec_top_(binder);

    if (top->type)
        top->field = NULL;
    else
        top->item = 0;
    return !top->is_implicit || shapec_bind_close_(binder);
}

bool shapec_bind_close_(shapec_binder *binder)
{
    const shapec_frame_ *top = shapec_top_(binder);

    binder->position_ = top->position;
    return (top->type ? close_compound(binder) : close_container(binder)) && complete(binder);
}

SHAPEC_HOT_INLINE shapec_status finish_binder(shapec_binder *binder, void *out)
{
    if (binder->status_ == SHAPEC_OK)
        shapec_copy_(out, binder->stack_.base + ROOT, binder->type_->size);
    else if (binder->arena_)
        shapec_arena_rewind_(binder->arena_, &binder->mark_);
    if (binder->stack_.on_heap)
        shapec_stack_free_(&binder->stack_);
    return binder->status_;
}

shapec_status shapec_bind_finish_(shapec_binder *binder, void *out)
{
    return finish_binder(binder, out);
}

shapec_status shapec_bind_end(shapec_binder *binder, void *out)
{
    while (!binder->status_ && shapec_top_(binder)->parent)
        (void)shapec_bind_close_(binder);
    if (!binder->status_)
        (void)check_compound(binder, shapec_top_(binder));
    return finish_binder(binder, out);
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
    shapec_frame_ *top = shapec_top_(binder);
    const shapec_field *field = top->field;

    *to = (slot){field, field->type, binder->stack_.used, false};
    if (field->is_map) {
        to->at = top->item + sizeof(shapec_node_);
        return true;
    }
    if (!shapec_bind_has_room_(binder, top))
        return false;
    if (!is_in_view(top))
        to->at = top->value + field->offset + top->count * shapec_stride_(field);
    else if (!shapec_bind_push_(binder, shapec_stride_(field)))
        return false;
    top = shapec_top_(binder);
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
           shapec_bind_key_(binder, input->text, SHAPEC_OWN_KEY) &&
           shapec_bind_value_(binder, &(const shapec_input_){.kind = SHAPEC_INPUT_NULL}) &&
           shapec_bind_close_(binder);
}

SHAPEC_HOT_INLINE bool is_scalar(slot to)
{
    return !to.is_container && !shapec_has_parts_(to.type);
}

SHAPEC_HOT_INLINE bool fill(shapec_binder *binder, slot to, const shapec_input_ *input)
{
    if (SHAPEC_UNLIKELY(input->kind == SHAPEC_INPUT_LIST) && to.type->form == SHAPEC_FORM_BYTES)
        return push_frame(binder, NULL, &byte_list, to.at, binder->stack_.used);
    return shapec_bind_scalar_(binder, to.type, to.field->limits, binder->stack_.base + to.at,
                               input) &&
           complete(binder);
}

/* Whether null may stand for it: a set of flags, or a struct that needs no key. */
static bool may_be_empty(const shapec_type *type)
{
    for (size_t i = 0; type->form == SHAPEC_FORM_STRUCT && i < type->count; i++)
        if (!type->fields[i].is_optional && !type->fields[i].has_default)
            return false;
    return type->form != SHAPEC_FORM_UNION;
}

/* For a struct that is not transparent, a union or a set of flags. */
static inline bool enter_compound(shapec_binder *binder, slot to, const shapec_input_ *input)
{
    const bool opens = input->kind == (to.type->members ? SHAPEC_INPUT_LIST : SHAPEC_INPUT_MAPPING);

    if (opens || (shapec_says_null_(input) && may_be_empty(to.type)))
        return open_compound(binder, to.type, to.at, to.field->is_pointer) &&
               (opens || shapec_bind_close_(binder));
    if (input->kind == SHAPEC_INPUT_TEXT && to.type->form == SHAPEC_FORM_UNION)
        return bind_bare_variant(binder, to, input);
    return shapec_bind_wrong_form_(binder, to.type->members ? "a list" : "a mapping", input, "");
}

/* For all that needs a frame. It is apart so that a scalar, which needs none, stays cheap. */
SHAPEC_NOINLINE static bool enter(shapec_binder *binder, const shapec_field *field, size_t at,
                                  bool is_container, const shapec_input_ *input)
{
    slot to = {field, binder->top_ ? field->type : binder->type_, at, is_container};

    while (to.is_container || to.type->is_transparent) {
        if (to.is_container) {
            const bool is_map = to.field->is_map;
            const bool opens = input->kind == (is_map ? SHAPEC_INPUT_MAPPING : SHAPEC_INPUT_LIST);

            if (!opens && !shapec_says_null_(input) && !to.field->is_broadcast)
                return shapec_bind_wrong_form_(binder, is_map ? "a mapping" : "a list", input, "");
            if (!push_frame(binder, NULL, to.field, to.at, binder->stack_.used))
                return false;
            if (opens || shapec_says_null_(input))
                return opens || shapec_bind_close_(binder);
            if (!element_slot(binder, &to))
                return false;
        } else {
            if (!open_compound(binder, to.type, to.at, to.field->is_pointer))
                return false;

            shapec_frame_ *top = shapec_top_(binder);

            top->field = &to.type->fields[0];
            top->sources[0] = SHAPEC_OWN_KEY;
            to = field_slot(top);
        }
        shapec_top_(binder)->is_implicit = true;
    }
    return is_scalar(to) ? fill(binder, to, input) : enter_compound(binder, to, input);
}

bool shapec_bind_value_(shapec_binder *binder, const shapec_input_ *input)
{
    static const shapec_field whole = {.name = NULL};
    shapec_frame_ *top = shapec_top_(binder);
    slot to;

    if (!binder->top_)
        return enter(binder, &whole, ROOT, false, input);
    if (top->type) {
        if (!top->field)
            return shapec_bind_flag_(binder, top->type, binder->stack_.base + top->value, input);
        if (top->field->is_optional && shapec_says_null_(input)) {
            top->item -= SHAPEC_SHORT_CUTS;
            return complete(binder);
        }
        if (top->field->is_optional && !top->field->is_null_if_absent)
            binder->stack_.base[top->value + top->field->has_offset] = true;
        to = field_slot(top);
    } else if (!element_slot(binder, &to)) {
        return false;
    }
    return is_scalar(to) ? fill(binder, to, input)
                         : enter(binder, to.field, to.at, to.is_container, input);
}
