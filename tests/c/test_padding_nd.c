/* loco_padding_nd: two inline lists that share their rank. */
#include "checks.h"
#include "loco_padding.gen.h"

TEST(front_and_back_are_set_axis_by_axis)
{
    loco_padding_nd padding = LOCO_PADDING_ND_INIT;
    uint32_t front = 0;
    uint32_t back = 0;

    assert_int_equal(loco_padding_nd_get_rank(&padding), 0);
    assert_ok(loco_padding_nd_set_rank(&padding, 1));
    assert_ok(loco_padding_nd_set_front_at(&padding, 0, 1));
    assert_ok(loco_padding_nd_set_back_at(&padding, 0, 2));
    assert_ok(loco_padding_nd_get_front_at(&front, &padding, 0));
    assert_ok(loco_padding_nd_get_back_at(&back, &padding, 0));
    assert_int_equal(loco_padding_nd_get_rank(&padding), 1);
    assert_int_equal(front, 1);
    assert_int_equal(back, 2);
}

TEST(rank_resizes_both_lists_and_new_entries_are_zero)
{
    loco_padding_nd padding = {2, {1, 2}, {3, 4}};

    assert_ok(loco_padding_nd_set_rank(&padding, 1));
    assert_ok(loco_padding_nd_set_rank(&padding, 3));
    assert_yaml(loco_padding_nd, &padding, "{front: [1, 0, 0], back: [3, 0, 0]}");
    assert_ok(loco_padding_nd_set_rank(&padding, LOCO_MAX_RANK));
    assert_status(loco_padding_nd_set_rank(&padding, LOCO_MAX_RANK + 1), OUT_OF_RANGE);
    assert_int_equal(padding.rank, LOCO_MAX_RANK);
}

TEST(a_bad_axis_is_a_status)
{
    loco_padding_nd padding = {1, {1}, {2}};
    uint32_t amount = 7;

    assert_status(loco_padding_nd_get_front_at(&amount, &padding, 1), OUT_OF_RANGE);
    assert_status(loco_padding_nd_get_back_at(&amount, &padding, SIZE_MAX), OUT_OF_RANGE);
    assert_status(loco_padding_nd_set_front_at(&padding, 1, 5), OUT_OF_RANGE);
    assert_status(loco_padding_nd_set_back_at(&padding, LOCO_MAX_RANK, 5), OUT_OF_RANGE);
    assert_int_equal(amount, 7);
    assert_int_equal(padding.front[1], 0);
}

TEST(a_whole_list_must_have_the_shared_length)
{
    const uint32_t amounts[] = {5, 6, 7};
    loco_padding_nd padding = {2, {1, 2}, {3, 4}};

    assert_status(loco_padding_nd_set_front(&padding, amounts, 3), INVALID);
    assert_status(loco_padding_nd_set_front(&padding, amounts, 1), INVALID);
    assert_ok(loco_padding_nd_set_back(&padding, amounts, 2));
    assert_yaml(loco_padding_nd, &padding, "{front: [1, 2], back: [5, 6]}");
}

TEST(a_copy_is_whole_and_needs_no_arena)
{
    loco_padding_nd padding = {1, {1}, {2}};
    const loco_padding_nd assigned = padding;
    loco_padding_nd cloned = LOCO_PADDING_ND_INIT;

    assert_ok(loco_padding_nd_clone(&cloned, &padding, NULL));
    assert_ok(loco_padding_nd_set_front_at(&padding, 0, 9));
    assert_yaml(loco_padding_nd, &assigned, "{front: [1], back: [2]}");
    assert_true(loco_padding_nd_equal(&assigned, &cloned));
}

TEST(unused_capacity_plays_no_part_in_equality)
{
    const loco_padding_nd clean = {1, {1}, {2}};
    const loco_padding_nd littered = {1, {1, 8}, {2, 9}};

    assert_true(loco_padding_nd_equal(&clean, &littered));
    assert_int_equal(loco_padding_nd_hash(&clean), loco_padding_nd_hash(&littered));
}

TEST(a_rank_past_the_capacity_reads_nothing_outside)
{
    const loco_padding_nd broken = {UINT32_MAX, {0}, {0}};
    const loco_padding_nd copy = broken;
    loco_tensor_shape shape = {UINT32_MAX, {0}};
    uint32_t amount;

    assert_status(loco_padding_nd_validate(&broken, NULL), OUT_OF_RANGE);
    assert_status(loco_padding_nd_get_back_at(&amount, &broken, LOCO_MAX_RANK), OUT_OF_RANGE);
    assert_status(loco_padding_nd_output_shape(&shape, &broken, &shape, NULL), OUT_OF_RANGE);
    assert_int_equal(loco_padding_nd_hash(&broken), loco_padding_nd_hash(&copy));
}

TEST(padding_grows_known_extents_even_in_place)
{
    const loco_padding_nd padding = {3, {1, 1, UINT32_MAX}, {2, 2, UINT32_MAX}};
    loco_tensor_shape shape = {3, {4, SHAPEC_DIM_UNKNOWN, 0}};

    assert_ok(loco_padding_nd_output_shape(&shape, &padding, &shape, NULL));
    assert_yaml(loco_tensor_shape, &shape, "[7, unknown, 8589934590]");
}

TEST(a_failed_padding_leaves_the_output_alone)
{
    const loco_padding_nd padding = {2, {1, 1}, {0, 0}};
    const loco_tensor_shape vector = {1, {4}};
    loco_tensor_shape shape = {2, {4, INT64_MAX}};
    shapec_error err;

    assert_status(loco_padding_nd_output_shape(&shape, &padding, &vector, &err), INVALID);
    assert_error(err, "rank == input.rank does not hold (rank = 2, input.rank = 1)");
    assert_status(loco_padding_nd_output_shape(&shape, &padding, &shape, NULL), OVERFLOW);
    assert_yaml(loco_tensor_shape, &shape, "[4, 9223372036854775807]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(front_and_back_are_set_axis_by_axis),
        cmocka_unit_test(rank_resizes_both_lists_and_new_entries_are_zero),
        cmocka_unit_test(a_bad_axis_is_a_status),
        cmocka_unit_test(a_whole_list_must_have_the_shared_length),
        cmocka_unit_test(a_copy_is_whole_and_needs_no_arena),
        cmocka_unit_test(unused_capacity_plays_no_part_in_equality),
        cmocka_unit_test(a_rank_past_the_capacity_reads_nothing_outside),
        cmocka_unit_test(padding_grows_known_extents_even_in_place),
        cmocka_unit_test(a_failed_padding_leaves_the_output_alone),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
