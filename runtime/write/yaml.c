/* T_to_yaml: one line in flow style. It needs nothing of libyaml.
 *
 * Text is put together in a small buffer, and copied out as that fills, so only one place has to
 * know how much room the caller gave. Each function takes the place to write at, and returns the
 * next. After make_room, SLACK bytes are free there.
 */
#include "core/layout.h"
#include "number/number.h"

enum {
    CHUNK = SHAPEC_SHORT_CUTS ? 1024 : 32,
    SHORT_TEXT = 64,
    SLACK = SHORT_TEXT + SHAPEC_MAX_DEPTH + 32, /* a scalar, and all the punctuation after it */
    /* YAML allows an implicit key 1,024 characters, and a byte may take four. */
    LONGEST_IMPLICIT_KEY = 250
};

typedef char *float_writer(char *out, uint64_t bits, bool single);

typedef struct writer {
    float_writer *write_float; /* so that a program whose types hold no float links none */
    char *buf;
    size_t size, length;
    unsigned depth;
    bool too_deep;
    char chunk[CHUNK + SLACK];
} writer;

static char *put_field(writer *out, char *at, const shapec_field *field,
                       const unsigned char *owner);

static char *flush(writer *out, const char *at)
{
    const size_t count = (size_t)(at - out->chunk);

    if (out->length < out->size)
        memcpy(out->buf + out->length, out->chunk, shapec_clamp_(count, out->size - out->length));
    out->length += count;
    return out->chunk;
}

static inline char *make_room(writer *out, char *at)
{
    return SHAPEC_LIKELY(at <= out->chunk + CHUNK) ? at : flush(out, at);
}

static inline char *write_word(char *at, shapec_str word)
{
    memcpy(at, word.data, word.size);
    return at + word.size;
}

/* ---- Text ------------------------------------------------------------------------------------ */

/* Text is bare if it starts with a letter or _, and the rest is those, digits, or any of . / - */
static inline bool starts_bare(char c)
{
    return (unsigned)((c | 0x20) - 'a') < 26 || c == '_';
}

static inline bool continues_bare(char c)
{
    return starts_bare(c) || (unsigned)(c - '-') <= '9' - '-';
}

/* Whether YAML would take bare text for null or a boolean. */
static inline bool is_reserved(shapec_str text)
{
    const uint32_t initials = 1U << ('f' - 'a') | 1U << ('n' - 'a') | 1U << ('o' - 'a') |
                              1U << ('t' - 'a') | 1U << ('y' - 'a');

    return text.size <= sizeof "false" - 1 && initials >> (((unsigned)text.data[0] - 1) & 31) & 1 &&
           (shapec_truth_of_(text) >= 0 || shapec_is_word_(text, "null"));
}

static char *put_base64(writer *out, char *at, shapec_str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = (const uint8_t *)text.data;

    at = write_word(at, SHAPEC_STR("!!binary \""));
    for (size_t i = 0; i < text.size; i += 3) {
        const size_t left = text.size - i;
        const uint32_t bits = (uint32_t)bytes[i] << 16 |
                              (left > 1 ? (uint32_t)bytes[i + 1] << 8 : 0) |
                              (left > 2 ? bytes[i + 2] : 0);

        at = make_room(out, at);
        *at++ = digits[bits >> 18];
        *at++ = digits[bits >> 12 & 63];
        *at++ = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        *at++ = (char)(left > 2 ? digits[bits & 63] : '=');
    }
    *at++ = '"';
    return at;
}

SHAPEC_NOINLINE static char *put_any_text(writer *out, char *at, shapec_str text)
{
    bool bare = text.size && starts_bare(text.data[0]) && !is_reserved(text);

    for (size_t i = 1; bare && i < text.size; i++)
        bare = continues_bare(text.data[i]);
    if (!bare && !shapec_is_utf8_(text.data, text.size))
        return put_base64(out, at, text);
    if (!bare)
        *at++ = '"';
    for (size_t i = 0; i < text.size;) {
        const char c = text.data[i];

        at = make_room(out, at);
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
            *at++ = c;
            i++;
        } else {
            shapec_str rest = {text.data + i, text.size - i};

            at = shapec_escape_(at, &rest);
            i = text.size - rest.size;
        }
    }
    if (!bare)
        *at++ = '"';
    return at;
}

