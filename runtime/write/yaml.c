/* YAML's two styles: flow, on one line, and block. They need nothing of libyaml. */
#include "write/writer.h"

enum {
    /* YAML allows an implicit key 1,024 characters, and a byte may take four. */
    LONGEST_IMPLICIT_KEY = 250
};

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

/* Whether a reader of YAML 1.1 would take bare text for null or a boolean. */
static inline bool is_reserved(shapec_str text)
{
    const uint32_t initials = UINT32_C(1) << ('f' - 'a') | UINT32_C(1) << ('n' - 'a') |
                              UINT32_C(1) << ('o' - 'a') | UINT32_C(1) << ('t' - 'a') |
                              UINT32_C(1) << ('y' - 'a');
    const int initial = text.data[0] | 0x20;

    if (text.size == 1)
        return initial == 'y' || initial == 'n';
    if (SHAPEC_SHORT_CUTS &&
        (text.size > sizeof "false" - 1 || !(initials >> ((unsigned)(initial - 1) & 31) & 1)))
        return false;
    return shapec_truth_of_(text) >= 0 || shapec_is_word_(text, "null");
}

static char *put_base64(shapec_writer_ *out, char *at, shapec_str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = (const uint8_t *)text.data;

    at = shapec_write_word_(at, SHAPEC_STR("!!binary \""));
    for (size_t i = 0; i < text.size; i += 3) {
        const size_t left = text.size - i;
        uint32_t bits = 0;

        for (size_t j = 0; j < 3; j++) {
            bits <<= 8;
            if (j < left)
                bits |= bytes[i + j];
        }
        at = shapec_make_room_(out, at);
        for (size_t j = 0; j < 4; j++, bits <<= 6)
            *at++ = (char)(j <= left ? digits[bits >> 18 & 63] : '=');
    }
    *at++ = '"';
    return at;
}

SHAPEC_NOINLINE static char *put_any_text(shapec_writer_ *out, char *at, shapec_str text)
{
    bool bare = text.size && starts_bare(text.data[0]) && !is_reserved(text);

    for (size_t i = 1; bare && i < text.size; i++)
        bare = continues_bare(text.data[i]);
    if (!bare)
        return shapec_is_utf8_(text.data, text.size)
                   ? shapec_put_quoted_(out, at, text, shapec_escape_)
                   : put_base64(out, at, text);
    for (size_t i = 0; i < text.size; i++) {
        at = shapec_make_room_(out, at);
        *at++ = text.data[i];
    }
    return at;
}

/* Most text is a short, bare name, which is copied as it is checked. */
static inline char *put_yaml_text(shapec_writer_ *out, char *at, shapec_str text)
{
    size_t i = 0;

    at = shapec_make_room_(out, at);
    if (!SHAPEC_SHORT_CUTS || text.size - 1 >= SHAPEC_SHORT_TEXT || !starts_bare(text.data[0]) ||
        is_reserved(text))
        return put_any_text(out, at, text);
    do {
        at[i] = text.data[i];
    } while (++i < text.size && continues_bare(text.data[i]));
    return i == text.size ? at + i : put_any_text(out, at, text);
}

static inline char *put_bare_key(shapec_writer_ *out, char *at, shapec_str key)
{
    if (key.size > LONGEST_IMPLICIT_KEY)
        at = shapec_write_mark_(shapec_make_room_(out, at), '?');
    return put_yaml_text(out, at, key);
}

/* ---- Flow style ------------------------------------------------------------------------------ */

static char *put_flow_key(shapec_writer_ *out, char *at, shapec_str key)
{
    return shapec_write_mark_(put_bare_key(out, at, key), ':');
}

size_t shapec_to_yaml(const shapec_type *type, const void *v, char *buf, size_t size)
{
    static const shapec_style_ flow = {put_yaml_text, put_flow_key, shapec_write_float_, NULL};

    return shapec_write_(type, v, buf, size, &flow, &shapec_whole_walk_);
}

static const shapec_style_ flow_with_no_float = {put_yaml_text, put_flow_key, NULL, NULL};

size_t shapec_to_yaml_no_float_(const shapec_type *type, const void *v, char *buf, size_t size)
{
    return shapec_write_(type, v, buf, size, &flow_with_no_float, &shapec_whole_walk_);
}

size_t shapec_to_flat_yaml_(const shapec_type *type, const void *v, char *buf, size_t size)
{
    return shapec_write_(type, v, buf, size, &flow_with_no_float, NULL);
}

/* ---- Block style ----------------------------------------------------------------------------- */

static char *put_line_break(shapec_writer_ *out, char *at)
{
    *at++ = '\n';
    for (unsigned level = 1; level < out->depth; level++)
        at = shapec_write_mark_(shapec_make_room_(out, at), ' ');
    return shapec_make_room_(out, at);
}

/* A collection starts below its key, but beside its dash. */
static char *start_block_line(shapec_writer_ *out, char *at, char bracket, bool is_first)
{
    if (is_first && out->after_key) {
        at = shapec_flush_(out, at);
        out->length--; /* takes back the space after the colon */
    }
    if (!is_first || out->after_key)
        at = put_line_break(out, at);
    out->after_key = bracket == '{';
    return out->after_key ? at : shapec_write_mark_(at, '-');
}

static char *put_block_key(shapec_writer_ *out, char *at, shapec_str key)
{
    at = put_bare_key(out, at, key);
    return shapec_write_mark_(key.size > LONGEST_IMPLICIT_KEY ? put_line_break(out, at) : at, ':');
}

size_t shapec_to_block_yaml(const shapec_type *type, const void *v, char *buf, size_t size)
{
    static const shapec_style_ block = {put_yaml_text, put_block_key, shapec_write_float_,
                                        start_block_line};

    return shapec_write_(type, v, buf, size, &block, &shapec_whole_walk_);
}
