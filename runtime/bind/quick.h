/* The binder's short cuts, for the keys and scalars that nearly every value is made of.
 *
 * Each either does all that shapec_bind_key_ or shapec_bind_value_ would and returns true, or does
 * nothing and leaves the rest to them, every fault included. A frame must be open. A build for size
 * has none of them.
 */
#ifndef SHAPEC_QUICK_H
#define SHAPEC_QUICK_H

#include "bind/binder.h"
#include "number/number.h"

/* ---- Keys ------------------------------------------------------------------------------------ */

/* False for an empty or a long name too, so that it calls nothing. */
SHAPEC_HOT_INLINE bool shapec_is_named_(const shapec_field *field, shapec_str name)
{
    const char *known = field->name;
    const size_t size = name.size;

    if (field->name_size != size)
        return false;
    if (size - 4 <= 4)
        return shapec_same_ends_(known, name.data, size, 4);
    if (size - 8 <= 8)
        return shapec_same_ends_(known, name.data, size, 8);
    if (size - 1 <= 2)
        return known[0] == name.data[0] && known[size / 2] == name.data[size / 2] &&
               known[size - 1] == name.data[size - 1];
    return size - 16 <= 16 && shapec_same_ends_(known, name.data, size, 16);
}

/* For a struct's next field, since most texts keep the schema's order. */
SHAPEC_HOT_INLINE bool shapec_quick_next_key_(shapec_frame_ *top, shapec_str key, uint32_t source)
{
    const shapec_type *type = top->type;
    const size_t index = top->count;

    if (!SHAPEC_SHORT_CUTS || !type || type->form != SHAPEC_FORM_STRUCT || index >= type->count ||
        !shapec_is_named_(&type->fields[index], key) || top->sources[index])
        return false;
    shapec_take_field_(top, index, source);
    return true;
}

/* For any field of a small struct, or the first variant that a small union is given. */
SHAPEC_HOT_INLINE bool shapec_quick_key_(shapec_binder *binder, shapec_str key, uint32_t source)
{
    shapec_frame_ *top = shapec_top_(binder);
    const shapec_type *type = top->type;
    size_t index = 0;

    if (shapec_quick_next_key_(top, key, source))
        return true;
    if (!SHAPEC_SHORT_CUTS || !type || !type->fields || type->by_name)
        return false;
    while (!shapec_is_named_(&type->fields[index], key))
        if (++index == type->count)
            return false;
    if (top->sources[type->form == SHAPEC_FORM_STRUCT ? index : 0])
        return false;
    if (type->form == SHAPEC_FORM_STRUCT)
        shapec_take_field_(top, index, source);
    else
        shapec_take_variant_(binder, top, index, source);
    return true;
}

SHAPEC_HOT_INLINE shapec_key_use_ shapec_bind_any_key_(shapec_binder *binder, shapec_str key,
                                                       uint32_t source)
{
    return shapec_quick_key_(binder, key, source) ? SHAPEC_KEY_TAKEN
                                                  : shapec_bind_key_(binder, key, source);
}

/* ---- Where a scalar goes --------------------------------------------------------------------- */

typedef struct shapec_quick_ {
    shapec_frame_ *top;
    const shapec_field *field;
    unsigned char *item; /* not valid in a list of inline text */
    size_t pushed;       /* what the item adds to the stack */
} shapec_quick_;

/* False if the next value is a whole list or map, a flag, or an element with no room yet. */
SHAPEC_HOT_INLINE bool shapec_quick_find_(shapec_binder *binder, shapec_quick_ *to)
{
    shapec_stack_ *stack = &binder->stack_;
    shapec_frame_ *top = shapec_top_(binder);
    const shapec_field *field = top->field;

    *to = (shapec_quick_){top, field, NULL, 0};
    if (!SHAPEC_SHORT_CUTS || !field)
        return false;
    if (top->type) {
        to->item = stack->base + top->value + field->offset;
        return !field->is_list && !field->is_map;
    }
    if (field->is_map) {
        to->item = stack->base + top->item + sizeof(shapec_node_);
        return true;
    }
    if (field->limits && top->count >= shapec_longest_(&field->limits->list))
        return false;
    if (field->limits && field->limits->list.is_inline) {
        to->item = stack->base + top->value + field->offset + top->count * field->type->size;
        return true;
    }
    to->item = stack->base + stack->used;
    to->pushed = field->type->size;
    return to->pushed <= stack->size - stack->used;
}

/* Follows the storing of the value. */
SHAPEC_HOT_INLINE bool shapec_quick_keep_(shapec_binder *binder, const shapec_quick_ *to)
{
    if (to->top->type) {
        to->top->field = NULL;
        if (to->field->is_optional)
            binder->stack_.base[to->top->value + to->field->has_offset] = true;
    } else if (to->field->is_map) {
        to->top->item = 0;
    } else {
        to->top->count++;
        binder->stack_.used += to->pushed;
    }
    return true;
}

SHAPEC_HOT_INLINE bool shapec_allows_(const shapec_length *length, size_t count)
{
    return count <= shapec_longest_(length) &&
           count >= (length->is_exact ? length->max : length->min);
}

/* ---- Scalars --------------------------------------------------------------------------------- */

typedef struct shapec_bounds_ {
    int64_t low, high;
} shapec_bounds_;

