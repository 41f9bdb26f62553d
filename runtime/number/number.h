/* Numbers to and from text. Only integer arithmetic is used, so the results are exact, and depend
 * on neither the locale nor the rounding mode. A float is its bits; `single` says an f32's. */
#ifndef SHAPEC_NUMBER_H
#define SHAPEC_NUMBER_H

#include "core/private.h"

#define SHAPEC_NUMBER_SIZE 32 /* room for any number as text */

/* ±digits × 10^exponent. The digits have no zero at either end, and may have a point among them. */
typedef struct shapec_decimal_ {
    const char *digits;
    size_t count; /* not counting the point; 0 for zero */
    int64_t exponent;
    bool negative;
} shapec_decimal_;

/* clang-format off */
typedef SHAPEC_ENUM(shapec_reading_) {
    SHAPEC_READ_OK,
    SHAPEC_READ_NOT_A_NUMBER, /* or, for an integer, not a whole one */
    SHAPEC_READ_LEADING_ZERO,
    SHAPEC_READ_TOO_LARGE,
} shapec_reading_;
/* clang-format on */

/* ---- number/number.c: the grammar ------------------------------------------------------------ */

/* `negative` is set even for a number that is too large. */
shapec_reading_ shapec_read_integer_(uint64_t *magnitude, bool *negative, shapec_str text);
shapec_reading_ shapec_read_float_(uint64_t *bits, bool single, shapec_str text);

/* ---- number/float.c: the arithmetic ---------------------------------------------------------- */

/* The nearest float, which may be infinite. */
uint64_t shapec_round_decimal_(const shapec_decimal_ *number, bool single);

/* The float nearest to value × 2^exponent, where `value` has 59 to 63 bits. */
uint64_t shapec_round_binary_(uint64_t value, int exponent, bool single);

/* The same of value × 10^tens, which is not 0, and lies between about 1e-330 and 1e330. */
uint64_t shapec_round_digits_(uint64_t value, int tens, bool single);

uint64_t shapec_integer_to_float_(uint64_t magnitude, bool negative, bool single);

/* `bits` is an f64's. */
shapec_reading_ shapec_float_to_integer_(uint64_t *magnitude, bool *negative, uint64_t bits);

/* The fewest digits that read back as the same float. */
char *shapec_write_float_(char *out, uint64_t bits, bool single);

static inline uint64_t shapec_sign_bit_(bool single)
{
    return UINT64_C(1) << (single ? 31 : 63);
}

static inline uint64_t shapec_infinity_bits_(bool single)
{
    return single ? UINT64_C(0xff) << 23 : UINT64_C(0x7ff) << 52;
}

#endif
