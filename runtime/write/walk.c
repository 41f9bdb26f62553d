/* The one walk over a value that every style of text is written by. */
#include "write/writer.h"

static char *put_field(shapec_writer_ *out, char *at, const shapec_field *field,
                       const unsigned char *owner);

char *shapec_flush_(shapec_writer_ *out, const char *at)
{
    const size_t count = (size_t)(at - out->chunk);

    if (out->length < out->size)
        memcpy(out->buf + out->length, out->chunk, shapec_clamp_(count, out->size - out->length));
    out->length += count;
    return out->chunk;
}

char *shapec_put_quoted_(shapec_writer_ *out, char *at, shapec_str text,
                         char *(*escape)(char *at, shapec_str *text))
{
    *at++ = '"';
    for (size_t i = 0; i < text.size;) {
        /* cppcheck-suppress invalidLifetime ; `escape` gives a place in the output */
        at = shapec_make_room_(out, at);
        if (SHAPEC_SHORT_CUTS && shapec_needs_no_escape_(text.data[i])) {
            *at++ = text.data[i++];
        } else {
            shapec_str rest = {text.data + i, text.size - i};

            at = escape(at, &rest);
            i = text.size - rest.size;
        }
    }
    *at++ = '"';
    return at;
}

/* Goes before a broken part that would otherwise load as some other, valid one. It is a tag that
 * the YAML reader refuses, and no JSON at all. */
SHAPEC_COLD static char *put_invalid(shapec_writer_ *out, char *at)
{
    return shapec_write_word_(shapec_make_room_(out, at), SHAPEC_STR("!invalid "));
}

static char *write_null(char *at)
{
    return shapec_write_word_(at, SHAPEC_STR("null"));
}

/* ---- Lists and mappings, each known by its opening bracket ----------------------------------- */

/* Once the value is too deep nothing more is entered, so a cycle that branches ends at once. */
static bool go_deeper(shapec_writer_ *out)
{
    out->too_deep |= out->depth == SHAPEC_MAX_DEPTH;
    out->depth += !out->too_deep;
    return !out->too_deep;
}

SHAPEC_HOT_INLINE char *start_part(shapec_writer_ *out, char *at, char bracket, bool is_first)
{
    if (out->style.start_line)
        return out->style.start_line(out, at, bracket, is_first);
    if (!is_first)
        return shapec_write_mark_(at, ',');
    *at = bracket;
    return at + 1;
}

static inline char *leave(shapec_writer_ *out, char *at, char bracket, bool is_empty)
{
    out->depth--;
    if (is_empty)
        *at++ = bracket;
    if (is_empty || !out->style.start_line)
        *at++ = bracket == '[' ? ']' : '}';
    return at;
}

static shapec_str name_of(const shapec_field *field)
{
    return (shapec_str){field->name, field->name_size};
}

SHAPEC_HOT_INLINE char *put_pair(shapec_writer_ *out, char *at, const shapec_field *field,
                                 const unsigned char *owner, bool is_first)
{
    at = out->style.put_key(out, start_part(out, at, '{', is_first), name_of(field));
    return put_field(out, at, field, owner);
}

/* ---- Values ---------------------------------------------------------------------------------- */

static char *put_union(shapec_writer_ *out, char *at, const shapec_type *type,
                       const unsigned char *v)
{
    const shapec_field *variant = shapec_variant_of_(type, v);

    if (!go_deeper(out))
        return at;
    if (variant && variant->type->form != SHAPEC_FORM_VOID)
        return leave(out, put_pair(out, at, variant, v, true), '{', false);
    out->depth--;
    return variant ? out->style.put_text(out, at, name_of(variant))
                   : write_null(put_invalid(out, at));
}

static char *put_struct(shapec_writer_ *out, char *at, const shapec_type *type,
                        const unsigned char *v)
{
    bool is_empty = true;

    if (type->is_transparent)
        return put_field(out, at, &type->fields[0], v);
    if (!go_deeper(out))
        return at;
    for (size_t i = 0; i < type->count; i++) {
        if (shapec_is_written_(&type->fields[i], v)) {
            at = put_pair(out, at, &type->fields[i], v, is_empty);
            is_empty = false;
        }
    }
    return leave(out, at, '{', is_empty);
}