/* Integers that the field takes as they are: none, unless it is of integers. */
SHAPEC_HOT_INLINE shapec_bounds_ shapec_plain_integers_(const shapec_field *field)
{
    static const shapec_bounds_ by_size[][sizeof(int64_t) + 1] = {
        [SHAPEC_FORM_UNSIGNED] = {[1] = {0, UINT8_MAX},
                                  [2] = {0, UINT16_MAX},
                                  [4] = {0, UINT32_MAX},
                                  [8] = {0, INT64_MAX}},
        [SHAPEC_FORM_SIGNED] = {[1] = {INT8_MIN, INT8_MAX},
                                [2] = {INT16_MIN, INT16_MAX},
                                [4] = {INT32_MIN, INT32_MAX},
                                [8] = {INT64_MIN, INT64_MAX}},
        [SHAPEC_FORM_DIM] = {[8] = {SHAPEC_DIM_UNKNOWN, INT64_MAX}},
    };
    const shapec_bounds_ none = {1, 0};
    const shapec_limits *limits = field->limits;

    if (field->type->form > SHAPEC_FORM_DIM)
        return none;

    shapec_bounds_ bounds = by_size[field->type->form][field->type->size];

    if (!limits)
        return bounds;
    /* A bound of a u64 that is past INT64_MAX reads as negative, and so leaves none. */
    if (limits->one_of || limits->excludes_min || limits->excludes_max ||
        (limits->has_min && limits->min.i64 < bounds.low))
        return none;
    if (limits->has_min)
        bounds.low = limits->min.i64;
    if (limits->has_max && limits->max.i64 < bounds.high)
        bounds.high = limits->max.i64;
    return bounds;
}

SHAPEC_HOT_INLINE bool shapec_quick_integer_(shapec_binder *binder, int64_t value)
{
    shapec_quick_ to;

    if (!shapec_quick_find_(binder, &to))
        return false;

    const shapec_bounds_ bounds = shapec_plain_integers_(to.field);

    if (value < bounds.low || value > bounds.high)
        return false;
    shapec_store_bits_(to.item, to.field->type->size, (uint64_t)value);
    return shapec_quick_keep_(binder, &to);
}

/* For the bits of a float of the field's own size. */
SHAPEC_HOT_INLINE bool shapec_quick_bits_(shapec_binder *binder, const shapec_quick_ *to,
                                          uint64_t bits)
{
    const shapec_field *field = to->field;

    shapec_store_bits_(to->item, field->type->size, bits);
    return (!field->limits || shapec_bind_meets_(field->type, field->limits, to->item)) &&
           shapec_quick_keep_(binder, to);
}

SHAPEC_HOT_INLINE bool shapec_quick_float_(shapec_binder *binder, double value)
{
    float narrow = 0;
    shapec_quick_ to;

    if (!shapec_quick_find_(binder, &to) || to.field->type->form != SHAPEC_FORM_FLOAT)
        return false;
    if (to.field->type->size == sizeof value)
        return shapec_quick_bits_(binder, &to, shapec_f64_bits_(value));
    return shapec_f64_to_f32(&narrow, value) &&
           shapec_quick_bits_(binder, &to, shapec_f32_bits_(narrow));
}

/* ±digits × 10^tens, where `tens` is within ±300. */
static inline bool shapec_quick_decimal_(shapec_binder *binder, bool negative, uint64_t digits,
                                         int tens)
{
    shapec_quick_ to;

    if (!shapec_quick_find_(binder, &to) || to.field->type->form != SHAPEC_FORM_FLOAT)
        return false;

    const bool single = to.field->type->size == sizeof(float);
    const uint64_t bits = digits ? shapec_round_digits_(digits, tens, single) : 0;

    return bits != shapec_infinity_bits_(single) &&
           shapec_quick_bits_(binder, &to, negative ? bits | shapec_sign_bit_(single) : bits);
}

SHAPEC_HOT_INLINE bool shapec_quick_bool_(shapec_binder *binder, bool value)
{
    shapec_quick_ to;

    if (!shapec_quick_find_(binder, &to) || to.field->type->form != SHAPEC_FORM_BOOL ||
        to.field->limits)
        return false;
    SHAPEC_STORE(to.item, value);
    return shapec_quick_keep_(binder, &to);
}

/* NULL if the arena has no room at hand. */
SHAPEC_HOT_INLINE char *shapec_quick_room_(shapec_arena *arena, size_t size)
{
    if (!arena || size > arena->size_ - arena->used_)
        return NULL;
    arena->used_ += size;
    return (char *)arena->base_ + (arena->used_ - size);
}

/* For a string, bytes, or an enum's member. */
SHAPEC_HOT_INLINE bool shapec_quick_text_(shapec_binder *binder, shapec_str text, bool is_utf8)
{
    shapec_quick_ to;

    if (!shapec_quick_find_(binder, &to))
        return false;

    const shapec_type *type = to.field->type;
    const shapec_limits *limits = to.field->limits;
    const bool is_inline = limits && limits->text.is_inline;

    if (limits && (limits->one_of || !shapec_allows_(&limits->text, text.size)))
        return false;
    if (type->form == SHAPEC_FORM_ENUM)
        return !shapec_enum_parse_(type, to.item, text) && shapec_quick_keep_(binder, &to);
    if (type->form != SHAPEC_FORM_BYTES &&
        (type->form != SHAPEC_FORM_STRING || !(is_utf8 || shapec_is_utf8_(text.data, text.size))))
        return false;
    if (text.size == 0 || (is_inline && to.field->is_list))
        return false;

    char *copy = is_inline ? (char *)to.item : shapec_quick_room_(binder->arena_, text.size + 1);

    if (!copy)
        return false;
    shapec_copy_(copy, text.data, text.size);
    copy[text.size] = '\0';
    text.data = copy;
    if (is_inline)
        SHAPEC_STORE(to.item + shapec_count_offset_(limits->text.capacity + 1), text.size);
    else
        SHAPEC_STORE(to.item, text);
    return shapec_quick_keep_(binder, &to);
}

#endif
