/* The descriptors of the built-in types, and look-ups by name and by value. */
#include "core/layout.h"

SHAPEC_STATIC_ASSERT(sizeof(shapec_status) == sizeof(int32_t), shapec_needs_enums_of_32_bits,
                     "shapec needs enums of 32 bits, and this compiler is set to shorten them");

/* A name is an array, since a linker drops none of the string literals in a file's tables. */
#define BUILT_IN(id, T, kind) \
    static const char id##_type_name[] = #id; \
    const shapec_type shapec_##id##_descriptor = { \
        .name = id##_type_name, .size = sizeof(T), .form = (kind)}

BUILT_IN(u8, uint8_t, SHAPEC_FORM_UNSIGNED);
BUILT_IN(u16, uint16_t, SHAPEC_FORM_UNSIGNED);
BUILT_IN(u32, uint32_t, SHAPEC_FORM_UNSIGNED);
BUILT_IN(u64, uint64_t, SHAPEC_FORM_UNSIGNED);
BUILT_IN(usize, size_t, SHAPEC_FORM_UNSIGNED);
BUILT_IN(i8, int8_t, SHAPEC_FORM_SIGNED);
BUILT_IN(i16, int16_t, SHAPEC_FORM_SIGNED);
BUILT_IN(i32, int32_t, SHAPEC_FORM_SIGNED);
BUILT_IN(i64, int64_t, SHAPEC_FORM_SIGNED);
BUILT_IN(f32, float, SHAPEC_FORM_FLOAT);
BUILT_IN(f64, double, SHAPEC_FORM_FLOAT);
BUILT_IN(bool, bool, SHAPEC_FORM_BOOL);
BUILT_IN(dim, shapec_dim, SHAPEC_FORM_DIM);
BUILT_IN(string, shapec_str, SHAPEC_FORM_STRING);
BUILT_IN(bytes, shapec_bytes, SHAPEC_FORM_BYTES);
BUILT_IN(cstring, const char *, SHAPEC_FORM_CSTRING);
BUILT_IN(pointer, void *, SHAPEC_FORM_POINTER);
BUILT_IN(void, char, SHAPEC_FORM_VOID);

const shapec_limits shapec_no_limits_ = {.one_of = NULL};
const uint64_t shapec_no_items_ = 0;

shapec_str shapec_name_at_(const shapec_type *type, size_t index)
{
    if (type->members)
        return (shapec_str){type->members[index].name, type->members[index].name_size};
    return (shapec_str){type->fields[index].name, type->fields[index].name_size};
}

size_t shapec_index_of_value_(const shapec_type *type, int64_t value)
{
    size_t low = 0;
    size_t high = type->count;

    if (!type->members)
        return shapec_clamp_((uint64_t)value, high);

    /* Most enums have no gaps. */
    const uint32_t guess = (uint32_t)value - (uint32_t)type->members[0].value;

    if (SHAPEC_SHORT_CUTS && guess < high && type->members[guess].value == value)
        return guess;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;

        if (value == type->members[middle].value)
            return middle;
        if (value < type->members[middle].value)
            high = middle;
        else
            low = middle + 1;
    }
    return type->count;
}

static inline size_t index_of_own_name(const shapec_type *type, shapec_str name)
{
    size_t low = 0;
    size_t high = type->count;

    if (!type->by_name) {
        for (; low < high; low++) {
            const shapec_str known = shapec_name_at_(type, low);

            if (known.size == name.size && shapec_same_bytes_(known.data, name.data, name.size))
                break;
        }
        return low;
    }
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const size_t index = shapec_index_of_value_(type, type->by_name[middle]);
        const int order = shapec_order_(name, shapec_name_at_(type, index));

        if (order == 0)
            return index;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return type->count;
}

size_t shapec_index_of_name_(const shapec_type *type, shapec_str name)
{
    const size_t index = index_of_own_name(type, name);

    if (index == type->count)
        for (const shapec_member *former = type->former_names; former && former->name; former++)
            if (shapec_str_equal(name, (shapec_str){former->name, former->name_size}))
                return (size_t)former->value;
    return index;
}

const char *shapec_enum_name_(const shapec_type *type, int64_t value)
{
    const size_t index = shapec_index_of_value_(type, value);

    return index < type->count ? shapec_name_at_(type, index).data : NULL;
}

shapec_status shapec_enum_parse_(const shapec_type *type, void *out, shapec_str name)
{
    const size_t index = shapec_index_of_name_(type, name);

    if (index == type->count)
        return SHAPEC_INVALID;
    if (type->members)
        shapec_store_bits_(out, type->size, (uint64_t)type->members[index].value);
    else
        shapec_store_bits_(out, sizeof(uint32_t), index);
    return SHAPEC_OK;
}
