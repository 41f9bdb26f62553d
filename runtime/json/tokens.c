/* The grammar of JSON's strings, numbers and words, and the wording of its faults. */
#include "json/tokens.h"

static const char not_utf8[] = "JSON must be UTF-8; save the file as that";

const char *shapec_json_stop_(shapec_json_ *json, const char *at, shapec_status status)
{
    json->status = status;
    json->fault = at;
    return NULL;
}

/* The place after `word`, or NULL if that does not stand at `at`. */
static inline const char *after_word(const shapec_json_ *json, const char *at, shapec_str word)
{
    return (size_t)(json->end - at) >= word.size && memcmp(at, word.data, word.size) == 0
               ? at + word.size
               : NULL;
}

static const char *slip_at(const shapec_json_ *json, const char *at)
{
    if (*at == '/' || *at == '#')
        return "JSON has no comments";
    if (*at == '\'' || after_word(json, at, SHAPEC_STR("\xe2\x80\x9c")))
        return "JSON puts text in straight double quotes";
    if (*at == '`')
        return "a Markdown fence is no part of JSON";
    if (after_word(json, at, SHAPEC_STR("\xc2\xa0")))
        return "a no-break space (U+00A0) is not a space to JSON";
    return *at == '\0' || (uint8_t)*at >= 0xfe ? not_utf8 : NULL; /* as UTF-16 starts */
}

const char *shapec_json_expected_(shapec_json_ *json, const char *at, const char *what,
                                  const char *hint)
{
    if (at == json->end)
        return SHAPEC_JSON_REFUSE(json, at, "expected %, but the text ends", SHAPEC_WORDS(what));
    if (slip_at(json, at))
        return SHAPEC_JSON_REFUSE(json, at, slip_at(json, at));
    return SHAPEC_JSON_REFUSE(json, at, "expected %%", SHAPEC_WORDS(what), SHAPEC_WORDS(hint));
}

/* ---- Strings --------------------------------------------------------------------------------- */

/* The UTF-16 unit of a \uXXXX at `at`, or -1 if there is none. */
static int32_t unit_at(const char *at, const char *end)
{
    int32_t unit = 0;

    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 2; i < 6; i++) {
        if (shapec_hex_digit_(at[i]) < 0)
            return -1;
        unit = unit * 16 + shapec_hex_digit_(at[i]);
    }
    return unit;
}

/* Takes an escape, and gives its character; or leaves it, and gives -1. */
static int32_t take_escape(const char **from, const char *end)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *at = *from;
    const int32_t unit = unit_at(at, end);

    for (size_t i = 0; unit < 0 && letters[i]; i++) {
        if (shapec_json_peek_(at + 1, end) == letters[i]) {
            *from += 2;
            return meanings[i];
        }
    }
    if (unit < 0xd800 || unit > 0xdfff) {
        *from += unit < 0 ? 0 : 6;
        return unit;
    }

    const int32_t low = unit_at(at + 6, end);

    if (unit >= 0xdc00 || low < 0xdc00 || low > 0xdfff)
        return -1;
    *from += 12;
    return 0x10000 + (unit - 0xd800) * 0x400 + (low - 0xdc00);
}

const char *shapec_json_string_(shapec_json_ *json, const char *quote, bool *has_escape)
{
    const char *end = json->end;
    const char *at = quote + 1;

    while ((at = shapec_json_plain_end_(at, end)) < end && *at != '"') {
        uint32_t code = (uint8_t)*at;

        if (code == '\\') {
            *has_escape = true;
            if (take_escape(&at, end) >= 0)
                continue;
            return SHAPEC_JSON_REFUSE(
                json, at,
                unit_at(at, end) < 0
                    ? "JSON has no such escape; write \\\\ for a backslash"
                    : "this escape is a lone surrogate, which is half of a character");
        }
        if (code < ' ')
            return SHAPEC_JSON_REFUSE(json, at,
                                      "JSON allows no raw line break or control character in text; "
                                      "write it as an escape, such as \\n, or close the quote");

        const size_t width = shapec_decode_(&code, (const uint8_t *)at, (size_t)(end - at));

        if (width == 0)
            return SHAPEC_JSON_REFUSE(json, at, not_utf8);
        at += width;
    }
    return at < end ? at + 1 : SHAPEC_JSON_REFUSE(json, quote, "a quote is never closed");
}

static char *write_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

size_t shapec_json_unescape_(char *out, shapec_str text)
{
    const char *end = text.data + text.size;
    char *to = out;

    for (const char *at = text.data; at < end;) {
        if (*at == '\\')
            to = write_utf8(to, (uint32_t)take_escape(&at, end));
        else
            *to++ = *at++;
    }
    return (size_t)(to - out);
}

/* ---- Numbers and words ----------------------------------------------------------------------- */

/* NULL if there are none. */
static inline const char *after_digits(const char *start, const char *end)
{
    const char *at = start;

    while (at < end && shapec_is_digit_(*at))
        at++;
    return at > start ? at : NULL;
}

/* NULL if it is no number. */
static const char *after_number(const char *at, const char *end)
{
    at += *at == '-';
    at = shapec_json_peek_(at, end) == '0' ? at + 1 : after_digits(at, end);
    if (at && shapec_json_peek_(at, end) == '.')
        at = after_digits(at + 1, end);
    if (at && (shapec_json_peek_(at, end) | 0x20) == 'e') {
        const char sign = shapec_json_peek_(++at, end);

        at = after_digits(at + (sign == '+' || sign == '-'), end);
    }
    if (!at || at == end)
        return at;
    return shapec_is_digit_(*at) || *at == '.' || (unsigned)((*at | 0x20) - 'a') < 26 ? NULL : at;
}

const char *shapec_json_bare_(shapec_json_ *json, const char *at, shapec_input_ *input)
{
    const char first = shapec_json_peek_(at, json->end);
    const char *after;

    input->kind = first == 'n' ? SHAPEC_INPUT_NULL : SHAPEC_INPUT_TEXT;
    if (shapec_is_digit_(first) || first == '-' || first == '+' || first == '.') {
        after = after_number(at, json->end);
        if (!after)
            after = after_word(json, at, SHAPEC_STR("-Infinity"));
        return after ? after
                     : SHAPEC_JSON_REFUSE(json, at,
                                          "this is no JSON number; it is decimal, with no + or "
                                          "leading zero, and digits on both sides of a point");
    }
    after = first == 't'   ? after_word(json, at, SHAPEC_STR("true"))
            : first == 'f' ? after_word(json, at, SHAPEC_STR("false"))
            : first == 'n' ? after_word(json, at, SHAPEC_STR("null"))
            : first == 'N' ? after_word(json, at, SHAPEC_STR("NaN"))
                           : after_word(json, at, SHAPEC_STR("Infinity"));
    return after ? after
                 : shapec_json_expected_(
                       json, at, "a value",
                       "; text needs double quotes, and true, false and null are in lower case");
}
