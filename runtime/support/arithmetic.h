/* The exact arithmetic that rules and functions are made of.
 *
 * For generated code only. A function that takes `out` and returns bool is false on overflow.
 * Each that uses a compiler's built-in has a twin in plain C, which SHAPEC_PORTABLE selects.
 */
#ifndef SHAPEC_MATH_H
#define SHAPEC_MATH_H

/* The outcome of a test that an unknown extent may leave open. */
typedef enum {
    SHAPEC_FALSE,
    SHAPEC_TRUE,
    SHAPEC_UNDECIDED
} shapec_truth;

static inline shapec_truth shapec_truth_of(bool is_true, bool is_false)
{
    if (is_true)
        return SHAPEC_TRUE;
    return is_false ? SHAPEC_FALSE : SHAPEC_UNDECIDED;
}

/* Returns `status`, which `call` gave when it was made without an error to write to. A call whose
 * failure may turn out harmless is made that way, since `err` is written only on failure. */
#define SHAPEC_EXPLAIN(err, status, call) shapec_failed_((err) ? (call) : (status))

/* ---- Unsigned integers ----------------------------------------------------------------------- */

static inline bool shapec_u64_add(uint64_t *out, uint64_t a, uint64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_add_overflow(a, b, out);
#else
    *out = a + b;
    return *out >= a;
#endif
}

static inline bool shapec_u64_mul(uint64_t *out, uint64_t a, uint64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_mul_overflow(a, b, out);
#else
    *out = a * b;
    return (a | b) >> 32 == 0 || a == 0 || *out / a == b;
#endif
}

static inline bool shapec_u64_sub(int64_t *out, uint64_t a, uint64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_sub_overflow(a, b, out);
#else
    *out = (int64_t)(a - b);
    return (*out < 0) == (a < b);
#endif
}

static inline uint64_t shapec_u64_shr(uint64_t a, uint64_t bits)
{
    return bits < 64 ? a >> bits : 0;
}

static inline bool shapec_u64_shl(uint64_t *out, uint64_t a, uint64_t bits)
{
    *out = bits < 64 ? a << bits : 0;
    return shapec_u64_shr(*out, bits) == a;
}

static inline uint64_t shapec_u64_ceil_div(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

static inline uint64_t shapec_u64_min(uint64_t a, uint64_t b)
{
    return b < a ? b : a;
}

static inline uint64_t shapec_u64_max(uint64_t a, uint64_t b)
{
    return b > a ? b : a;
}

static inline bool shapec_u64_pow(uint64_t *out, uint64_t base, uint64_t exponent)
{
    for (*out = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 != 0 && !shapec_u64_mul(out, *out, base))
            return false;
        if (exponent > 1 && !shapec_u64_mul(&base, base, base))
            return false;
    }
    return true;
}

static inline uint64_t shapec_u64_gcd(uint64_t a, uint64_t b)
{
    while (b != 0) {
        const uint64_t rest = a % b;

        a = b;
        b = rest;
    }
    return a;
}

static inline bool shapec_u64_bit(uint64_t a, uint64_t i)
{
    return (shapec_u64_shr(a, i) & 1) != 0;
}

/* ---- Signed integers ------------------------------------------------------------------------- */

static inline uint64_t shapec_i64_abs(int64_t a)
{
    return a < 0 ? 0 - (uint64_t)a : (uint64_t)a;
}

static inline bool shapec_i64_add(int64_t *out, int64_t a, int64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_add_overflow(a, b, out);
#else
    *out = (int64_t)((uint64_t)a + (uint64_t)b);
    return (*out < a) == (b < 0);
#endif
}

static inline bool shapec_i64_sub(int64_t *out, int64_t a, int64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_sub_overflow(a, b, out);
#else
    *out = (int64_t)((uint64_t)a - (uint64_t)b);
    return (*out > a) == (b < 0);
#endif
}

static inline bool shapec_i64_mul(int64_t *out, int64_t a, int64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_mul_overflow(a, b, out);
#else
    uint64_t magnitude;

    *out = (int64_t)((uint64_t)a * (uint64_t)b);
    return shapec_u64_mul(&magnitude, shapec_i64_abs(a), shapec_i64_abs(b)) &&
           magnitude <= (uint64_t)INT64_MAX + ((a < 0) != (b < 0));
#endif
}

