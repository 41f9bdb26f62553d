/* Floats, with the same answers under every compiler setting.
 *
 * -ffast-math lets a compiler assume that there is no NaN, regroup and fuse operations, and have
 * the processor take subnormals for zero; an x87 keeps more digits than a double has. Not all such
 * settings can be detected. So floats are compared and converted as their bits, and the processor
 * does only the arithmetic whose result no setting changes.
 */
#ifndef SHAPEC_FLOATS_H
#define SHAPEC_FLOATS_H

/* ---- Bits ------------------------------------------------------------------------------------ */

#define SHAPEC_F32_SIGN_ UINT32_C(0x80000000)
#define SHAPEC_F32_INFINITY_ UINT32_C(0x7f800000)
#define SHAPEC_F64_SIGN_ UINT64_C(0x8000000000000000)
#define SHAPEC_F64_INFINITY_ UINT64_C(0x7ff0000000000000)

/* From version 17, Clang sees a test for NaN in a test of bits. Under -fno-honor-nans, which sets
 * no macro, it then assumes the answer. */
#if defined(__clang__) && __clang_major__ >= 17
SHAPEC_HOT_INLINE uint64_t shapec_opaque_(uint64_t bits)
{
    const volatile uint64_t hidden = bits;

    return hidden;
}
#define SHAPEC_OPAQUE_(T, bits) (__builtin_constant_p(bits) ? (bits) : (T)shapec_opaque_(bits))
#else
#define SHAPEC_OPAQUE_(T, bits) (bits)
#endif

#if SHAPEC_BUILTINS
#define SHAPEC_PUN_(to, from) __builtin_memcpy(&(to), &(from), sizeof(to))
#else
#define SHAPEC_PUN_(to, from) shapec_move_(&(to), &(from), sizeof(to))
#endif

SHAPEC_HOT_INLINE uint32_t shapec_f32_raw_(float value)
{
    uint32_t bits;

    SHAPEC_PUN_(bits, value);
    return SHAPEC_OPAQUE_(uint32_t, bits);
}

SHAPEC_HOT_INLINE uint64_t shapec_f64_raw_(double value)
{
    uint64_t bits;

    SHAPEC_PUN_(bits, value);
    return SHAPEC_OPAQUE_(uint64_t, bits);
}

SHAPEC_HOT_INLINE float shapec_f32_of_(uint32_t bits)
{
    float value;

    SHAPEC_PUN_(value, bits);
    return value;
}

SHAPEC_HOT_INLINE double shapec_f64_of_(uint64_t bits)
{
    double value;

    SHAPEC_PUN_(value, bits);
    return value;
}

/* For sameness and hashes: the bits, with all NaNs as one. */
static inline uint32_t shapec_f32_bits_(float value)
{
    const uint32_t bits = shapec_f32_raw_(value);

    return bits << 1 > SHAPEC_F32_INFINITY_ << 1 ? UINT32_C(0x7fc00000) : bits;
}

static inline uint64_t shapec_f64_bits_(double value)
{
    const uint64_t bits = shapec_f64_raw_(value);

    return bits << 1 > SHAPEC_F64_INFINITY_ << 1 ? UINT64_C(0x7ff8) << 48 : bits;
}

/* ---- Comparisons, as IEEE 754 has them. They are quickest with a constant as `b` ------------- */

