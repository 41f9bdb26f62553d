/* Converts between binary floats and decimals. Both directions come down to one exact operation,
 * floor(n × 2^twos × 5^fives), so there is no table of approximate powers. */
#include "number/number.h"

enum {
    MAX_DIGITS = 774, /* no halfway point between two doubles has more than 768 */
    MAX_LIMBS = 86,   /* holds such digits, scaled */
    FIVES_PER_LIMB = 13
};

/* Its top limb is not 0. */
typedef struct big {
    size_t count;
    uint32_t limbs[MAX_LIMBS];
} big;

/* clang-format off */
static const uint64_t powers_of_5[] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
    1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625,
    19073486328125, 95367431640625, 476837158203125, 2384185791015625, 11920928955078125,
    59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125,
};
/* clang-format on */

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int bit_length(uint64_t value)
{
#if SHAPEC_BUILTINS
    return value ? 64 - __builtin_clzll(value) : 0;
#else
    int length = 0;

    for (; value; value >>= 1)
        length++;
    return length;
#endif
}

/* floor(value / 2^22). Logarithms below are in fixed point, with that many places. */
static int whole_part(int64_t value)
{
    const int64_t bias = 8192;

    return (int)((value + (bias << 22)) / (1 << 22) - bias);
}

static void multiply_add(big *n, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;

    for (size_t i = 0; i < n->count; i++, carry >>= 32) {
        carry += (uint64_t)n->limbs[i] * factor;
        n->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        n->limbs[n->count++] = (uint32_t)carry;
}

/* Whether there was a remainder. */
static bool divide(big *n, uint32_t divisor)
{
    uint64_t rest = 0;

    for (size_t i = n->count; i--;) {
        uint64_t part = rest << 32 | n->limbs[i];

        rest = shapec_divide_(&part, divisor);
        n->limbs[i] = (uint32_t)part;
    }
    if (n->count && n->limbs[n->count - 1] == 0)
        n->count--;
    return rest != 0;
}

static uint64_t limb(const big *n, size_t i)
{
    return i < n->count ? n->limbs[i] : 0;
}

/* floor(n × 2^twos × 5^fives), which must fit, made odd if it is not exact. That last bit is all
 * that rounding needs to know of what was dropped. */
static uint64_t scale(big *n, int twos, int fives)
{
    const size_t low = twos < 0 ? (size_t)-twos / 32 : 0;
    const unsigned shift = twos < 0 ? (unsigned)-twos % 32 : 0;
    bool inexact = false;

    for (int left = fives; left > 0; left -= FIVES_PER_LIMB)
        multiply_add(n, (uint32_t)powers_of_5[least(left, FIVES_PER_LIMB)], 0);
    for (int left = twos; left > 0; left -= 31)
        multiply_add(n, UINT32_C(1) << least(left, 31), 0);
    for (int left = -fives; left > 0; left -= FIVES_PER_LIMB)
        inexact |= divide(n, (uint32_t)powers_of_5[least(left, FIVES_PER_LIMB)]);
    for (size_t i = 0; i < low; i++)
        inexact |= limb(n, i) != 0;
    inexact |= (limb(n, low) & ((UINT64_C(1) << shift) - 1)) != 0;
    return (limb(n, low + 2) << 32 | limb(n, low + 1)) << (32 - shift) | limb(n, low) >> shift |
           inexact;
}

SHAPEC_NOINLINE static uint64_t scale_slowly(uint64_t value, int twos, int fives)
{
    big n = {value >> 32 ? 2 : 1, {(uint32_t)value, (uint32_t)(value >> 32)}};

    return scale(&n, twos, fives);
}

static inline uint64_t scale_u64(uint64_t value, int twos, int fives)
{
#if SHAPEC_BUILTINS && defined(__SIZEOF_INT128__)
    __extension__ typedef unsigned __int128 wide;
    const int most_fives = (int)SHAPEC_COUNT_(powers_of_5) - 1;

    /* Floats of everyday size need one multiplication, or one division. */
    if (fives >= 0 && fives <= most_fives && twos < 0 && twos > -64) {
        const wide product = (wide)value * powers_of_5[fives];

        return (uint64_t)(product >> -twos) | ((uint64_t)product << (64 + twos) != 0);
    }
    if (fives <= 0 && -fives <= most_fives && twos >= 0 && twos < 128) {
        const wide dividend = (wide)value << twos;
        const uint64_t quotient = (uint64_t)(dividend / powers_of_5[-fives]);

        return quotient | (quotient * powers_of_5[-fives] != (uint64_t)dividend);
    }
#endif
    return scale_slowly(value, twos, fives);
}

/* ---- Decimal to binary ----------------------------------------------------------------------- */

static int fraction_bits(bool single)
{
    return single ? 23 : 52;
}

/* Of the last place of the smallest float. */
static int least_exponent(bool single)
{
    return single ? -149 : -1074;
}

uint64_t shapec_round_binary_(uint64_t value, int exponent, bool single)
{
    int dropped = bit_length(value) - fraction_bits(single) - 1;

    if (exponent + dropped < least_exponent(single))
        dropped = least_exponent(single) - exponent;
    if (dropped > 63 || dropped < 1)
        return 0;

    const uint64_t half = UINT64_C(1) << (dropped - 1);
    const uint64_t significand = (value + half - 1 + (value >> dropped & 1)) >> dropped;
    /* The significand's leading bit, or a carry out of it, adds to the exponent's field. */
    const uint64_t field = (uint64_t)(exponent + dropped - least_exponent(single));
    const uint64_t bits = (field << fraction_bits(single)) + significand;

    return bits < shapec_infinity_bits_(single) ? bits : shapec_infinity_bits_(single);
}

/* Takes up to 19 digits, and steps over a point. */
static uint64_t take_digits(const char **digits, int count)
{
    const char *digit = *digits;
    uint64_t value = 0;

    for (; count > 0; digit++) {
        if (*digit != '.') {
            value = value * 10 + (uint64_t)(*digit - '0');
            count--;
        }
    }
    *digits = digit;
    return value;
}

/* The power of two that leaves about 61 bits of a number that has `length` bits, × 10^tens. */
static int binary_exponent(int length, int tens)
{
    return length + whole_part(tens * INT64_C(13933176)) - 61; /* log2(10) */
}

SHAPEC_NOINLINE static uint64_t round_many_digits(const shapec_decimal_ *number, int magnitude,
                                                  bool single)
{
    const int count = (int)shapec_clamp_(number->count, MAX_DIGITS);
    const int tens = magnitude - count;
    const char *digits = number->digits;
    big n = {0, {0}};

    for (int left = count; left > 0; left -= 9) {
        const int group = least(left, 9);

        multiply_add(&n, (uint32_t)powers_of_5[group] << group,
                     (uint32_t)take_digits(&digits, group));
    }

    const int length = (int)n.count * 32 - 32 + bit_length(limb(&n, n.count - 1));
    const int exponent = binary_exponent(length, tens);
    const bool cut = number->count > MAX_DIGITS;

    return shapec_round_binary_(scale(&n, tens - exponent, tens) | cut, exponent, single);
}

uint64_t shapec_round_digits_(uint64_t value, int tens, bool single)
{
    const int exponent = binary_exponent(bit_length(value), tens);

    return shapec_round_binary_(scale_u64(value, tens - exponent, tens), exponent, single);
}

uint64_t shapec_round_decimal_(const shapec_decimal_ *number, bool single)
{
    const uint64_t sign = number->negative ? shapec_sign_bit_(single) : 0;
    const int64_t magnitude = (int64_t)number->count + number->exponent;
    const char *digits = number->digits;

    if (number->count == 0 || magnitude < -330)
        return sign;
    if (magnitude > 310)
        return sign | shapec_infinity_bits_(single);
    if (number->count > 19)
        return sign | round_many_digits(number, (int)magnitude, single);
    return sign | shapec_round_digits_(take_digits(&digits, (int)number->count),
                                       (int)number->exponent, single);
}

/* ---- Integers. A cast would cost 5 KB on a processor that has no floating point -------------- */

uint64_t shapec_integer_to_float_(uint64_t magnitude, bool negative, bool single)
{
    const uint64_t sign = negative ? shapec_sign_bit_(single) : 0;
    const int exponent = bit_length(magnitude) - 62;

    if (magnitude == 0)
        return sign;
    if (exponent <= 0)
        return sign | shapec_round_binary_(magnitude << -exponent, exponent, single);
    return sign | shapec_round_binary_(magnitude >> 2 | (magnitude % 4 != 0), 2, single);
}

shapec_reading_ shapec_float_to_integer_(uint64_t *magnitude, bool *negative, uint64_t bits)
{
    const uint64_t top = shapec_sign_bit_(false);
    const uint64_t size = bits & ~top;
    const uint64_t significand = top | size << (63 - fraction_bits(false));
    const int power = (int)(size >> fraction_bits(false)) - 1023;

    *magnitude = 0;
    *negative = bits > top;
    if (size == 0)
        return SHAPEC_READ_OK;
    if (power < 0 || size >= shapec_infinity_bits_(false))
        return SHAPEC_READ_NOT_A_NUMBER;
    if (power > 63)
        return SHAPEC_READ_TOO_LARGE;
    *magnitude = significand >> (63 - power);
    return significand << power == top * (*magnitude & 1) ? SHAPEC_READ_OK
                                                          : SHAPEC_READ_NOT_A_NUMBER;
}

/* ---- Binary to decimal ----------------------------------------------------------------------- */

/* The shortest decimal that rounds to significand × 2^exponent, by Giulietti's Schubfach method: a
 * power of ten is chosen so that the interval which rounds to the float holds at least one of its
 * multiples, and at most one multiple of the next. The arithmetic is in quarters. */
static uint64_t shortest(int *tens, uint64_t significand, int exponent, bool narrow_below)
{
    /* log10(2) and log10(4/3) */
    const int k = whole_part(exponent * INT64_C(1262611) - (narrow_below ? 524031 : 0));
    const uint64_t odd = significand & 1;
    const uint64_t low = scale_u64(significand * 4 - 2 + narrow_below, exponent - k, -k) + odd;
    const uint64_t high = scale_u64(significand * 4 + 2, exponent - k, -k) - odd;
    const uint64_t value = scale_u64(significand * 4, exponent - k, -k);
    const uint64_t fine = value / 4;
    uint64_t coarse = fine;

    (void)shapec_divide_(&coarse, 10);
    *tens = k + 1;
    if (coarse && low <= coarse * 40)
        return coarse;
    if (coarse && coarse * 40 + 40 <= high)
        return coarse + 1;
    *tens = k;
    if (low > fine * 4)
        return fine + 1;
    if (fine * 4 + 4 > high)
        return fine;
    return fine + (value % 4 + fine % 2 > 2);
}

static inline void drop_zeros(uint64_t *digits, int *tens, uint32_t power, int zeros)
{
    for (uint64_t less = *digits; shapec_divide_(&less, power) == 0;) {
        *digits = less;
        *tens += zeros;
    }
}

static char *write_zeros(char *out, int count)
{
    while (count-- > 0)
        *out++ = '0';
    return out;
}

/* There is always a point, and a sign in the exponent, as YAML 1.1 wants of a float. */
static char *write_decimal(char *out, uint64_t digits, int tens)
{
    /* The digits start one place on, so that those before the point can move back. */
    char *end = shapec_write_u64_(out + 1, digits);
    const int count = (int)(end - out - 1);
    const int power = count + tens - 1;
    const bool scientific = power < -4 || power > 15;
    const int whole = scientific ? 1 : power + 1;

    if (whole <= 0) {
        end = write_zeros(out + 2, -whole);
        memcpy(out, (const char[]){'0', '.'}, 2);
        return shapec_write_u64_(end, digits);
    }
    if (count <= whole)
        end = write_zeros(end, whole - count + 1);
    for (int i = 0; i < whole; i++)
        out[i] = out[i + 1];
    out[whole] = '.';
    if (!scientific)
        return end;
    *end++ = 'e';
    *end++ = power < 0 ? '-' : '+';
    end = write_zeros(end, power > -10 && power < 10);
    return shapec_write_u64_(end, (uint64_t)(power < 0 ? -power : power));
}

char *shapec_write_float_(char *out, uint64_t bits, bool single)
{
    const uint64_t magnitude = bits & (shapec_sign_bit_(single) - 1);
    const uint64_t one = UINT64_C(1) << fraction_bits(single);
    const uint64_t fraction = bits & (one - 1);
    const int field = (int)(magnitude >> fraction_bits(single));
    uint64_t digits = 0;
    int tens = 0;

    if (magnitude != bits && magnitude <= shapec_infinity_bits_(single))
        *out++ = '-';
    if (magnitude >= shapec_infinity_bits_(single)) {
        shapec_move_(out, fraction ? ".nan" : ".inf", 4);
        return out + 4;
    }
    if (magnitude) {
        digits = shortest(&tens, field ? one | fraction : fraction,
                          least_exponent(single) + (field ? field - 1 : 0), !fraction && field > 1);
        drop_zeros(&digits, &tens, 10000, 4);
        drop_zeros(&digits, &tens, 10, 1);
    }
    return write_decimal(out, digits, tens);
}