/* Starts a number that is no member or flag. It is refused on loading, unless a name is like it. */
SHAPEC_COLD static char *start_stray(shapec_writer_ *out, char *at, const shapec_type *type)
{
    bool may_load = type->former_names != NULL;

    for (size_t i = 0; i < type->count; i++) {
        const char *name = type->members[i].name;

        while (shapec_is_digit_(*name) || *name == '-')
            name++;
        may_load |= !*name;
    }
    return may_load ? put_invalid(out, at) : shapec_make_room_(out, at);
}

static char *put_member(shapec_writer_ *out, char *at, const shapec_type *type,
                        const unsigned char *item)
{
    const int64_t value = shapec_load_enum_(type, item);
    const size_t index = shapec_index_of_value_(type, value);

    return index < type->count ? out->style.put_text(out, at, shapec_name_at_(type, index))
                               : shapec_write_i64_(start_stray(out, at, type), value);
}

static char *put_flags(shapec_writer_ *out, char *at, const shapec_type *type,
                       const unsigned char *item)
{
    const uint64_t all = shapec_load_unsigned_(item, type->size);
    uint64_t left = all;

    if (!go_deeper(out))
        return at;
    for (uint64_t rest = all; rest; rest &= rest - 1) {
        const shapec_number bit = {.u64 = rest & (0 - rest)};
        const size_t index = shapec_index_of_value_(type, bit.i64);

        if (index < type->count) {
            at = start_part(out, at, '[', left == all);
            at = out->style.put_text(out, at, shapec_name_at_(type, index));
            left ^= bit.u64;
        }
    }
    if (left)
        at = shapec_write_u64_(start_stray(out, start_part(out, at, '[', left == all), type), left);
    return leave(out, at, '[', all == 0);
}

static inline char *put_sized_text(shapec_writer_ *out, char *at, const shapec_limits *limits,
                                   const unsigned char *item)
{
    bool is_broken = false;
    shapec_str text = shapec_text_of_(limits, item, &is_broken);

    if (!text.data) {
        is_broken = text.size > 0;
        text.size = 0;
    } else if (limits->text.is_inline) {
        is_broken |= text.data[text.size] != '\0';
    }
    return out->style.put_text(out, is_broken ? put_invalid(out, at) : at, text);
}

static char *put_other_item(shapec_writer_ *out, char *at, const shapec_type *type,
                            const shapec_limits *limits, const unsigned char *item)
{
    bool is_broken = false;

    if (type->form == SHAPEC_FORM_UNION)
        return put_union(out, at, type, item);
    if (type->form == SHAPEC_FORM_FLAGS)
        return put_flags(out, at, type, item);

    const shapec_str text = shapec_any_text_of_(type, limits, item, &is_broken);

    if (is_broken || !text.data)
        at = put_invalid(out, at);
    return text.data ? out->style.put_text(out, at, text) : write_null(at);
}

static inline char *write_unsigned(char *at, uint64_t value)
{
    if (!SHAPEC_SHORT_CUTS || value >= 10)
        return shapec_write_u64_(at, value);
    *at = (char)('0' + value);
    return at + 1;
}

