/* loco_kernel_shape: made once, and counted without wrapping. */
#include "checks.h"
#include "loco_kernel.gen.h"

static loco_kernel_shape make(uint32_t count, uint32_t depth, uint32_t height, uint32_t width)
{
    loco_kernel_shape kernel = LOCO_KERNEL_SHAPE_INIT;

    assert_ok(loco_kernel_shape_make(&kernel, count, depth, height, width, NULL));
    return kernel;
}

static uint64_t elements_of(loco_kernel_shape kernel)
{
    uint64_t elements = 7;

    assert_ok(loco_kernel_shape_num_elements(&elements, &kernel, NULL));
    return elements;
}

TEST(the_constructor_takes_the_extents_in_order)
{
    const loco_kernel_shape kernel = make(64, 3, 7, 5);

    assert_int_equal(loco_kernel_shape_get_count(&kernel), 64);
    assert_int_equal(loco_kernel_shape_get_depth(&kernel), 3);
    assert_int_equal(loco_kernel_shape_get_height(&kernel), 7);
    assert_int_equal(loco_kernel_shape_get_width(&kernel), 5);
    assert_int_equal(elements_of(kernel), 6720);
}

/* This compiles only if the header has not taken the name for a setter. */
enum {
    loco_kernel_shape_set_count
};

TEST(kernels_are_equal_only_if_every_extent_is)
{
    const loco_kernel_shape kernel = make(1, 2, 3, 4);
    const loco_kernel_shape same = make(1, 2, 3, 4);
    const loco_kernel_shape others[] = {make(9, 2, 3, 4), make(1, 9, 3, 4), make(1, 2, 9, 4),
                                        make(1, 2, 3, 9)};

    assert_true(loco_kernel_shape_equal(&kernel, &same));
    for (size_t i = 0; i < 4; i++)
        assert_false(loco_kernel_shape_equal(&kernel, &others[i]));
}

TEST(the_count_is_exact_in_64_bits)
{
    assert_int_equal(elements_of(make(65536, 65536, 1, 1)), UINT64_C(1) << 32);
    assert_int_equal(elements_of(make(UINT32_MAX, 641, 6700417, 1)), UINT64_MAX);
    assert_int_equal(elements_of(make(UINT32_MAX, UINT32_MAX, UINT32_MAX, 0)), 0);
}

TEST(a_count_past_64_bits_is_an_overflow)
{
    const loco_kernel_shape kernel = make(65536, 65536, 65536, 65536);
    uint64_t elements = 7;
    shapec_error err;

    assert_status(loco_kernel_shape_num_elements(&elements, &kernel, &err), OVERFLOW);
    assert_status(err.status, OVERFLOW);
    assert_int_equal(elements, 7);
}

TEST(every_extent_must_be_given_when_loading)
{
    loco_kernel_shape kernel;
    shapec_error err;

    assert_status(LOAD(loco_kernel_shape, &kernel, "{count: 1, depth: 1, width: 1}", NULL, &err),
                  MISSING);
    assert_error(err, "1:1: height: is required");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_constructor_takes_the_extents_in_order),
        cmocka_unit_test(kernels_are_equal_only_if_every_extent_is),
        cmocka_unit_test(the_count_is_exact_in_64_bits),
        cmocka_unit_test(a_count_past_64_bits_is_an_overflow),
        cmocka_unit_test(every_extent_must_be_given_when_loading),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
