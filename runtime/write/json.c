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

/* Whether no byte is a control character, a quote, a backslash, DEL or past ASCII. Each of those
 * gets its top bit set; XOR with 2 puts the quote beside the controls. */
static inline bool is_plain_word(uint64_t word)
{
    const uint64_t each = UINT64_MAX / 255;
    const uint64_t tops =
        ((word ^ each * 2) - each * 0x21) | ((word ^ each * '\\') - each) | (word + each) | word;

    return !(tops & each * 0x80);
}

/* Copies as it checks, a word at a time. The last word may overlap the one before. */
SHAPEC_HOT_INLINE bool copy_if_plain(char *to, shapec_str text)
{
    uint32_t halves[2];
    size_t i = 0;

    if (text.size >= 8) {
        for (; i + 8 < text.size && is_plain_word(shapec_word_at_(text.data + i)); i += 8)
            memcpy(to + i, text.data + i, 8);
        memcpy(to + text.size - 8, text.data + text.size - 8, 8);
        return i + 8 >= text.size && is_plain_word(shapec_word_at_(text.data + text.size - 8));
    }
    if (text.size >= 4) {
        SHAPEC_LOAD(halves[0], text.data);
        SHAPEC_LOAD(halves[1], text.data + text.size - 4);
        shapec_copy_ends_(to, text.data, text.size, 4);
        return is_plain_word((uint64_t)halves[0] << 32 | halves[1]);
    }
    for (; i < text.size && shapec_needs_no_escape_(text.data[i]); i++)
        to[i] = text.data[i];
    return i == text.size;
}

SHAPEC_NOINLINE static char *put_any_json_text(shapec_writer_ *out, char *at, shapec_str text)
{
    return shapec_is_utf8_(text.data, text.size)
               ? shapec_put_quoted_(out, at, text, escape_for_json)
               : put_byte_list(out, at, text);
}

static inline char *put_json_text(shapec_writer_ *out, char *at, shapec_str text)
{
    at = shapec_make_room_(out, at);
    if (!SHAPEC_SHORT_CUTS || text.size > SHAPEC_SHORT_TEXT || !copy_if_plain(at + 1, text))
        return put_any_json_text(out, at, text);
    at[0] = at[text.size + 1] = '"';
    return at + text.size + 2;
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
