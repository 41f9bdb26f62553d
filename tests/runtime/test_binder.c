/* Filling a value from (name, value) pairs. */
#include "loading.h"
#include "shapec_bind.h"

#include <inttypes.h>
#include <math.h>

static shapec_binder binder;
static shapec_error err;

static void begin(void)
{
    shapec_bind_begin(&binder, &e_value_descriptor, NULL, &err);
}

static void gives(const char *expected)
{
    e_value v;

    assert_ok(shapec_bind_end(&binder, &v));
    assert_yaml(e_value, &v, expected);
}

static void fails(shapec_status status, const char *message)
{
    e_value v = E_VALUE_INIT;

    assert_int_equal(shapec_bind_end(&binder, &v), status);
    assert_int_equal(v.kind, E_VALUE_KIND_NONE);
    (void)message;
    assert_error(err, message);
}

static void bind_device(void)
{
    shapec_bind_text(&binder, SHAPEC_STR("name"), SHAPEC_STR("pump"));
    shapec_bind_text(&binder, SHAPEC_STR("port"), SHAPEC_STR("0x10"));
    shapec_bind_bool(&binder, SHAPEC_STR("on"), true);
    shapec_bind_bytes(&binder, SHAPEC_STR("colour"), SHAPEC_BYTES("blue"));
    shapec_bind_null(&binder, SHAPEC_STR("backup"));
    shapec_bind_open_list(&binder, SHAPEC_STR("tags"));
    shapec_bind_text(&binder, SHAPEC_NO_NAME, SHAPEC_STR("wet"));
    shapec_bind_close(&binder);
    shapec_bind_open(&binder, SHAPEC_STR("limits"));
    shapec_bind_i64(&binder, SHAPEC_STR("low"), INT64_MIN);
    shapec_bind_u64(&binder, SHAPEC_STR("high"), 9);
}

TEST(pairs_fill_a_struct_in_any_scratch_that_suffices)
{
    char buffer[256];
    shapec_arena arena = shapec_arena_fixed(buffer, sizeof buffer);
    shapec_status status = SHAPEC_NO_MEMORY;
    e_device device = E_DEVICE_INIT;

    for (size_t size = 1; status; size++) {
        char *scratch = malloc(size + 1);

        assert_status(status, NO_MEMORY);
        assert_int_equal(shapec_arena_size(&arena) + device.name.size, 0);
        shapec_bind_begin_fixed(&binder, &e_device_descriptor, &arena, &err, scratch + 1, size);
        bind_device();
        status = shapec_bind_end(&binder, &device);
        free(scratch);
    }
    assert_yaml(e_device, &device,
                "{name: pump, port: 16, gain: 1.0, \"on\": true, colour: blue, tags: [wet], "
                "limits: {high: 9, low: -9223372036854775808}}");
}

TEST(a_long_list_outgrows_the_binders_own_room)
{
    shapec_arena arena = shapec_arena_heap();
    int64_t numbers[1000];
    e_value v;

    for (size_t i = 0; i < COUNT(numbers); i++)
        numbers[i] = (int64_t)i - 500;
    shapec_bind_begin(&binder, &e_value_descriptor, &arena, NULL);
    shapec_bind_i64s(&binder, SHAPEC_STR("ints"), numbers, COUNT(numbers));
    assert_ok(shapec_bind_end(&binder, &v));
    assert_int_equal(v.as.ints.count, COUNT(numbers));
    assert_memory_equal(v.as.ints.items, numbers, sizeof numbers);
    shapec_arena_free(&arena);
}

TEST(a_whole_list_is_checked_like_its_elements)
{
    const int64_t axes[] = {-2, -1, 3, 4};
    char buffer[64];
    shapec_arena arena = shapec_arena_fixed(buffer, sizeof buffer);

    shapec_bind_begin(&binder, &e_value_descriptor, &arena, &err);
    shapec_bind_i64s(&binder, SHAPEC_STR("axes"), axes + 1, 2);
    gives("{axes: [-1, 3]}");
    shapec_bind_begin(&binder, &e_value_descriptor, &arena, &err);
    shapec_bind_i64s(&binder, SHAPEC_STR("dims"), axes + 1, 2);
    gives("{dims: [unknown, 3]}");
    begin();
    shapec_bind_i64s(&binder, SHAPEC_STR("dims"), axes, 2);
    fails(SHAPEC_INVALID, "dims[0]: must be at least 0 or unknown, is -2");
    begin();
    shapec_bind_i64s(&binder, SHAPEC_STR("axes"), axes, 2);
    fails(SHAPEC_INVALID, "axes[0]: must be at least -1, is -2");
    begin();
    shapec_bind_i64s(&binder, SHAPEC_STR("axes"), axes + 1, 3);
    fails(SHAPEC_INVALID, "axes[2]: must be at most 3, is 4");
    begin();
    shapec_bind_i64s(&binder, SHAPEC_STR("axes"), (const int64_t[4]){0}, 4);
    fails(SHAPEC_OUT_OF_RANGE, "axes: must have length at most 3, has more");
}