static inline char *put_item(shapec_writer_ *out, char *at, const shapec_type *type,
                             const shapec_limits *limits, const unsigned char *item)
{
    int64_t value;

    at = shapec_make_room_(out, at);
    switch (type->form) {
    case SHAPEC_FORM_UNSIGNED:
        return write_unsigned(at, shapec_load_unsigned_(item, type->size));
    case SHAPEC_FORM_SIGNED:
    case SHAPEC_FORM_DIM:
        value = shapec_load_signed_(item, type->size);
        if (value == SHAPEC_DIM_UNKNOWN && type->form == SHAPEC_FORM_DIM)
            return out->style.put_text(out, at, SHAPEC_STR("unknown"));
        return !SHAPEC_SHORT_CUTS || value < 0 ? shapec_write_i64_(at, value)
                                               : write_unsigned(at, (uint64_t)value);
    case SHAPEC_FORM_FLOAT:
        return out->style.write_float(at, shapec_load_unsigned_(item, type->size),
                                      type->size == sizeof(float));
    case SHAPEC_FORM_BOOL:
        return *item ? shapec_write_word_(at, SHAPEC_STR("true"))
                     : shapec_write_word_(at, SHAPEC_STR("false"));
    case SHAPEC_FORM_ENUM:
        return put_member(out, at, type, item);
    case SHAPEC_FORM_STRING:
    case SHAPEC_FORM_BYTES:
        return put_sized_text(out, at, limits, item);
    case SHAPEC_FORM_STRUCT:
        return put_struct(out, at, type, item);
    case SHAPEC_FORM_CSTRING:
    case SHAPEC_FORM_UNION:
    case SHAPEC_FORM_FLAGS:
        return out->walk->put_item(out, at, type, limits, item);
    default:
        return write_null(at);
    }
}

/* `before` is the key of the entry before, or has no data. It becomes this one's. */
static char *put_map_key(shapec_writer_ *out, char *at, const unsigned char *entry,
                         shapec_str *before)
{
    shapec_str key;

    SHAPEC_LOAD(key, entry);

    const bool is_lost = !key.data && key.size;

    if (!key.data)
        key = SHAPEC_STR("");
    if (is_lost || !shapec_is_utf8_(key.data, key.size) ||
        (before->data && shapec_str_compare(*before, key) >= 0))
        at = put_invalid(out, at);
    *before = key;
    return out->style.put_key(out, at, key);
}

const shapec_walk_ shapec_whole_walk_ = {put_other_item, put_map_key};

static char *put_elements(shapec_writer_ *out, char *at, const shapec_field *field,
                          const unsigned char *owner)
{
    const shapec_limits *limits = shapec_limits_of_(field);
    const size_t stride = shapec_stride_(field);
    const char bracket = field->is_map ? '{' : '[';
    bool is_broken = false;
    const shapec_span_ span = shapec_elements_of_(field, owner, &is_broken);
    const size_t count = span.items ? span.count : 0;
    shapec_str key = {NULL, 0};

    at = is_broken || count != span.count ? put_invalid(out, at) : shapec_make_room_(out, at);
    if (!go_deeper(out))
        return at;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *item = span.items + i * stride;

        at = start_part(out, at, bracket, i == 0);
        if (field->is_map) {
            at = out->walk->put_key(out, at, item, &key);
            item += sizeof key;
        }
        at = put_item(out, at, field->type, limits, item);
    }
    return leave(out, at, bracket, count == 0);
}

static char *put_field(shapec_writer_ *out, char *at, const shapec_field *field,
                       const unsigned char *owner)
{
    const unsigned char *item = owner + field->offset;

    if (field->is_list || field->is_map)
        return put_elements(out, at, field, owner);
    if (field->is_pointer) {
        SHAPEC_LOAD(item, owner + field->offset);
        if (!item)
            return write_null(put_invalid(out, at));
    }
    return put_item(out, at, field->type, shapec_limits_of_(field), item);
}

size_t shapec_write_(const shapec_type *type, const void *v, char *buf, size_t size,
                     const shapec_style_ *style, const shapec_walk_ *walk)
{
    shapec_writer_ out;

    memset(&out, 0, offsetof(shapec_writer_, chunk));
    out.style = *style;
    out.walk = walk;
    out.buf = buf;
    out.size = size;

    char *end = put_item(&out, out.chunk, type, &shapec_no_limits_, v);

    if (style->start_line)
        *end++ = '\n';
    shapec_flush_(&out, end);
    if (out.too_deep)
        out.length = 0;
    if (size)
        buf[shapec_clamp_(out.length, size - 1)] = '\0';
    return out.length;
}
