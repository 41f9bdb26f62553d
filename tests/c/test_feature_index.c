/* loco_feature_index: an index is checked against its shape. */
#include "checks.h"
#include "loco_feature.gen.h"

static const loco_feature_shape shape = {2, 3, 5, 7};

TEST(an_index_starts_at_the_origin)
{
    loco_feature_index at = LOCO_FEATURE_INDEX_INIT;

    assert_yaml(loco_feature_index, &at, "{batch: 0, channel: 0, row: 0, column: 0}");
    assert_ok(loco_feature_index_set_batch(&at, 1));
    assert_ok(loco_feature_index_set_channel(&at, 2));
    assert_ok(loco_feature_index_set_row(&at, 3));
    assert_ok(loco_feature_index_set_column(&at, UINT32_MAX));
    assert_int_equal(loco_feature_index_get_batch(&at), 1);
    assert_int_equal(loco_feature_index_get_channel(&at), 2);
    assert_int_equal(loco_feature_index_get_row(&at), 3);
    assert_int_equal(loco_feature_index_get_column(&at), UINT32_MAX);
}

TEST(each_axis_ends_just_before_its_extent)
{
    const loco_feature_index last = {1, 2, 4, 6};
    const struct {
        loco_feature_index at;
        const char *text;
    } outside[] = {
        {{2, 2, 4, 6}, "0 <= batch < shape.count does not hold (batch = 2, shape.count = 2)"},
        {{1, 3, 4, 6}, "0 <= channel < shape.depth does not hold (channel = 3, shape.depth = 3)"},
        {{1, 2, 5, 6}, "0 <= row < shape.height does not hold (row = 5, shape.height = 5)"},
        {{1, 2, 4, 7}, "0 <= column < shape.width does not hold (column = 7, shape.width = 7)"},
    };

    assert_true(loco_feature_index_is_within(&last, &shape));
    assert_ok(loco_feature_index_check_within(&last, &shape, NULL));
    for (size_t i = 0; i < 4; i++) {
        const loco_feature_index *at = &outside[i].at;
        uint64_t offset = 99;
        shapec_error err;

        assert_false(loco_feature_index_is_within(at, &shape));
        assert_status(loco_feature_index_check_within(at, &shape, &err), INVALID);
        assert_error(err, outside[i].text);
        assert_status(loco_feature_index_offset_nchw(&offset, at, &shape, &err), INVALID);
        assert_error(err, outside[i].text);
        assert_status(loco_feature_index_offset_nhwc(&offset, at, &shape, NULL), INVALID);
        assert_int_equal(offset, 99);
    }
}

TEST(an_unknown_extent_leaves_it_undecided_unless_another_axis_is_outside)
{
    const loco_feature_shape any_batch = {SHAPEC_DIM_UNKNOWN, 3, 5, 7};
    loco_feature_index at = LOCO_FEATURE_INDEX_INIT;
    uint64_t offset = 99;

    assert_false(loco_feature_index_is_within(&at, &any_batch));
    assert_status(loco_feature_index_check_within(&at, &any_batch, NULL), UNKNOWN);
    assert_status(loco_feature_index_offset_nchw(&offset, &at, &any_batch, NULL), UNKNOWN);
    assert_int_equal(offset, 99);
    at.column = 7;
    assert_status(loco_feature_index_check_within(&at, &any_batch, NULL), INVALID);
}

TEST(nothing_is_within_an_empty_or_a_broken_shape)
{
    const loco_feature_shape empty = {2, 0, 5, 7};
    const loco_feature_shape broken = {2, -2, 5, 7};
    const loco_feature_index at = LOCO_FEATURE_INDEX_INIT;
    uint64_t offset;

    assert_status(loco_feature_index_check_within(&at, &empty, NULL), INVALID);
    assert_status(loco_feature_index_check_within(&at, &broken, NULL), INVALID);
    assert_status(loco_feature_index_offset_nchw(&offset, &at, &broken, NULL), INVALID);
}

TEST(offsets_count_through_each_layout)
{
    for (uint32_t n = 0; n < 2 * 3 * 5 * 7; n++) {
        const loco_feature_index nchw = {n / 105, n / 35 % 3, n / 7 % 5, n % 7};
        const loco_feature_index nhwc = {n / 105, n % 3, n / 21 % 5, n / 3 % 7};
        uint64_t offset = UINT64_MAX;

        assert_ok(loco_feature_index_offset_nchw(&offset, &nchw, &shape, NULL));
        assert_int_equal(offset, n);
        offset = UINT64_MAX;
        assert_ok(loco_feature_index_offset_nhwc(&offset, &nhwc, &shape, NULL));
        assert_int_equal(offset, n);
    }
}

TEST(in_a_huge_shape_only_the_offset_itself_must_fit)
{
    const shapec_dim big = INT64_C(1) << 32;
    const loco_feature_shape huge = {big, big, big, big};
    const loco_feature_index last_that_fits = {0, 0, UINT32_MAX, UINT32_MAX};
    const loco_feature_index next = {0, 1, 0, 0};
    uint64_t offset = 0;

    assert_ok(loco_feature_index_offset_nchw(&offset, &last_that_fits, &huge, NULL));
    assert_int_equal(offset, UINT64_MAX);
    assert_status(loco_feature_index_offset_nchw(&offset, &next, &huge, NULL), OVERFLOW);
    assert_int_equal(offset, UINT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_starts_at_the_origin),
        cmocka_unit_test(each_axis_ends_just_before_its_extent),
        cmocka_unit_test(an_unknown_extent_leaves_it_undecided_unless_another_axis_is_outside),
        cmocka_unit_test(nothing_is_within_an_empty_or_a_broken_shape),
        cmocka_unit_test(offsets_count_through_each_layout),
        cmocka_unit_test(in_a_huge_shape_only_the_offset_itself_must_fit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
