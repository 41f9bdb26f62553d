/* JSON's tokens. Each function takes the place where one starts, and returns the place after it,
 * or NULL if it has recorded a fault of the text. */
#ifndef SHAPEC_JSON_TOKENS_H
#define SHAPEC_JSON_TOKENS_H

#include "bind/binder.h"

typedef struct shapec_json_ {
    const char *end;
    shapec_error *err;
    shapec_status status; /* of the text */
    const char *fault;    /* where it lies */
} shapec_json_;

/* ---- json/tokens.c --------------------------------------------------------------------------- */

SHAPEC_COLD const char *shapec_json_stop_(shapec_json_ *json, const char *at, shapec_status status);
#define SHAPEC_JSON_REFUSE(json, at, ...) \
    shapec_json_stop_(json, at, SHAPEC_WORDED((json)->err, SHAPEC_SYNTAX, __VA_ARGS__))

/* Says what should stand at `at`, unless what does is a well-known slip. */
SHAPEC_COLD const char *shapec_json_expected_(shapec_json_ *json, const char *at, const char *what,
                                              const char *hint);

/* Notes whether the string has an escape. */
const char *shapec_json_string_(shapec_json_ *json, const char *quote, bool *has_escape);

/* Decodes what stands between the quotes of a sound string. It never grows. Returns its size. */
size_t shapec_json_unescape_(char *out, shapec_str text);

/* A number or a word. Sets the input's kind. */
const char *shapec_json_bare_(shapec_json_ *json, const char *at, shapec_input_ *input);

/* ---- What nearly every token goes through ---------------------------------------------------- */

/* The character at `at`, or NUL at the end. */
static inline char shapec_json_peek_(const char *at, const char *end)
{
    return (char)(at < end ? *at : '\0');
}

#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS && defined(__BYTE_ORDER__) && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define SHAPEC_JSON_BY_WORDS_ 1
#define SHAPEC_EACH_BYTE_(byte) (UINT64_MAX / 255 * (byte))
#else
#define SHAPEC_JSON_BY_WORDS_ 0
#endif

/* Moves past white space, and gives the character there, or NUL at the end. */
SHAPEC_HOT_INLINE char shapec_json_next_(const char **from, const char *end)
{
    const char *at = *from;
    char c = shapec_json_peek_(at, end);

    if (SHAPEC_SHORT_CUTS && c == ' ')
        c = shapec_json_peek_(++at, end);
    while (SHAPEC_UNLIKELY((uint8_t)c <= ' ') &&
           (c == '\n' || c == ' ' || c == '\r' || c == '\t')) {
        at++;
#if SHAPEC_JSON_BY_WORDS_
        for (uint64_t others = 0; !others && end - at >= 8;) {
            others = shapec_word_at_(at) ^ SHAPEC_EACH_BYTE_(' ');
            at += others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
        }
#endif
        c = shapec_json_peek_(at, end);
    }
    *from = at;
    return c;
}

/* The first quote, backslash, control character or byte that is not ASCII; or `end`. */
SHAPEC_HOT_INLINE const char *shapec_json_plain_end_(const char *at, const char *end)
{
#if SHAPEC_JSON_BY_WORDS_
    /* That byte is the first to get its top bit set. XOR with 2 puts the quote beside the controls.
     */
    for (; end - at >= 8; at += 8) {
        const uint64_t word = shapec_word_at_(at);
        const uint64_t tops = (((word ^ SHAPEC_EACH_BYTE_(2)) - SHAPEC_EACH_BYTE_(0x21)) |
                               ((word ^ SHAPEC_EACH_BYTE_('\\')) - SHAPEC_EACH_BYTE_(1)) | word) &
                              SHAPEC_EACH_BYTE_(0x80);

        if (tops)
            return at + (unsigned)__builtin_ctzll(tops) / 8;
    }
#endif
    while (at < end && (uint8_t)*at >= ' ' && (uint8_t)*at < 0x80 && *at != '"' && *at != '\\')
        at++;
    return at;
}

#endif
