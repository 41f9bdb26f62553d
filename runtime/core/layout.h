/* Finds the parts of a value from its descriptor, by the layouts in shapec_descriptor.h.
 *
 * An item is one value of a field: the field itself, or an element of its list or map. `owner` is
 * the struct or union that has the field.
 */
#ifndef SHAPEC_LAYOUT_H
#define SHAPEC_LAYOUT_H

#include "core/private.h"

/* The layout of every view of a list or map. */
typedef struct shapec_span_ {
    const unsigned char *items;
    size_t count;
} shapec_span_;

/* Parts are copied in and out, since their declared types are not known here. */
#define SHAPEC_LOAD(variable, from) memcpy(&(variable), from, sizeof(variable))
#define SHAPEC_STORE(to, variable) memcpy(to, &(variable), sizeof(variable))

extern const shapec_limits shapec_no_limits_;

static inline const shapec_limits *shapec_limits_of_(const shapec_field *field)
{
    return field->limits ? field->limits : &shapec_no_limits_;
}

static inline bool shapec_is_text_(const shapec_type *type)
{
    return type->form >= SHAPEC_FORM_STRING && type->form <= SHAPEC_FORM_CSTRING;
}

static inline bool shapec_is_compound_(const shapec_type *type)
{
    return type->form == SHAPEC_FORM_STRUCT || type->form == SHAPEC_FORM_UNION;
}

/* Whether it is written as a mapping or a list: a struct, a union or a set of flags. */
static inline bool shapec_has_parts_(const shapec_type *type)
{
    return type->form >= SHAPEC_FORM_STRUCT;
}

static inline const void *shapec_load_pointer_(const void *from)
{
    const void *pointer;

    SHAPEC_LOAD(pointer, from);
    return pointer;
}

static inline bool shapec_is_present_(const shapec_field *field, const unsigned char *owner)
{
    if (!field->is_optional)
        return true;
    return field->is_null_if_absent ? shapec_load_pointer_(owner + field->offset) != NULL
                                    : owner[field->has_offset];
}

/* Whether a struct's YAML form holds the field. An address would mean nothing there. */
static inline bool shapec_is_written_(const shapec_field *field, const unsigned char *owner)
{
    return (field->type->form != SHAPEC_FORM_POINTER || field->is_list || field->is_map) &&
           !field->is_unwritten && shapec_is_present_(field, owner);
}

static inline uint64_t shapec_load_unsigned_(const void *from, size_t size)
{
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;

    switch (size) {
    case sizeof u8:
        SHAPEC_LOAD(u8, from);
        return u8;
    case sizeof u16:
        SHAPEC_LOAD(u16, from);
        return u16;
    case sizeof u32:
        SHAPEC_LOAD(u32, from);
        return u32;
    default:
        SHAPEC_LOAD(u64, from);
        return u64;
    }
}

static inline int64_t shapec_load_signed_(const void *from, size_t size)
{
    const uint64_t sign = UINT64_C(1) << (size * 8 - 1);
    const shapec_number extended = {.u64 = (shapec_load_unsigned_(from, size) ^ sign) - sign};

    return extended.i64;
}

/* An enum's number. Its members tell whether the compiler made it signed. */
static inline int64_t shapec_load_enum_(const shapec_type *type, const void *from)
{
    const bool is_signed =
        type->members[0].value < 0 ||
        (type->size >= sizeof(int32_t) && type->members[type->count - 1].value <= INT32_MAX);

    return is_signed ? shapec_load_signed_(from, type->size)
                     : (int64_t)shapec_load_unsigned_(from, type->size);
}

/* Stores the low bytes of `bits`. */
static inline void shapec_store_bits_(void *to, size_t size, uint64_t bits)
{
    const uint8_t u8 = (uint8_t)bits;
    const uint16_t u16 = (uint16_t)bits;
    const uint32_t u32 = (uint32_t)bits;

    if (size == sizeof bits)
        SHAPEC_STORE(to, bits);
    else if (size == sizeof u32)
        SHAPEC_STORE(to, u32);
    else if (size == sizeof u16)
        SHAPEC_STORE(to, u16);
    else
        SHAPEC_STORE(to, u8);
}

/* The variant that a union holds, or NULL if its kind is none. */
static inline const shapec_field *shapec_variant_of_(const shapec_type *type, const void *v)
{
    uint32_t kind;

    SHAPEC_LOAD(kind, v);
    return kind < type->count ? &type->fields[kind] : NULL;
}

/* Where the count of inline data lies, after `size` bytes of it. */
static inline size_t shapec_count_offset_(size_t size)
{
    return shapec_round_up_(size, SHAPEC_ALIGNOF_(size_t));
}

