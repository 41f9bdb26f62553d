/* Hashes a value by its descriptor, for a type that omits T_hash within one that keeps it. */
#include "core/layout.h"

static bool hash_compound(uint64_t *hash, const shapec_type *type, const unsigned char *v,
                          unsigned depth);

static uint64_t hashed_bits(const shapec_type *type, const unsigned char *item)
{
    const uint64_t bits = shapec_load_unsigned_(item, type->size);

    if (type->form != SHAPEC_FORM_FLOAT)
        return bits;
    return type->size == sizeof(float) ? shapec_f32_bits_(shapec_f32_of_((uint32_t)bits))
                                       : shapec_f64_bits_(shapec_f64_of_(bits));
}

/* Each of these is false if the value is too deep. */
static bool hash_item(uint64_t *hash, const shapec_field *field, const unsigned char *item,
                      unsigned depth)
{
    const shapec_type *type = field->type;
    bool clamped = false;

    if (shapec_is_compound_(type)) {
        const unsigned char *inner = field->is_pointer ? shapec_load_pointer_(item) : item;

        return !inner || hash_compound(hash, type, inner, depth);
    }
    if (shapec_is_text_(type)) {
        const shapec_str text = shapec_any_text_of_(type, shapec_limits_of_(field), item, &clamped);

        *hash = shapec_hash_bytes_(*hash, text.data, text.size);
    } else if (type->form != SHAPEC_FORM_VOID) {
        *hash = shapec_hash_(*hash, hashed_bits(type, item));
    }
    return true;
}

static bool hash_field(uint64_t *hash, const shapec_field *field, const unsigned char *owner,
                       unsigned depth)
{
    if (!field->is_list && !field->is_map)
        return hash_item(hash, field, owner + field->offset, depth);

    bool clamped = false;
    const shapec_span_ span = shapec_elements_of_(field, owner, &clamped);

    *hash = shapec_hash_(*hash, span.count);
    for (size_t i = 0; i < span.count; i++) {
        const unsigned char *item = span.items + i * shapec_stride_(field);

        if (field->is_map) {
            shapec_str key;

            SHAPEC_LOAD(key, item);
            *hash = shapec_hash_bytes_(*hash, key.data, key.size);
            item += sizeof key;
        }
        if (!hash_item(hash, field, item, depth + 1))
            return false;
    }
    return true;
}

static bool hash_compound(uint64_t *hash, const shapec_type *type, const unsigned char *v,
                          unsigned depth)
{
    depth += !type->is_transparent;
    if (depth > SHAPEC_MAX_DEPTH)
        return false;
    if (type->form == SHAPEC_FORM_UNION) {
        const shapec_field *variant = shapec_variant_of_(type, v);

        *hash = shapec_hash_(*hash, shapec_load_unsigned_(v, sizeof(uint32_t)));
        return !variant || hash_field(hash, variant, v, depth);
    }
    for (size_t i = 0; i < type->count; i++) {
        const bool is_present = shapec_is_present_(&type->fields[i], v);

        *hash = shapec_hash_(*hash, is_present);
        if (is_present && !hash_field(hash, &type->fields[i], v, depth))
            return false;
    }
    return true;
}

uint64_t shapec_hash_of_(const shapec_type *type, const void *v)
{
    uint64_t hash = SHAPEC_HASH_SEED;

    return hash_compound(&hash, type, v, 0) ? shapec_hash_end_(hash) : 0;
}