/* The three divisions take neither a zero divisor, nor INT64_MIN by -1. */
static inline int64_t shapec_i64_floor_div(int64_t a, int64_t b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline int64_t shapec_i64_ceil_div(int64_t a, int64_t b)
{
    return a / b + (a % b != 0 && (a < 0) == (b < 0));
}

static inline int64_t shapec_i64_mod(int64_t a, int64_t b)
{
    return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
}

static inline int64_t shapec_i64_min(int64_t a, int64_t b)
{
    return b < a ? b : a;
}

static inline int64_t shapec_i64_max(int64_t a, int64_t b)
{
    return b > a ? b : a;
}

/* Past the top, the sign repeats. */
static inline bool shapec_i64_bit(int64_t a, uint64_t i)
{
    return shapec_u64_bit((uint64_t)a, shapec_u64_min(i, 63));
}

/* ---- Integers of mixed signs ----------------------------------------------------------------- */

/* Holds any int64_t or uint64_t. An operation that leaves that span sets `overflow`. */
typedef struct shapec_wide {
    uint64_t magnitude;
    bool negative; /* Never with a magnitude of 0. */
    bool overflow;
} shapec_wide;

static inline shapec_wide shapec_wide_of(uint64_t magnitude, bool negative, bool overflow)
{
    const shapec_wide wide = {magnitude, negative && magnitude != 0, overflow};

    return wide;
}

static inline shapec_wide shapec_wide_u64(uint64_t a)
{
    return shapec_wide_of(a, false, false);
}

static inline shapec_wide shapec_wide_i64(int64_t a)
{
    return shapec_wide_of(shapec_i64_abs(a), a < 0, false);
}

/* The low 64 bits, in two's complement. */
static inline uint64_t shapec_wide_bits(shapec_wide a)
{
    return a.negative ? 0 - a.magnitude : a.magnitude;
}

static inline bool shapec_wide_to_u64(uint64_t *out, shapec_wide a)
{
    *out = a.magnitude;
    return !a.overflow && !a.negative;
}

static inline bool shapec_wide_to_i64(int64_t *out, shapec_wide a)
{
    *out = (int64_t)shapec_wide_bits(a);
    return !a.overflow && (*out < 0) == a.negative;
}

static inline double shapec_wide_to_f64(shapec_wide a)
{
    return a.negative ? shapec_f64_neg((double)a.magnitude) : (double)a.magnitude;
}

static inline float shapec_wide_to_f32(shapec_wide a)
{
    return a.negative ? shapec_f32_neg((float)a.magnitude) : (float)a.magnitude;
}

/* Below, at or above zero, as strcmp is. */
static inline int shapec_wide_compare(shapec_wide a, shapec_wide b)
{
    if (a.negative == b.negative && a.magnitude == b.magnitude)
        return 0;
    if (a.negative != b.negative || a.magnitude > b.magnitude)
        return a.negative ? -1 : 1;
    return a.negative ? 1 : -1;
}

static inline shapec_wide shapec_wide_min(shapec_wide a, shapec_wide b)
{
    return shapec_wide_compare(b, a) < 0 ? b : a;
}

static inline shapec_wide shapec_wide_max(shapec_wide a, shapec_wide b)
{
    return shapec_wide_compare(b, a) > 0 ? b : a;
}

static inline shapec_wide shapec_wide_add(shapec_wide a, shapec_wide b)
{
    const uint64_t sum = a.magnitude + b.magnitude;

    if (a.negative == b.negative)
        return shapec_wide_of(sum, a.negative, sum < a.magnitude);
    if (a.magnitude >= b.magnitude)
        return shapec_wide_of(a.magnitude - b.magnitude, a.negative, false);
    return shapec_wide_of(b.magnitude - a.magnitude, b.negative, false);
}

static inline shapec_wide shapec_wide_sub(shapec_wide a, shapec_wide b)
{
    return shapec_wide_add(a, shapec_wide_of(b.magnitude, !b.negative, false));
}

/* `a` may be a running product: an overflow in it stays, unless `b` is zero. */
static inline shapec_wide shapec_wide_mul(shapec_wide a, shapec_wide b)
{
    uint64_t magnitude;
    const bool fits = shapec_u64_mul(&magnitude, a.magnitude, b.magnitude);

    return shapec_wide_of(magnitude, a.negative != b.negative,
                          !fits || (a.overflow && b.magnitude != 0));
}

/* The quotient, rounded up or down. `b` is not zero. */
static inline shapec_wide shapec_wide_divide(shapec_wide a, shapec_wide b, bool up)
{
    const bool negative = a.negative != b.negative;
    const bool away_from_zero = negative != up && a.magnitude % b.magnitude != 0;

    return shapec_wide_of(a.magnitude / b.magnitude + away_from_zero, negative, false);
}

static inline shapec_wide shapec_wide_floor_div(shapec_wide a, shapec_wide b)
{
    return shapec_wide_divide(a, b, false);
}

static inline shapec_wide shapec_wide_ceil_div(shapec_wide a, shapec_wide b)
{
    return shapec_wide_divide(a, b, true);
}

static inline shapec_wide shapec_wide_mod(shapec_wide a, shapec_wide b)
{
    const uint64_t rest = a.magnitude % b.magnitude;
    const bool wraps = rest != 0 && a.negative != b.negative;

    return shapec_wide_of(wraps ? b.magnitude - rest : rest, b.negative, false);
}

static inline shapec_wide shapec_wide_pow(shapec_wide base, uint64_t exponent)
{
    uint64_t magnitude;
    const bool fits = shapec_u64_pow(&magnitude, base.magnitude, exponent);

    return shapec_wide_of(magnitude, base.negative && exponent % 2 != 0, !fits);
}

static inline bool shapec_wide_bit(shapec_wide a, uint64_t i)
{
    return i < 64 ? shapec_u64_bit(shapec_wide_bits(a), i) : a.negative;
}

static inline bool shapec_i64_pow(int64_t *out, int64_t base, uint64_t exponent)
{
    return shapec_wide_to_i64(out, shapec_wide_pow(shapec_wide_i64(base), exponent));
}

static inline bool shapec_u64_i64_add(int64_t *out, uint64_t a, int64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_add_overflow(a, b, out);
#else
    return shapec_wide_to_i64(out, shapec_wide_add(shapec_wide_u64(a), shapec_wide_i64(b)));
#endif
}

static inline bool shapec_u64_i64_sub(int64_t *out, uint64_t a, int64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_sub_overflow(a, b, out);
#else
    return shapec_wide_to_i64(out, shapec_wide_sub(shapec_wide_u64(a), shapec_wide_i64(b)));
#endif
}

/* Of factors that are not negative, which is quicker than a product of mixed signs. */
static inline bool shapec_u64_mul_i64(int64_t *out, uint64_t a, uint64_t b)
{
    uint64_t product;

    if (!shapec_u64_mul(&product, a, b) || product > INT64_MAX)
        return false;
    *out = (int64_t)product;
    return true;
}

static inline bool shapec_u64_i64_mul(int64_t *out, uint64_t a, int64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_mul_overflow(a, b, out);
#else
    return shapec_wide_to_i64(out, shapec_wide_mul(shapec_wide_u64(a), shapec_wide_i64(b)));
#endif
}

static inline bool shapec_i64_u64_sub(int64_t *out, int64_t a, uint64_t b)
{
#if SHAPEC_BUILTINS
    return !__builtin_sub_overflow(a, b, out);
#else
    return shapec_wide_to_i64(out, shapec_wide_sub(shapec_wide_i64(a), shapec_wide_u64(b)));
#endif
}

/* A running sum, `low + laps * 2^64`: only the total of `sum` has to fit. */
typedef struct shapec_sum {
    int64_t low, laps;
} shapec_sum;

static inline void shapec_sum_i64(shapec_sum *sum, int64_t term)
{
    int64_t low;

    /* The wrapped sum is worked out anew, which lets GCC branch on the overflow flag. */
    if (SHAPEC_LIKELY(shapec_i64_add(&low, sum->low, term))) {
        sum->low = low;
    } else if (term < 0) {
        sum->low = (sum->low - INT64_MIN) + (term - INT64_MIN);
        sum->laps--;
    } else {
        sum->low = (sum->low + INT64_MIN) + (term + INT64_MIN);
        sum->laps++;
    }
}

static inline void shapec_sum_u64(shapec_sum *sum, uint64_t term)
{
    shapec_sum_i64(sum, (int64_t)term);
    sum->laps += term > INT64_MAX;
}

static inline void shapec_sum_wide(shapec_sum *sum, shapec_wide term)
{
    if (term.negative)
        shapec_sum_i64(sum, (int64_t)shapec_wide_bits(term));
    else
        shapec_sum_u64(sum, term.magnitude);
}

static inline shapec_wide shapec_sum_total(shapec_sum sum)
{
    if (sum.laps == 0)
        return shapec_wide_i64(sum.low);
    return shapec_wide_of((uint64_t)sum.low, false, sum.laps != 1 || sum.low >= 0);
}

#endif
