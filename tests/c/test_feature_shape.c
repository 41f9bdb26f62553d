/* loco_feature_shape: unknown is a value of its own. */
#include "checks.h"
#include "loco_feature.gen.h"

TEST(every_extent_starts_unknown_and_not_zero)
{
    static const loco_feature_shape constant = LOCO_FEATURE_SHAPE_INIT;
    const loco_feature_shape zeros = {0, 0, 0, 0};
    loco_feature_shape shape = zeros;

    loco_feature_shape_init(&shape);
    assert_int_equal(loco_feature_shape_get_count(&shape), SHAPEC_DIM_UNKNOWN);
    assert_int_equal(loco_feature_shape_get_depth(&shape), SHAPEC_DIM_UNKNOWN);
    assert_int_equal(loco_feature_shape_get_height(&shape), SHAPEC_DIM_UNKNOWN);
    assert_int_equal(loco_feature_shape_get_width(&shape), SHAPEC_DIM_UNKNOWN);
    assert_ok(loco_feature_shape_validate(&shape, NULL));
    assert_true(loco_feature_shape_equal(&shape, &constant));
    assert_false(loco_feature_shape_equal(&shape, &zeros));
}

TEST(an_unknown_extent_equals_itself_and_hashes_alike)
{
    const loco_feature_shape a = {SHAPEC_DIM_UNKNOWN, 3, 224, 224};
    const loco_feature_shape same = a;
    const loco_feature_shape swapped = {3, SHAPEC_DIM_UNKNOWN, 224, 224};

    assert_true(loco_feature_shape_equal(&a, &a));
    assert_true(loco_feature_shape_equal(&a, &same));
    assert_false(loco_feature_shape_equal(&a, &swapped));
    assert_int_equal(loco_feature_shape_hash(&a), loco_feature_shape_hash(&same));
    assert_int_not_equal(loco_feature_shape_hash(&a), loco_feature_shape_hash(&swapped));
}

TEST(each_setter_changes_its_own_extent)
{
    loco_feature_shape shape = LOCO_FEATURE_SHAPE_INIT;

    assert_ok(loco_feature_shape_set_count(&shape, 1));
    assert_ok(loco_feature_shape_set_depth(&shape, 2));
    assert_ok(loco_feature_shape_set_height(&shape, 3));
    assert_ok(loco_feature_shape_set_width(&shape, 0));
    assert_yaml(loco_feature_shape, &shape, "{count: 1, depth: 2, height: 3, width: 0}");
    assert_ok(loco_feature_shape_set_count(&shape, SHAPEC_DIM_UNKNOWN));
    assert_yaml(loco_feature_shape, &shape, "{count: unknown, depth: 2, height: 3, width: 0}");
}

TEST(a_negative_extent_is_refused_wherever_it_comes_in)
{
    loco_feature_shape shape = {1, 2, 3, 4};
    shapec_dim elements = 7;
    shapec_error err;

    assert_status(loco_feature_shape_set_height(&shape, -2), INVALID);
    assert_status(LOAD(loco_feature_shape, &shape, "{count: 5, height: -2}", NULL, NULL), INVALID);
    assert_yaml(loco_feature_shape, &shape, "{count: 1, depth: 2, height: 3, width: 4}");

    shape.height = -2;
    assert_status(loco_feature_shape_validate(&shape, &err), INVALID);
    assert_error(err, "height: must be at least 0 or unknown, is -2");
    assert_status(loco_feature_shape_num_elements(&elements, &shape, NULL), INVALID);
    assert_int_equal(elements, 7);
}

static shapec_dim elements_of(loco_feature_shape shape)
{
    shapec_dim elements = -7;

    assert_ok(loco_feature_shape_num_elements(&elements, &shape, NULL));
    return elements;
}

TEST(unknown_spreads_through_a_product_unless_a_factor_is_zero)
{
    assert_int_equal(elements_of((loco_feature_shape){2, 3, 224, 224}), 301056);
    assert_int_equal(elements_of((loco_feature_shape){-1, 3, 224, 224}), SHAPEC_DIM_UNKNOWN);
    assert_int_equal(elements_of((loco_feature_shape){-1, -1, 224, 224}), SHAPEC_DIM_UNKNOWN);
    assert_int_equal(elements_of((loco_feature_shape){-1, 3, 224, 0}), 0);
    assert_int_equal(elements_of((loco_feature_shape){INT64_MAX, INT64_MAX, 2, 0}), 0);
}

TEST(a_count_that_no_dim_can_hold_is_an_overflow)
{
    const loco_feature_shape shape = {INT64_C(1) << 62, 2, 1, 1};
    shapec_dim elements = 7;

    assert_int_equal(elements_of((loco_feature_shape){1, INT64_MAX, 1, 1}), INT64_MAX);
    assert_status(loco_feature_shape_num_elements(&elements, &shape, NULL), OVERFLOW);
    assert_int_equal(elements, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_extent_starts_unknown_and_not_zero),
        cmocka_unit_test(an_unknown_extent_equals_itself_and_hashes_alike),
        cmocka_unit_test(each_setter_changes_its_own_extent),
        cmocka_unit_test(a_negative_extent_is_refused_wherever_it_comes_in),
        cmocka_unit_test(unknown_spreads_through_a_product_unless_a_factor_is_zero),
        cmocka_unit_test(a_count_that_no_dim_can_hold_is_an_overflow),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