static inline size_t shapec_entry_size_(size_t value_size)
{
    return shapec_round_up_(sizeof(shapec_str) + value_size, SHAPEC_ALIGNOF_(shapec_str));
}

/* From one element of a list or map to the next. */
static inline size_t shapec_stride_(const shapec_field *field)
{
    const shapec_length *text = &shapec_limits_of_(field)->text;
    size_t size = text->is_inline ? text->capacity + 1 : field->type->size;

    if (text->is_inline && field->type->form != SHAPEC_FORM_CSTRING)
        size = shapec_count_offset_(size) + sizeof(size_t);
    return field->is_map ? shapec_entry_size_(size) : size;
}

/* Where an inline list with a count of its own keeps it, from the start of the owner. */
static inline size_t shapec_list_count_offset_(const shapec_field *field)
{
    const size_t capacity = field->limits->list.capacity;

    return field->offset + shapec_count_offset_((capacity ? capacity : 1) * shapec_stride_(field));
}

/* Clamps an inline count, and notes if it had to. */
static inline size_t shapec_fit_(uint64_t count, const shapec_length *length, bool *clamped)
{
    *clamped |= count > length->capacity;
    return shapec_clamp_(count, length->capacity);
}

static inline shapec_str shapec_text_of_(const shapec_limits *limits, const unsigned char *item,
                                         bool *clamped)
{
    shapec_str text;

    if (!limits->text.is_inline) {
        SHAPEC_LOAD(text, item);
        return text;
    }
    SHAPEC_LOAD(text.size, item + shapec_count_offset_(limits->text.capacity + 1));
    return (shapec_str){(const char *)item, shapec_fit_(text.size, &limits->text, clamped)};
}

/* The same for any text. A cstring that is NULL gives NULL data. */
static inline shapec_str shapec_any_text_of_(const shapec_type *type, const shapec_limits *limits,
                                             const unsigned char *item, bool *clamped)
{
    const shapec_length *length = &limits->text;

    if (type->form != SHAPEC_FORM_CSTRING)
        return shapec_text_of_(limits, item, clamped);

    const char *text = length->is_inline ? (const char *)item : shapec_load_pointer_(item);
    const size_t room = length->is_inline ? length->capacity + 1 : text ? SIZE_MAX : 0;
    const size_t size = shapec_length_in_(text, room);

    return (shapec_str){text, length->is_inline ? shapec_fit_(size, length, clamped) : size};
}

/* A view whose count is negative, or is of no memory, is taken as empty and noted as clamped. */
static inline shapec_span_ shapec_counted_view_(const shapec_field *field,
                                                const unsigned char *owner, uint64_t count,
                                                bool *clamped)
{
    const shapec_type *type = field->limits->counter->type;
    const bool is_negative =
        type->form == SHAPEC_FORM_SIGNED &&
        shapec_load_signed_(owner + field->limits->counter->offset, type->size) < 0;
    const unsigned char *items = shapec_load_pointer_(owner + field->offset);
    const size_t fit = items && !is_negative && (size_t)count == count ? (size_t)count : 0;

    *clamped |= fit != count;
    return (shapec_span_){items, fit};
}

/* Points a view at its elements. */
static inline void shapec_store_view_(const shapec_field *field, unsigned char *owner,
                                      shapec_span_ span)
{
    const bool is_counted = field->limits && field->limits->counter;

    if (!span.items && field->is_null_if_absent)
        span.items = (const unsigned char *)&shapec_no_items_;
    if (is_counted)
        SHAPEC_STORE(owner + field->offset, span.items);
    else
        SHAPEC_STORE(owner + field->offset, span);
}

static inline shapec_span_ shapec_elements_of_(const shapec_field *field,
                                               const unsigned char *owner, bool *clamped)
{
    const shapec_limits *limits = shapec_limits_of_(field);
    const shapec_field *counter = limits->counter;
    shapec_span_ span = {owner + field->offset, limits->list.capacity};
    uint64_t count = span.count;

    if (counter)
        count = shapec_load_unsigned_(owner + counter->offset, counter->type->size);
    if (!limits->list.is_inline) {
        if (counter)
            return shapec_counted_view_(field, owner, count, clamped);
        SHAPEC_LOAD(span, owner + field->offset);
        return span;
    }
    if (!counter && !limits->list.is_exact) {
        SHAPEC_LOAD(span.count, owner + shapec_list_count_offset_(field));
        count = span.count;
    }
    span.count = shapec_fit_(count, &limits->list, clamped);
    return span;
}

#endif