static shapec_status bind_u64(e_value *v, const char *name, uint64_t value)
{
    begin();
    shapec_bind_u64(&binder, shapec_str_of(name), value);
    return shapec_bind_end(&binder, v);
}

TEST(integers_and_floats_convert_as_casts_do)
{
    for (int i = 0; i < 20000; i++) {
        /* Shifting out bits at both ends makes ties and exact values likely. */
        const uint64_t bits = random_bits();
        const uint64_t integer = (bits >> i / 2 % 64) << random_bits() % 64 | (i % 3 == 0);
        const double real = ldexp((double)integer, i % 9 - 6);
        e_value v;

        assert_ok(bind_u64(&v, "f32", integer));
        assert_int_equal(shapec_f32_bits_(v.as.f32), shapec_f32_bits_((float)integer));
        assert_ok(bind_u64(&v, "f64", integer));
        assert_int_equal(shapec_f64_bits_(v.as.f64), shapec_f64_bits_((double)integer));
        begin();
        shapec_bind_f64(&binder, SHAPEC_STR("u64"), real);

        const shapec_status status = shapec_bind_end(&binder, &v);

        assert_int_equal(status, real >= 0x1p64       ? SHAPEC_OVERFLOW
                                 : real > floor(real) ? SHAPEC_WRONG_KIND
                                                      : SHAPEC_OK);
        assert_true(status || v.as.u64 == (uint64_t)real);
    }
}

TEST(a_float_meets_its_bounds_as_in_c)
{
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("ratio"), -0.0);
    gives("{ratio: -0.0}");
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("ratio"), -0x1p-149);
    fails(SHAPEC_INVALID, "ratio: must be at least 0.0, is -1.0e-45");
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("ratio"), NAN);
    fails(SHAPEC_INVALID, "ratio: must be at least 0.0, is .nan");
}

TEST(a_number_suits_any_field_that_can_hold_it)
{
    begin();
    shapec_bind_f32s(&binder, SHAPEC_STR("shape"), (const float[]){3, -1}, 2);
    gives("{shape: [3, unknown]}");
    begin();
    shapec_bind_i64(&binder, SHAPEC_STR("f32"), -16777217);
    gives("{f32: -16777216.0}");
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("f32"), INFINITY);
    gives("{f32: .inf}");
}

TEST(a_number_is_never_cut_to_fit)
{
    begin();
    shapec_bind_i64(&binder, SHAPEC_STR("u8"), -1);
    fails(SHAPEC_OVERFLOW, "u8: -1 does not fit u8");
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("i64"), 0.5);
    fails(SHAPEC_WRONG_KIND, "i64: must be an integer, is 0.5");
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("u64"), 0x1p64);
    fails(SHAPEC_OVERFLOW, "u64: 1.8446744073709552e+19 does not fit u64");
    begin();
    shapec_bind_f64(&binder, SHAPEC_STR("f32"), 1e39);
    fails(SHAPEC_OVERFLOW, "f32: 1.0e+39 does not fit f32");
    begin();
    shapec_bind_i64(&binder, SHAPEC_STR("tag"), 7);
    fails(SHAPEC_WRONG_KIND, "tag: must be text, is 7");
}

TEST(the_first_fault_is_kept)
{
    begin();
    shapec_bind_open(&binder, SHAPEC_STR("range"));
    shapec_bind_i64(&binder, SHAPEC_STR("hihg"), 1);
    shapec_bind_i64(&binder, SHAPEC_STR("high"), 1000);
    shapec_bind_close(&binder);
    fails(SHAPEC_INVALID, "range: range has no field \"hihg\"; did you mean \"high\"?");
}

TEST(a_string_and_a_key_must_be_utf8)
{
    begin();
    shapec_bind_bytes(&binder, SHAPEC_STR("tag"), SHAPEC_BYTES("\xff"));
    fails(SHAPEC_INVALID, "tag: is not UTF-8");
    begin();
    shapec_bind_open(&binder, SHAPEC_STR("table"));
    shapec_bind_i64(&binder, SHAPEC_STR("\xff"), 1);
    fails(SHAPEC_INVALID, "table[\"\\xFF\"]: is not UTF-8");
}