/* Most text is a short, bare name, which is copied as it is checked. */
static inline char *put_text(writer *out, char *at, shapec_str text)
{
    size_t i = 0;

    at = make_room(out, at);
    if (text.size - 1 >= SHORT_TEXT || !starts_bare(text.data[0]) || is_reserved(text))
        return put_any_text(out, at, text);
    do {
        at[i] = text.data[i];
    } while (++i < text.size && continues_bare(text.data[i]));
    return i == text.size ? at + i : put_any_text(out, at, text);
}

static inline char *put_key(writer *out, char *at, shapec_str key)
{
    if (key.size > LONGEST_IMPLICIT_KEY)
        at = write_word(make_room(out, at), SHAPEC_STR("? "));
    return write_word(put_text(out, at, key), SHAPEC_STR(": "));
}

static shapec_str name_of(const shapec_field *field)
{
    return (shapec_str){field->name, field->name_size};
}

/* ---- Values ---------------------------------------------------------------------------------- */

/* Once the value is too deep nothing more is entered, so a cycle that branches ends at once. */
static bool go_deeper(writer *out)
{
    out->too_deep |= out->depth == SHAPEC_MAX_DEPTH;
    out->depth += !out->too_deep;
    return !out->too_deep;
}

static char *leave(writer *out, char *at, char bracket)
{
    out->depth--;
    *at = bracket;
    return at + 1;
}

static char *put_union(writer *out, char *at, const shapec_type *type, const unsigned char *v)
{
    const shapec_field *variant = shapec_variant_of_(type, v);

    if (!go_deeper(out))
        return at;
    if (!variant || variant->type->form == SHAPEC_FORM_VOID) {
        out->depth--;
        return variant ? put_text(out, at, name_of(variant)) : write_word(at, SHAPEC_STR("null"));
    }
    *at++ = '{';
    return leave(out, put_field(out, put_key(out, at, name_of(variant)), variant, v), '}');
}

static char *put_struct(writer *out, char *at, const shapec_type *type, const unsigned char *v)
{
    bool first = true;

    if (type->is_transparent)
        return put_field(out, at, &type->fields[0], v);
    if (!go_deeper(out))
        return at;
    *at++ = '{';
    for (size_t i = 0; i < type->count; i++) {
        const shapec_field *field = &type->fields[i];

        if (shapec_is_written_(field, v)) {
            if (!first)
                at = write_word(at, SHAPEC_STR(", "));
            at = put_field(out, put_key(out, at, name_of(field)), field, v);
            first = false;
        }
    }
    return leave(out, at, '}');
}

/* A number that is no member is written as it is, and so refused on loading. */
static char *put_member(writer *out, char *at, const shapec_type *type, const unsigned char *item)
{
    const int64_t value = shapec_load_enum_(type, item);
    const size_t index = shapec_index_of_value_(type, value);

    return index < type->count ? put_text(out, at, shapec_name_at_(type, index))
                               : shapec_write_i64_(at, value);
}

/* Bits that are no flag are written as a number, in the same way. */
static char *put_flags(writer *out, char *at, const shapec_type *type, const unsigned char *item)
{
    uint64_t left = shapec_load_unsigned_(item, type->size);

    if (!go_deeper(out))
        return at;
    *at++ = '[';
    for (uint64_t rest = left; rest; rest &= rest - 1) {
        const uint64_t bit = rest & (0 - rest);
        const size_t index = shapec_index_of_value_(type, (int64_t)bit);

        if (index < type->count) {
            left ^= bit;
            at = put_text(out, at, shapec_name_at_(type, index));
            at = left ? write_word(at, SHAPEC_STR(", ")) : at;
        }
    }
    return leave(out, left ? shapec_write_u64_(make_room(out, at), left) : at, ']');
}

static inline char *write_unsigned(char *at, uint64_t value)
{
    if (value >= 10)
        return shapec_write_u64_(at, value);
    *at = (char)('0' + value);
    return at + 1;
}

