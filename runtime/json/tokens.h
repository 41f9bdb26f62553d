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
    bool has_escape;      /* the latest string has one; its reader clears this */
} shapec_json_;

/* ---- json/tokens.c --------------------------------------------------------------------------- */

SHAPEC_COLD const char *shapec_json_stop_(shapec_json_ *json, const char *at, shapec_status status);
#define SHAPEC_JSON_REFUSE(json, at, ...) \
    shapec_json_stop_(json, at, SHAPEC_WORDED((json)->err, SHAPEC_SYNTAX, __VA_ARGS__))

/* Says what should stand at `at`, unless what does is a well-known slip. */
SHAPEC_COLD const char *shapec_json_expected_(shapec_json_ *json, const char *at, const char *what,
                                              const char *hint);

/* The rest, from `at` on, of the string that opens at `quote`. */
const char *shapec_json_string_rest_(shapec_json_ *json, const char *quote, const char *at);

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

SHAPEC_HOT_INLINE const char *shapec_json_space_(const char *at, const char *end)
{
    while (at < end && (uint8_t)*at <= ' ' &&
           (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    return at;
}

SHAPEC_HOT_INLINE const char *shapec_json_string_(shapec_json_ *json, const char *quote)
{
    const char *at = quote + 1;

#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS && defined(__BYTE_ORDER__) && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    /* Eight bytes at once. The first that is a quote, a backslash, a control character or not
     * ASCII is the first to get its top bit set. */
    for (const uint64_t each = UINT64_MAX / 255; json->end - at >= 8; at += 8) {
        const uint64_t word = shapec_word_at_(at);
        const uint64_t tops = ((word ^ each * '"') - each) | ((word ^ each * '\\') - each) |
                              (word - each * ' ') | word;

        if (tops & each * 0x80) {
            at += (unsigned)__builtin_ctzll(tops & each * 0x80) / 8;
            if (SHAPEC_LIKELY(*at == '"'))
                return at + 1;
            break;
        }
    }
#endif
    return shapec_json_string_rest_(json, quote, at);
}

#endif
