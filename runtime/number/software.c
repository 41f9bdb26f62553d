/* Float arithmetic and conversions in integers, for where the processor's answer may depend on a
 * compiler setting. */
#include "number/number.h"

#define QUIET_NAN (UINT64_C(0x7ff8) << 48)

/* significand × 2^exponent, with bit 61 as the leading bit. The bits below a double's 53 are room
 * for rounding: the last is set if anything was dropped. */
typedef struct unpacked {
    uint64_t significand;
    int exponent;
} unpacked;

/* `magnitude` is of a finite f64 that is not zero. */
static unpacked unpack(uint64_t magnitude)
{
    const uint64_t one = UINT64_C(1) << 52;
    unpacked x = {magnitude, -1074};

    if (magnitude >= one)
        x = (unpacked){one | (magnitude & (one - 1)), (int)(magnitude >> 52) - 1075};
    x = (unpacked){x.significand << 9, x.exponent - 9};
    for (; !(x.significand >> 61); x.exponent--)
        x.significand <<= 1;
    return x;
}

static uint64_t shift_out(uint64_t value, int count)
{
    return count > 62 ? value != 0 : value >> count | ((value >> count << count) != value);
}

static uint64_t soft_add(uint64_t a, uint64_t b)
{
    const uint64_t larger = a << 1 < b << 1 ? b : a;
    const uint64_t smaller = larger ^ a ^ b;
    const bool subtracts = (a ^ b) >> 63;

    if ((a ^ b) == SHAPEC_F64_SIGN_)
        return a << 1 >= SHAPEC_F64_INFINITY_ << 1 ? QUIET_NAN : 0;
    if (larger << 1 >= SHAPEC_F64_INFINITY_ << 1 || smaller << 1 == 0)
        return larger;

    unpacked sum = unpack(larger & ~SHAPEC_F64_SIGN_);
    const unpacked term = unpack(smaller & ~SHAPEC_F64_SIGN_);
    const uint64_t aligned = shift_out(term.significand, sum.exponent - term.exponent);

    sum.significand = subtracts ? sum.significand - aligned : sum.significand + aligned;
    for (; !(sum.significand >> 60); sum.exponent--)
        sum.significand <<= 1;
    return (larger & SHAPEC_F64_SIGN_) | shapec_round_binary_(sum.significand, sum.exponent, false);
}

static uint64_t soft_multiply(unpacked a, unpacked b)
{
    uint64_t product = 0;

    for (uint64_t rest = b.significand >> 9; rest; rest >>= 1)
        product = shift_out(product, 1) + (rest & 1 ? a.significand : 0);
    return shapec_round_binary_(product, a.exponent + b.exponent + 61, false);
}

static uint64_t soft_divide(unpacked a, unpacked b)
{
    uint64_t quotient = 0;
    uint64_t rest = a.significand;

    for (int i = 0; i < 62; i++, rest <<= 1) {
        const bool fits = rest >= b.significand;

        quotient = quotient << 1 | fits;
        rest -= fits ? b.significand : 0;
    }
    return shapec_round_binary_(quotient | (rest != 0), a.exponent - b.exponent - 61, false);
}

uint64_t shapec_f64_in_software_(uint64_t a, char op, uint64_t b)
{
    const uint64_t infinity = SHAPEC_F64_INFINITY_;
    const uint64_t sign = (a ^ b) & SHAPEC_F64_SIGN_;
    const uint64_t left = a & ~SHAPEC_F64_SIGN_;
    const uint64_t right = b & ~SHAPEC_F64_SIGN_;
    const bool is_zero = left == 0 || right == (op == '*' ? 0 : infinity);
    const bool is_infinite = left == infinity || right == (op == '*' ? infinity : 0);

    if (op == '+')
        return soft_add(a, b);
    if (left > infinity || right > infinity || (is_zero && is_infinite))
        return QUIET_NAN;
    if (is_zero || is_infinite)
        return is_zero ? sign : sign | infinity;
    return sign | (op == '*' ? soft_multiply : soft_divide)(unpack(left), unpack(right));
}

double shapec_f32_to_f64(float x)
{
    const uint32_t bits = shapec_f32_raw_(x);
    uint32_t magnitude = bits & ~SHAPEC_F32_SIGN_;
    uint32_t bias = magnitude >= SHAPEC_F32_INFINITY_ ? 2047 - 255 : magnitude ? 1023 - 127 : 0;

    for (; magnitude && !(magnitude >> 23); bias--) /* a subnormal */
        magnitude <<= 1;

    const uint32_t high = (bits & SHAPEC_F32_SIGN_) | ((magnitude >> 3) + (bias << 20));

    return shapec_f64_of_((uint64_t)high << 32 | magnitude << 29);
}

bool shapec_f64_to_f32(float *out, double x)
{
    const uint64_t bits = shapec_f64_raw_(x);
    const int field = (int)(bits >> 52) & 0x7ff;
    /* Zero and the subnormals round to zero, even with a leading bit that they do not have. */
    const uint64_t significand = (SHAPEC_F64_SIGN_ | bits << 11) >> 2;
    uint32_t narrow = (uint32_t)shapec_round_binary_(significand, field - 1075 - 9, true);

    if (narrow == SHAPEC_F32_INFINITY_ && field != 0x7ff)
        return false;
    if (field == 0x7ff && bits << 12)
        narrow |= UINT32_C(1) << 22; /* a quiet NaN */
    *out = shapec_f32_of_((uint32_t)(bits >> 63) << 31 | narrow);
    return true;
}
