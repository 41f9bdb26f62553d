/* Reads the scalars that most of a text is made of straight into the binder's short cuts. */
#ifndef SHAPEC_JSON_QUICK_H
#define SHAPEC_JSON_QUICK_H

#include "bind/quick.h"
#include "json/tokens.h"

/* Appends the digits at `at` to `value`, which may wrap. */
SHAPEC_HOT_INLINE const char *shapec_json_digits_(const char *at, const char *end, uint64_t *value)
{
    uint64_t sum = *value;

    for (unsigned digit; at < end && (digit = (uint8_t)*at - (unsigned)'0') < 10; at++)
        sum = sum * 10 + digit;
    *value = sum;
    return at;
}

SHAPEC_HOT_INLINE bool shapec_json_ends_number_(char c)
{
    return c == ',' || c == ']' || c == '}' || (uint8_t)c <= ' ';
}

/* The rest of a number whose whole part, of `count` digits, ends at `at`. */
SHAPEC_NOINLINE static const char *shapec_json_quick_float_(shapec_binder *binder, const char *at,
                                                            const char *end, bool negative,
                                                            uint64_t digits, ptrdiff_t count)
{
    ptrdiff_t tens = 0;

    if (*at == '.') {
        const char *fraction = at + 1;

        at = shapec_json_digits_(fraction, end, &digits);
        tens = fraction - at;
        if (tens == 0 || count - tens > 19)
            return NULL;
    }
    if (end - at > 2 && (*at | 0x20) == 'e') {
        const char sign = at[1];
        const char *first = at + 1 + (sign == '-' || sign == '+');
        uint64_t power = 0;

        at = shapec_json_digits_(first, end, &power);
        if (at == first || at - first > 2)
            return NULL;
        tens += sign == '-' ? -(ptrdiff_t)power : (ptrdiff_t)power;
    }
    return shapec_json_ends_number_(shapec_json_peek_(at, end)) &&
                   shapec_quick_decimal_(binder, negative, digits, (int)tens)
               ? at
               : NULL;
}

SHAPEC_HOT_INLINE const char *shapec_json_quick_number_(shapec_binder *binder, const char *at,
                                                        const char *end)
{
    const bool negative = *at == '-';
    const char *first = at + negative;
    uint64_t digits = 0;

    at = shapec_json_digits_(first, end, &digits);

    const ptrdiff_t count = at - first;

    if (at == end || count == 0 || count > 18 || (count > 1 && *first == '0'))
        return NULL;
    if (shapec_json_ends_number_(*at) &&
        shapec_quick_integer_(binder, negative ? -(int64_t)digits : (int64_t)digits))
        return at;
    return shapec_json_quick_float_(binder, at, end, negative, digits,
                                    count != 1 || digits ? count : 0);
}

/* The place after the scalar that starts with `first`, or NULL if it is not bound. */
SHAPEC_HOT_INLINE const char *shapec_json_quick_(shapec_binder *binder, char first, const char *at,
                                                 const char *end)
{
    if (first == '"') {
        const char *quote = shapec_json_plain_end_(at + 1, end);
        const shapec_str text = {at + 1, (size_t)(quote - at) - 1};

        return shapec_json_peek_(quote, end) == '"' && shapec_quick_text_(binder, text, true)
                   ? quote + 1
                   : NULL;
    }
    if (shapec_is_digit_(first) || first == '-')
        return shapec_json_quick_number_(binder, at, end);
    if (end - at > 4 && (memcmp(at, "true", 4) == 0 || memcmp(at, "false", 5) == 0))
        return shapec_quick_bool_(binder, first == 't') ? at + (first == 't' ? 4 : 5) : NULL;
    return NULL;
}

#endif
