/* Numbers in and out, against the C library's conversions. */
#include "loading.h"

#include <float.h>
#include <math.h>

enum {
    SAMPLES = 5000
};

static double f64_of(uint64_t bits)
{
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

static float f32_of(uint32_t bits)
{
    float value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

static e_value value_of(double number, bool single)
{
    if (single)
        return (e_value){E_VALUE_KIND_F32, .as.f32 = (float)number};
    return (e_value){E_VALUE_KIND_F64, .as.f64 = number};
}

static double libc_reads(const char *text, bool single)
{
    return single ? strtof(text, NULL) : strtod(text, NULL);
}

static int significant_digits(const char *text)
{
    int count = 0;
    int zeros = 0;

    for (text += strcspn(text, "123456789"); *text && !strchr("e}", *text); text++) {
        if (*text == '0') {
            zeros++;
        } else if (*text != '.') {
            count += zeros + 1;
            zeros = 0;
        }
    }
    return count;
}

static void check_written(double number, bool single)
{
    const e_value v = value_of(number, single);
    char text[64];
    char shorter[64];
    const char *digits = text + strlen("{f32: ");

    comes_back(&v);
    e_value_to_yaml(&v, text, sizeof text);
    if (!isfinite(number))
        return;
    assert_true(libc_reads(digits, single) == number);
    if (significant_digits(digits) > 1) {
        assert_true(
            snprintf(shorter, sizeof shorter, "%.*e", significant_digits(digits) - 2, number) > 0);
        assert_true(libc_reads(shorter, single) != number);
    }
}

static void check_read(const char *digits, bool single)
{
    const double number = libc_reads(digits, single);
    const e_value expected = value_of(number, single);
    char text[2048];
    e_value v;

    assert_true(snprintf(text, sizeof text, "f%d: %s", single ? 32 : 64, digits) > 0);
    if (isinf(number)) {
        assert_status(LOAD(e_value, &v, text, NULL, NULL), OVERFLOW);
    } else if (LOAD(e_value, &v, text, NULL, NULL) || !e_value_equal(&v, &expected)) {
        fail_msg("misread: %s", text);
    }
}

TEST(any_float_is_written_in_the_fewest_digits_that_come_back)
{
    for (int i = 0; i < SAMPLES; i++) {
        check_written(f64_of(random_bits()), false);
        check_written(f32_of((uint32_t)random_bits()), true);
        check_written((double)(random_bits() >> 11) / 0x1p40, false);
    }
}

TEST(floats_at_and_beside_each_power_of_two_come_back)
{
    for (uint64_t power = 0; power < 2048; power++)
        for (uint64_t step = 0; step < 3; step++)
            check_written(f64_of((power << 52) + step - 1), false);
    for (uint32_t power = 0; power < 256; power++)
        for (uint32_t step = 0; step < 3; step++)
            check_written(f32_of((power << 23) + step - 1), true);
}

TEST(any_decimal_is_rounded_once)
{
    for (int i = 0; i < SAMPLES; i++) {
        const unsigned long long whole = random_bits() >> random_bits() % 64;
        const unsigned long long fraction = random_bits() >> random_bits() % 64;
        const int range = i % 2 ? 60 : 350;
        char digits[64];

        assert_true(snprintf(digits, sizeof digits, "%llu.%llue%d", whole, fraction,
                             (int)(random_bits() % (unsigned)(range * 2)) - range) > 0);
        check_read(digits, i % 2);
    }
}

TEST(a_tie_goes_to_even_unless_the_last_of_many_digits_breaks_it)
{
    for (int i = 0; i < 300; i++) {
        const bool single = i % 2 || LDBL_MANT_DIG <= DBL_MANT_DIG;
        /* Among the smallest floats, a tie has the most digits. */
        const uint64_t bits = random_bits() >> (i % 3 ? 2 : 12);
        const long double low = single ? f32_of((uint32_t)(bits >> 32)) : f64_of(bits);
        const long double high = single ? f32_of((uint32_t)(bits >> 32) + 1) : f64_of(bits + 1);
        char digits[1024];

        assert_true(snprintf(digits, sizeof digits, "%.900Le", (low + high) / 2) > 0);
        check_read(digits, single);
        strchr(digits, 'e')[-1] = '1';
        check_read(digits, single);
    }
}

TEST(floats_have_a_point_and_a_signed_exponent)
{
    loads("f64: 3", "{f64: 3.0}");
    loads("f64: -0", "{f64: -0.0}");
    loads("f64: 1e-4", "{f64: 0.0001}");
    loads("f64: 1e-5", "{f64: 1.0e-05}");
    loads("f64: 1e15", "{f64: 1000000000000000.0}");
    loads("f64: 1E16", "{f64: 1.0e+16}");
    loads("f64: 1e23", "{f64: 1.0e+23}");
    loads("f64: 4.9e-324", "{f64: 5.0e-324}");
    loads("f64: 1e-99999999999999999999999", "{f64: 0.0}");
    loads("f32: .1", "{f32: 0.1}");
    loads("f32: 0x10", "{f32: 16.0}");
    loads("f32: -.INF", "{f32: -.inf}");
    loads("f64: .NaN", "{f64: .nan}");
    refuses("f32: 3.5e38", SHAPEC_OVERFLOW, "1:6: f32: \"3.5e38\" does not fit f32");
}

TEST(integers_reach_their_extremes_and_no_further)
{
    loads("u64: 18446744073709551615", "{u64: 18446744073709551615}");
    loads("i64: -9223372036854775808", "{i64: -9223372036854775808}");
    loads("i8: -0x80", "{i8: -128}");
    loads("dim: 9223372036854775807", "{dim: 9223372036854775807}");
    refuses("u64: 18446744073709551616", SHAPEC_OVERFLOW,
            "1:6: u64: \"18446744073709551616\" does not fit u64");
    refuses("u64: 0x10000000000000000", SHAPEC_OVERFLOW,
            "1:6: u64: \"0x10000000000000000\" does not fit u64");
    refuses("i8: 128", SHAPEC_OVERFLOW, "1:5: i8: \"128\" does not fit i8");
    refuses("u8: -1", SHAPEC_OVERFLOW, "1:5: u8: \"-1\" does not fit u8");
    refuses("u8: 1e999999999999", SHAPEC_OVERFLOW, "1:5: u8: \"1e999999999999\" does not fit u8");
    refuses("dim: -2", SHAPEC_INVALID, "1:6: dim: must be at least 0 or unknown, is -2");
}

TEST(an_integer_may_be_written_in_any_exact_way)
{
    loads("ints: [+1, '2', 3.0, 0x1F, 1.5e1, -0, 100e-2, 9007199254740993.0]",
          "{ints: [1, 2, 3, 31, 15, 0, 1, 9007199254740993]}");
    loads("shape: [-1, ~, \"unknown\"]", "{shape: [unknown, unknown, unknown]}");
    refuses("u8: 0.5", SHAPEC_WRONG_KIND, "1:5: u8: must be an integer, is \"0.5\"");
    refuses("u8: 1_0", SHAPEC_WRONG_KIND, "1:5: u8: must be an integer, is \"1_0\"");
    refuses("u8: 1:30", SHAPEC_WRONG_KIND, "1:5: u8: must be an integer, is \"1:30\"");
}

TEST(an_ambiguous_number_is_refused_with_the_cause)
{
    refuses("u8: 010", SHAPEC_INVALID,
            "1:5: u8: \"010\" has a leading zero, which could mean octal; drop the zero");
    refuses("f32: 1,5", SHAPEC_WRONG_KIND,
            "1:6: f32: must be a number, is \"1,5\"; write a decimal point, and no separators");
    refuses("device: {gain: 1,5}", SHAPEC_INVALID,
            "1:18: device: device has no field \"5\"; if it is part of a number, write a decimal "
            "point");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_float_is_written_in_the_fewest_digits_that_come_back),
        cmocka_unit_test(floats_at_and_beside_each_power_of_two_come_back),
        cmocka_unit_test(any_decimal_is_rounded_once),
        cmocka_unit_test(a_tie_goes_to_even_unless_the_last_of_many_digits_breaks_it),
        cmocka_unit_test(floats_have_a_point_and_a_signed_exponent),
        cmocka_unit_test(integers_reach_their_extremes_and_no_further),
        cmocka_unit_test(an_integer_may_be_written_in_any_exact_way),
        cmocka_unit_test(an_ambiguous_number_is_refused_with_the_cause),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