static inline char *put_item(writer *out, char *at, const shapec_type *type,
                             const shapec_limits *limits, const unsigned char *item)
{
    int64_t value;
    shapec_str text;

    at = make_room(out, at);
    switch (type->form) {
    case SHAPEC_FORM_UNSIGNED:
        return write_unsigned(at, shapec_load_unsigned_(item, type->size));
    case SHAPEC_FORM_SIGNED:
    case SHAPEC_FORM_DIM:
        value = shapec_load_signed_(item, type->size);
        if (value == SHAPEC_DIM_UNKNOWN && type->form == SHAPEC_FORM_DIM)
            return write_word(at, SHAPEC_STR("unknown"));
        return value < 0 ? shapec_write_i64_(at, value) : write_unsigned(at, (uint64_t)value);
    case SHAPEC_FORM_FLOAT:
        return out->write_float(at, shapec_load_unsigned_(item, type->size),
                                type->size == sizeof(float));
    case SHAPEC_FORM_BOOL:
        return *item ? write_word(at, SHAPEC_STR("true")) : write_word(at, SHAPEC_STR("false"));
    case SHAPEC_FORM_ENUM:
        return put_member(out, at, type, item);
    case SHAPEC_FORM_STRING:
    case SHAPEC_FORM_BYTES:
        return put_text(out, at, shapec_text_of_(limits, item, &(bool){false}));
    case SHAPEC_FORM_CSTRING:
        text = shapec_any_text_of_(type, limits, item, &(bool){false});
        return text.data ? put_text(out, at, text) : write_word(at, SHAPEC_STR("null"));
    case SHAPEC_FORM_FLAGS:
        return put_flags(out, at, type, item);
    case SHAPEC_FORM_STRUCT:
        return put_struct(out, at, type, item);
    case SHAPEC_FORM_UNION:
        return put_union(out, at, type, item);
    default:
        return write_word(at, SHAPEC_STR("null"));
    }
}

static char *put_elements(writer *out, char *at, const shapec_field *field,
                          const unsigned char *owner)
{
    const shapec_limits *limits = shapec_limits_of_(field);
    const shapec_span_ span = shapec_elements_of_(field, owner, &(bool){false});
    const size_t stride = shapec_stride_(field);

    at = make_room(out, at);
    if (!go_deeper(out))
        return at;
    *at++ = field->is_map ? '{' : '[';
    for (size_t i = 0; i < span.count; i++) {
        const unsigned char *item = span.items + i * stride;

        if (i)
            at = write_word(at, SHAPEC_STR(", "));
        if (field->is_map) {
            at = put_key(out, at, shapec_text_of_(&shapec_no_limits_, item, &(bool){false}));
            item += sizeof(shapec_str);
        }
        at = put_item(out, at, field->type, limits, item);
    }
    return leave(out, at, field->is_map ? '}' : ']');
}

static char *put_field(writer *out, char *at, const shapec_field *field, const unsigned char *owner)
{
    const unsigned char *item = owner + field->offset;
    const shapec_type *type = field->type;

    if (field->is_list || field->is_map)
        return put_elements(out, at, field, owner);
    if (field->is_pointer) {
        SHAPEC_LOAD(item, owner + field->offset);
        if (!item)
            return write_word(make_room(out, at), SHAPEC_STR("null"));
    }
    return put_item(out, at, type, shapec_limits_of_(field), item);
}

static size_t to_yaml(const shapec_type *type, const void *v, char *buf, size_t size,
                      float_writer *write_float)
{
    writer out;

    out.write_float = write_float;
    out.buf = buf;
    out.size = size;
    out.length = 0;
    out.depth = 0;
    out.too_deep = false;
    flush(&out, put_field(&out, out.chunk, &(const shapec_field){.type = type}, v));
    if (out.too_deep)
        out.length = 0;
    if (size)
        buf[shapec_clamp_(out.length, size - 1)] = '\0';
    return out.length;
}

size_t shapec_to_yaml(const shapec_type *type, const void *v, char *buf, size_t size)
{
    return to_yaml(type, v, buf, size, shapec_write_float_);
}

static char *write_no_float(char *out, uint64_t bits, bool single)
{
    (void)bits;
    (void)single;
    return write_word(out, SHAPEC_STR("null"));
}

size_t shapec_to_yaml_no_float_(const shapec_type *type, const void *v, char *buf, size_t size)
{
    return to_yaml(type, v, buf, size, write_no_float);
}
