/* What a caller sees of a failure, through the bundled types. */
#include "checks.h"
#include "loco_attr.gen.h"
#include "loco_ops.gen.h"
#include "loco_tensor.gen.h"

TEST(a_broken_bound_has_its_path)
{
    loco_conv2d conv = LOCO_CONV2D_INIT;
    shapec_error err;

    conv.sliding.stride.vertical = 0;
    assert_status(loco_conv2d_validate(&conv, &err), INVALID);
    assert_error(err, "sliding.stride.vertical: must be at least 1, is 0");
}

TEST(a_false_rule_has_its_operands)
{
    loco_feature_shape shape = LOCO_FEATURE_SHAPE_INIT;
    loco_feature_index at = LOCO_FEATURE_INDEX_INIT;
    uint64_t offset;
    shapec_error err;

    shape.count = 1, shape.depth = 3, shape.height = 224, shape.width = 224;
    at.row = 224;
    assert_status(loco_feature_index_offset_nchw(&offset, &at, &shape, &err), INVALID);
    assert_error(err, "0 <= row < shape.height does not hold (row = 224, shape.height = 224)");
}

TEST(a_false_rule_in_a_loop_names_its_elements)
{
    const loco_tensor_shape shape = {3, {4, 5, 6}};
    const loco_tensor_index at = {3, {3, 9, 0}};
    shapec_error err;

    assert_status(loco_tensor_index_check_within(&at, &shape, &err), INVALID);
    assert_error(err, "all(c < d for c, d in zip(coords, shape.dims)) does not hold "
                      "at coords[1], shape.dims[1] (c = 9, d = 5)");
}

TEST(a_fault_in_text_has_its_place_and_outlives_the_text)
{
    char text[] = "attrs:\n  T: {type:\n    hlaf}\nname: f\n";
    shapec_arena arena = shapec_arena_heap();
    loco_cop_call call;
    shapec_error err;

    assert_status(LOAD(loco_cop_call, &call, text, &arena, &err), INVALID);
    memset(text, 'x', sizeof text);
    shapec_arena_free(&arena);
    assert_int_equal(err.line, 3);
    assert_int_equal(err.column, 5);
    assert_error(err,
                 "3:5: attrs[\"T\"].type: \"hlaf\" is not a data_type; did you mean \"half\"?");
}

TEST(an_error_is_written_only_on_failure)
{
    const loco_conv2d conv = LOCO_CONV2D_INIT;
    unsigned char before[sizeof(shapec_error)];
    shapec_error err;

    memset(before, 0x5a, sizeof before);
    memcpy(&err, before, sizeof err);
    assert_ok(loco_conv2d_validate(&conv, &err));
    assert_memory_equal(&err, before, sizeof err);
}

TEST(an_error_is_cut_to_its_buffer_as_snprintf_would)
{
    const loco_extent_2d extent = {0, 1};
    shapec_error err;
    char whole[100];
    char part[5];

    assert_status(loco_extent_2d_validate(&extent, &err), INVALID);

    const size_t length = shapec_error_format(&err, whole, sizeof whole);
    assert_int_equal(length, strlen(whole));
    assert_int_equal(shapec_error_format(&err, NULL, 0), length);
    assert_int_equal(shapec_error_format(&err, part, sizeof part), length);
    whole[sizeof part - 1] = '\0';
    assert_string_equal(part, whole);
}

TEST(a_setter_checks_its_value_and_leaves_invariants_to_validate)
{
    const loco_padding_2d padding = {1, 1, 1, 1};
    const loco_extent_2d zero = {0, 0};
    loco_sliding sliding = LOCO_SLIDING_INIT;

    assert_status(loco_sliding_set_stride(&sliding, &zero), INVALID);
    assert_ok(loco_sliding_set_pad_mode(&sliding, LOCO_PAD_MODE_VALID));
    assert_ok(loco_sliding_set_padding(&sliding, &padding));
    assert_status(loco_sliding_validate(&sliding, NULL), INVALID);
    assert_ok(loco_sliding_set_pad_mode(&sliding, LOCO_PAD_MODE_EXPLICIT));
    assert_ok(loco_sliding_validate(&sliding, NULL));
}

TEST(a_function_never_answers_from_a_broken_value)
{
    const loco_kernel_shape kernel = {8, 3, 3, 3};
    loco_feature_shape shape = {1, 3, 8, 8};
    loco_conv2d conv = LOCO_CONV2D_INIT;
    shapec_error err;

    conv.sliding.stride.horizontal = 0;
    assert_status(loco_conv2d_output_shape(&shape, &conv, &shape, &kernel, &err), INVALID);
    assert_error(err, "sliding.stride.horizontal: must be at least 1, is 0");
    assert_yaml(loco_feature_shape, &shape, "{count: 1, depth: 3, height: 8, width: 8}");

    conv.sliding.stride.horizontal = 2;
    assert_ok(loco_conv2d_output_shape(&shape, &conv, &shape, &kernel, NULL));
    assert_yaml(loco_feature_shape, &shape, "{count: 1, depth: 8, height: 6, width: 3}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_bound_has_its_path),
        cmocka_unit_test(a_false_rule_has_its_operands),
        cmocka_unit_test(a_false_rule_in_a_loop_names_its_elements),
        cmocka_unit_test(a_fault_in_text_has_its_place_and_outlives_the_text),
        cmocka_unit_test(an_error_is_written_only_on_failure),
        cmocka_unit_test(an_error_is_cut_to_its_buffer_as_snprintf_would),
        cmocka_unit_test(a_setter_checks_its_value_and_leaves_invariants_to_validate),
        cmocka_unit_test(a_function_never_answers_from_a_broken_value),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