TEST(the_outermost_struct_is_bound_by_its_fields_even_if_transparent)
{
    e_shape shape;

    shapec_bind_begin(&binder, &e_shape_descriptor, NULL, NULL);
    shapec_bind_i64s(&binder, SHAPEC_STR("dims"), (const int64_t[]){2, 3}, 2);
    assert_ok(shapec_bind_end(&binder, &shape));
    assert_yaml(e_shape, &shape, "[2, 3]");
}

TEST(one_close_too_many_is_a_fault)
{
    begin();
    shapec_bind_close(&binder);
    fails(SHAPEC_INVALID, "shapec_bind_close has nothing to close");
}

TEST(pairs_may_be_ignored_renamed_or_broadcast)
{
    static const int64_t numbers[] = {1, 2};
    e_conv conv;

    shapec_bind_begin(&binder, &e_conv_descriptor, NULL, NULL);
    shapec_bind_open(&binder, SHAPEC_STR("other"));
    shapec_bind_i64(&binder, SHAPEC_STR("width"), 999);
    shapec_bind_i64s(&binder, SHAPEC_STR("kernel"), numbers, 2);
    shapec_bind_open_list(&binder, SHAPEC_STR("eos"));
    shapec_bind_close(&binder);
    shapec_bind_close(&binder);
    shapec_bind_i64s(&binder, SHAPEC_STR("another"), numbers, 2);
    shapec_bind_i64(&binder, SHAPEC_STR("dim"), 5);
    shapec_bind_i64(&binder, SHAPEC_STR("kernel"), 3);
    assert_ok(shapec_bind_end(&binder, &conv));
    assert_yaml(e_conv, &conv, "{width: 5, kernel: [3, 3]}");
}

/* The value as YAML, or the error. */
static void describe_end(char *text, size_t size)
{
    e_value v;

    if (shapec_bind_end(&binder, &v))
        assert_true(snprintf(text, size, "%s %s", shapec_status_name(err.status), err.path) > 0);
    else
        e_value_to_yaml(&v, text, size);
}

/* Integers take the short cuts, and their text does not. */
TEST(a_whole_list_binds_as_the_text_of_its_elements_does)
{
    static const char *const names[] = {"ints",  "dims",  "axes",  "few", "pair",
                                        "shape", "bytes", "front", "u8",  "table"};
    static const int64_t numbers[] = {0, 1, 2, 3, 3, 4, -1, -2, 255, 256, 32768, -32769, INT64_MIN};

    for (int round = 0; round < 5000; round++) {
        const shapec_str name = shapec_str_of(names[random_bits() % COUNT(names)]);
        const size_t count = (size_t)(random_bits() % 5);
        int64_t items[4];
        char results[2][200];

        for (size_t i = 0; i < count; i++)
            items[i] = numbers[random_bits() % (random_bits() % 2 ? 5 : COUNT(numbers))];
        for (int as_text = 0; as_text < 2; as_text++) {
            shapec_arena arena = shapec_arena_heap();

            shapec_bind_begin(&binder, &e_value_descriptor, &arena, &err);
            if (shapec_str_equal(name, SHAPEC_STR("front")))
                shapec_bind_open(&binder, SHAPEC_STR("padding"));
            if (as_text)
                shapec_bind_open_list(&binder, name);
            else
                shapec_bind_i64s(&binder, name, items, count);
            for (size_t i = 0; as_text && i < count; i++) {
                char digits[24];

                assert_true(snprintf(digits, sizeof digits, "%" PRId64, items[i]) > 0);
                shapec_bind_text(&binder, SHAPEC_NO_NAME, shapec_str_of(digits));
            }
            describe_end(results[as_text], sizeof results[0]);
            shapec_arena_free(&arena);
        }
        assert_string_equal(results[0], results[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_fill_a_struct_in_any_scratch_that_suffices),
        cmocka_unit_test(a_long_list_outgrows_the_binders_own_room),
        cmocka_unit_test(a_whole_list_is_checked_like_its_elements),
        cmocka_unit_test(integers_and_floats_convert_as_casts_do),
        cmocka_unit_test(a_float_meets_its_bounds_as_in_c),
        cmocka_unit_test(a_number_suits_any_field_that_can_hold_it),
        cmocka_unit_test(a_number_is_never_cut_to_fit),
        cmocka_unit_test(the_first_fault_is_kept),
        cmocka_unit_test(a_string_and_a_key_must_be_utf8),
        cmocka_unit_test(the_outermost_struct_is_bound_by_its_fields_even_if_transparent),
        cmocka_unit_test(one_close_too_many_is_a_fault),
        cmocka_unit_test(pairs_may_be_ignored_renamed_or_broadcast),
        cmocka_unit_test(a_whole_list_binds_as_the_text_of_its_elements_does),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
