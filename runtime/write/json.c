/* The style of T_to_json: strict JSON on one line. */
#include "write/writer.h"

/* It escapes what YAML must, so that both readers take it. But JSON has no \x. */
static char *escape_for_json(char *at, shapec_str *text)
{
    char *end = shapec_escape_(at, text);

    if (at[0] != '\\' || at[1] != 'x')
        return end;
    end[0] = at[2];
    end[1] = at[3];
    shapec_write_word_(at + 1, SHAPEC_STR("u00"));
    return end + 2;
}

static char *put_byte_list(shapec_writer_ *out, char *at, shapec_str bytes)
{
    *at++ = '[';
    for (size_t i = 0; i < bytes.size; i++) {
        if (i)
            at = shapec_write_mark_(at, ',');
        at = shapec_write_u64_(shapec_make_room_(out, at), (uint8_t)bytes.data[i]);
    }
    *at++ = ']';
    return at;
}

static inline char *put_json_text(shapec_writer_ *out, char *at, shapec_str text)
{
    at = shapec_make_room_(out, at);

    /* Most text is short and needs no escape, so it is copied as it is checked. */
    if (SHAPEC_SHORT_CUTS && text.size <= SHAPEC_SHORT_TEXT) {
        size_t i = 0;

        for (; i < text.size && shapec_needs_no_escape_(text.data[i]); i++)
            at[i + 1] = text.data[i];
        if (i == text.size) {
            at[0] = at[i + 1] = '"';
            return at + i + 2;
        }
    }
    return shapec_is_utf8_(text.data, text.size)
               ? shapec_put_quoted_(out, at, text, escape_for_json)
               : put_byte_list(out, at, text);
}

static char *put_json_key(shapec_writer_ *out, char *at, shapec_str key)
{
    return shapec_write_mark_(put_json_text(out, at, key), ':');
}

static char *write_json_float(char *at, uint64_t bits, bool single)
{
    const uint64_t magnitude = bits & ~shapec_sign_bit_(single);

    if (magnitude < shapec_infinity_bits_(single))
        return shapec_write_float_(at, bits, single);
    if (magnitude > shapec_infinity_bits_(single))
        return shapec_write_word_(at, SHAPEC_STR("\"NaN\""));
    return magnitude == bits ? shapec_write_word_(at, SHAPEC_STR("\"Infinity\""))
                             : shapec_write_word_(at, SHAPEC_STR("\"-Infinity\""));
}

size_t shapec_to_json(const shapec_type *type, const void *v, char *buf, size_t size)
{
    static const shapec_style_ json = {put_json_text, put_json_key, write_json_float, NULL};

    return shapec_write_(type, v, buf, size, &json, &shapec_whole_walk_);
}
