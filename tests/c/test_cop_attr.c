/* loco_cop_attr and loco_cop_call: every kind of TensorFlow attribute. */
#include "checks.h"
#include "loco_attr.gen.h"
#include <math.h>

/* One value of each kind, in the order of the kinds, as T_to_yaml writes it. */
static const char *const samples[] = {
    "{int: -9223372036854775808}",
    "{float: 0.1}",
    "{string: \"a\\x00b\"}",
    "{bool: true}",
    "{type: half}",
    "{shape: {dims: [unknown, 3]}}",
    "{tensor: {dtype: uint8, shape: [2], content: ab}}",
    "{func: {name: body, attrs: {T: {type: half}}}}",
    "{int_list: [1, 2]}",
    "{float_list: [.inf, -0.0]}",
    "{string_list: [a, \"\"]}",
    "{bool_list: [true, false]}",
    "{type_list: [float, int32]}",
    "{shape_list: [{}, {dims: []}]}",
    "{tensor_list: [{dtype: float, shape: [0], content: \"\"}]}",
    "{func_list: [{name: f, attrs: {}}]}",
};

TEST(all_sixteen_kinds_load_clone_and_come_back)
{
    for (size_t kind = 0; kind < 16; kind++) {
        shapec_arena first = shapec_arena_heap();
        shapec_arena second = shapec_arena_heap();
        loco_cop_attr attr = LOCO_COP_ATTR_INIT;
        loco_cop_attr copy = LOCO_COP_ATTR_INIT;

        assert_ok(LOAD(loco_cop_attr, &attr, samples[kind], &first, NULL));
        assert_int_equal(attr.kind, kind);
        assert_ok(loco_cop_attr_clone(&copy, &attr, &second));
        assert_true(loco_cop_attr_equal(&copy, &attr));
        assert_int_equal(loco_cop_attr_hash(&copy), loco_cop_attr_hash(&attr));
        shapec_arena_free(&first);
        assert_ok(loco_cop_attr_validate(&copy, NULL));
        assert_yaml(loco_cop_attr, &copy, samples[kind]);
        shapec_arena_free(&second);
    }
}

TEST(the_variants_macro_maps_each_kind_to_its_type)
{
    loco_cop_attr attr;
    size_t kinds = 0;

#define CHECK(kind, member, type) \
    assert_int_equal(kind, kinds++); \
    assert_true(__builtin_types_compatible_p(__typeof__(attr.as.member), type));
    LOCO_COP_ATTR_VARIANTS(CHECK)
    assert_true(kinds >= 16); /* users add their own */
    assert_true(_Generic(attr.as.int_, int64_t : true, default : false));
    assert_true(_Generic(attr.as.float_, float : true, default : false));
}

TEST(a_getter_gives_null_for_another_kind)
{
    const int64_t strides[] = {1, 2};
    loco_cop_attr attr = LOCO_COP_ATTR_INIT;

    assert_int_equal(*loco_cop_attr_get_int(&attr), 0);
    assert_null(loco_cop_attr_get_float(&attr));
    assert_ok(loco_cop_attr_set_float(&attr, 0.5F));
    assert_int_equal(attr.kind, LOCO_COP_ATTR_KIND_FLOAT);
    assert_true(*loco_cop_attr_get_float(&attr) == 0.5F);
    assert_null(loco_cop_attr_get_int(&attr));
    assert_ok(loco_cop_attr_set_int_list(&attr, strides, 2));
    assert_ptr_equal(loco_cop_attr_get_int_list(&attr)->items, strides);
    assert_int_equal(loco_cop_attr_get_int_list(&attr)->count, 2);
}

TEST(a_refused_value_leaves_the_old_kind)
{
    loco_cop_attr attr = LOCO_COP_ATTR_INIT;

    assert_status(loco_cop_attr_set_type(&attr, (loco_data_type)0), INVALID);
    assert_status(LOAD(loco_cop_attr, &attr, "{int: 0.5}", NULL, NULL), WRONG_KIND);
    assert_status(LOAD(loco_cop_attr, &attr, "{int: 1, float: 1}", NULL, NULL), INVALID);
    assert_yaml(loco_cop_attr, &attr, "{int: 0}");
    while (loco_cop_attr_kind_name(attr.kind)) /* to just past the last */
        attr.kind = (loco_cop_attr_kind)(attr.kind + 1);
    assert_status(loco_cop_attr_validate(&attr, NULL), INVALID);
}

static bool floats_are_same(float left, float right)
{
    loco_cop_attr a = LOCO_COP_ATTR_INIT;
    loco_cop_attr b = LOCO_COP_ATTR_INIT;

    assert_ok(loco_cop_attr_set_float(&a, left));
    assert_ok(loco_cop_attr_set_float(&b, right));
    assert_int_equal(loco_cop_attr_hash(&a) == loco_cop_attr_hash(&b), loco_cop_attr_equal(&a, &b));
    return loco_cop_attr_equal(&a, &b);
}

TEST(floats_compare_by_bits_and_all_nans_are_one)
{
    assert_true(floats_are_same(NAN, -NAN));
    assert_false(floats_are_same(0.0F, -0.0F));
}