/* Defines what is alike for both sizes. Floats of one sign order as their bits do. */
/* clang-format off */
#define SHAPEC_DEFINE_FLOAT_(f, T, Bits, sign, infinity) \
    SHAPEC_HOT_INLINE bool shapec_##f##_at_least_(Bits a, Bits b) \
    { \
        if (b - 1 < (infinity)) \
            return a - b <= (infinity) - b; \
        return (b & ~(sign)) <= (infinity) && (a <= (infinity) || a - (sign) <= (b & ~(sign))); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_ge(T a, T b) \
    { \
        return shapec_##f##_at_least_(shapec_##f##_raw_(a), shapec_##f##_raw_(b)); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_le(T a, T b) \
    { \
        return shapec_##f##_at_least_(shapec_##f##_raw_(a) ^ (sign), \
                                      shapec_##f##_raw_(b) ^ (sign)); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_nan(T x) \
    { \
        return (shapec_##f##_raw_(x) & ~(sign)) > (infinity); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_finite(T x) \
    { \
        return (shapec_##f##_raw_(x) & ~(sign)) < (infinity); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_eq(T a, T b) \
    { \
        if (shapec_##f##_raw_(b) << 1 == 0) \
            return shapec_##f##_raw_(a) << 1 == 0; \
        return shapec_##f##_raw_(a) == shapec_##f##_raw_(b) && !shapec_##f##_nan(b); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_gt(T a, T b) \
    { \
        return shapec_##f##_ge(a, b) && !shapec_##f##_eq(a, b); \
    } \
    SHAPEC_HOT_INLINE bool shapec_##f##_lt(T a, T b) \
    { \
        return shapec_##f##_le(a, b) && !shapec_##f##_eq(a, b); \
    } \
    static inline T shapec_##f##_abs(T x) \
    { \
        return shapec_##f##_of_(shapec_##f##_raw_(x) & ~(sign)); \
    } \
    static inline T shapec_##f##_neg(T x) \
    { \
        return shapec_##f##_of_(shapec_##f##_raw_(x) ^ (sign)); \
    } \
    static inline T shapec_##f##_min(T a, T b) \
    { \
        return shapec_##f##_lt(b, a) || shapec_##f##_nan(b) ? b : a; \
    } \
    static inline T shapec_##f##_max(T a, T b) \
    { \
        return shapec_##f##_gt(b, a) || shapec_##f##_nan(b) ? b : a; \
    }

SHAPEC_DEFINE_FLOAT_(f32, float, uint32_t, SHAPEC_F32_SIGN_, SHAPEC_F32_INFINITY_)
SHAPEC_DEFINE_FLOAT_(f64, double, uint64_t, SHAPEC_F64_SIGN_, SHAPEC_F64_INFINITY_)
/* clang-format on */

/* ---- Arithmetic ------------------------------------------------------------------------------ */

/* `a op b`, worked out with integers. `op` is '+', '*' or '/'. */
SHAPEC_API uint64_t shapec_f64_in_software_(uint64_t a, char op, uint64_t b);

SHAPEC_HOT_INLINE double shapec_f64_operate_(double a, char op, double b)
{
#if (FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 16) && !defined(__SOFTFP__)
    /* Operands that the compiler cannot see into are neither fused, regrouped nor inverted. */
    const volatile double left = a, right = b;
    const double result = op == '+' ? left + right : op == '*' ? left * right : left / right;
    /* A finite result of at least 2^-959 is the same whether or not subnormals are flushed. */
    const uint64_t least = UINT64_C(64) << 52;

    if (SHAPEC_LIKELY((shapec_f64_raw_(result) & ~SHAPEC_F64_SIGN_) - least <
                      SHAPEC_F64_INFINITY_ - least))
        return result;
#endif
    return shapec_f64_of_(shapec_f64_in_software_(shapec_f64_raw_(a), op, shapec_f64_raw_(b)));
}

static inline double shapec_f64_add(double a, double b)
{
    return shapec_f64_operate_(a, '+', b);
}

static inline double shapec_f64_sub(double a, double b)
{
    return shapec_f64_operate_(a, '+', shapec_f64_neg(b));
}

static inline double shapec_f64_mul(double a, double b)
{
    return shapec_f64_operate_(a, '*', b);
}

static inline double shapec_f64_div(double a, double b)
{
    return shapec_f64_operate_(a, '/', b);
}

/* ---- Conversions. Each that takes `out` is false on overflow --------------------------------- */

SHAPEC_API double shapec_f32_to_f64(float x);
SHAPEC_API bool shapec_f64_to_f32(float *out, double x);

static inline bool shapec_f64_truncate(int64_t *out, double x)
{
    if (!shapec_f64_ge(x, -9223372036854775808.0) || !shapec_f64_lt(x, 9223372036854775808.0))
        return false;
    *out = (int64_t)x;
    return true;
}

/* A float with a fraction is far from the ends of int64_t, so these three cannot step past them. */
static inline bool shapec_f64_floor(int64_t *out, double x)
{
    if (!shapec_f64_truncate(out, x))
        return false;
    *out -= shapec_f64_gt((double)*out, x);
    return true;
}

static inline bool shapec_f64_ceil(int64_t *out, double x)
{
    if (!shapec_f64_truncate(out, x))
        return false;
    *out += shapec_f64_lt((double)*out, x);
    return true;
}

static inline bool shapec_f64_round(int64_t *out, double x)
{
    if (!shapec_f64_truncate(out, x))
        return false;

    const double fraction = shapec_f64_abs(shapec_f64_sub(x, (double)*out));
    if (shapec_f64_gt(fraction, 0.5) || (shapec_f64_eq(fraction, 0.5) && *out % 2 != 0))
        *out += shapec_f64_lt(x, 0.0) ? -1 : 1;
    return true;
}

#endif