TEST(kinds_and_types_have_names)
{
    loco_cop_attr_kind kind = LOCO_COP_ATTR_KIND_INT;
    loco_data_type type = LOCO_DATA_TYPE_FLOAT;

    assert_ok(loco_cop_attr_kind_parse(&kind, SHAPEC_STR("func_list")));
    assert_string_equal(loco_cop_attr_kind_name(kind), "func_list");
    assert_ok(loco_data_type_parse(&type, SHAPEC_STR("half")));
    assert_status(loco_data_type_parse(&type, SHAPEC_STR("hal")), INVALID);
    assert_int_equal(type, 19);
    assert_null(loco_data_type_name((loco_data_type)0));
}

TEST(an_unknown_rank_is_not_a_scalar)
{
    const loco_partial_shape any = LOCO_PARTIAL_SHAPE_INIT;
    loco_partial_shape shape = any;

    assert_ok(loco_partial_shape_set_dims(&shape, NULL, 0));
    assert_true(loco_partial_shape_has_dims(&shape));
    assert_false(loco_partial_shape_equal(&shape, &any));
    loco_partial_shape_clear_dims(&shape);
    assert_true(loco_partial_shape_equal(&shape, &any));
}

TEST(a_tensors_content_must_fill_its_shape)
{
    const shapec_dim dims[] = {2, SHAPEC_DIM_UNKNOWN};
    loco_tensor tensor = {LOCO_DATA_TYPE_HALF, {dims, 1}, SHAPEC_BYTES_INIT("abcd")};

    assert_ok(loco_tensor_validate(&tensor, NULL));
    tensor.dtype = LOCO_DATA_TYPE_FLOAT;
    assert_status(loco_tensor_validate(&tensor, NULL), INVALID);
    tensor.dtype = LOCO_DATA_TYPE_STRING;
    assert_ok(loco_tensor_validate(&tensor, NULL));
    tensor.shape.count = 2;
    assert_status(loco_tensor_validate(&tensor, NULL), INVALID);
}

TEST(put_keeps_keys_sorted_and_never_changes_a_copy)
{
    shapec_arena arena = shapec_arena_heap();
    loco_cop_call call = LOCO_COP_CALL_INIT;
    loco_cop_attr attr = LOCO_COP_ATTR_INIT;

    assert_ok(loco_cop_call_put_attrs(&call, SHAPEC_STR("b"), &attr, &arena));
    assert_ok(loco_cop_call_put_attrs(&call, SHAPEC_STR("a"), &attr, &arena));

    const loco_cop_call before = call;
    assert_ok(loco_cop_attr_set_bool(&attr, true));
    assert_ok(loco_cop_call_put_attrs(&call, SHAPEC_STR("b"), &attr, &arena));
    assert_status(loco_cop_call_put_attrs(&call, SHAPEC_STR("c"), &attr, NULL), NO_MEMORY);
    assert_yaml(loco_cop_call, &call, "{name: \"\", attrs: {a: {int: 0}, b: {bool: true}}}");
    assert_yaml(loco_cop_call, &before, "{name: \"\", attrs: {a: {int: 0}, b: {int: 0}}}");
    assert_true(loco_cop_attr_equal(loco_cop_call_find_attrs(&call, SHAPEC_STR("b")), &attr));
    assert_null(loco_cop_call_find_attrs(&call, SHAPEC_STR("c")));
    shapec_arena_free(&arena);
}

TEST(a_call_that_holds_itself_is_invalid)
{
    loco_cop_call_attrs_entry entry = {SHAPEC_STR_INIT("self"), LOCO_COP_ATTR_INIT};
    shapec_arena arena = shapec_arena_heap();
    loco_cop_call copy;
    char text[16];

    entry.value.kind = LOCO_COP_ATTR_KIND_FUNC;
    entry.value.as.func = (loco_cop_call){SHAPEC_STR_INIT("f"), {&entry, 1}};

    const loco_cop_call call = entry.value.as.func;
    assert_status(loco_cop_call_validate(&call, NULL), INVALID);
    assert_status(loco_cop_call_clone(&copy, &call, &arena), INVALID);
    assert_false(loco_cop_call_equal(&call, &entry.value.as.func));
    assert_int_equal(loco_cop_call_hash(&call), 0);
    assert_int_equal(loco_cop_call_to_yaml(&call, text, sizeof text), 0);
    shapec_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_sixteen_kinds_load_clone_and_come_back),
        cmocka_unit_test(the_variants_macro_maps_each_kind_to_its_type),
        cmocka_unit_test(a_getter_gives_null_for_another_kind),
        cmocka_unit_test(a_refused_value_leaves_the_old_kind),
        cmocka_unit_test(floats_compare_by_bits_and_all_nans_are_one),
        cmocka_unit_test(kinds_and_types_have_names),
        cmocka_unit_test(an_unknown_rank_is_not_a_scalar),
        cmocka_unit_test(a_tensors_content_must_fill_its_shape),
        cmocka_unit_test(put_keeps_keys_sorted_and_never_changes_a_copy),
        cmocka_unit_test(a_call_that_holds_itself_is_invalid),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
