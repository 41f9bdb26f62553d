/* Types that another header declares, and the layouts of hand-written C. */
#include "foreign.gen.h"

#include "checks.h"
#include "shapec_bind.h"

#define assert_invalid(T, v, status, text) \
    do { \
        shapec_error found; \
\
        assert_status(T##_validate(v, &found), status); \
        assert_error(found, text); \
    } while (0)

TEST(a_new_value_is_zero_where_the_schema_is_silent)
{
    static const ConvParams constant = F_CONV_INIT;
    ConvParams conv;

    memset(&conv, 0xff, sizeof conv);
    f_conv_init(&conv);
    assert_true(conv.unlisted == 0 && conv.rest.other == NULL && conv.padding == kPadSame);
    assert_true(conv.min == -1 && conv.num_axes == 1 && conv.rate.numerator == 25);
    assert_true(f_conv_equal(&conv, &constant));
    memset(&conv, 0xff, sizeof conv);
    assert_ok(LOAD(f_conv, &conv, "{stride: 3}", NULL, NULL));
    assert_true(conv.unlisted == 0 && conv.stride == 3);
}

TEST(an_unlisted_member_is_cloned_and_otherwise_ignored)
{
    const ConvParams plain = F_CONV_INIT;
    ConvParams conv = plain;
    ConvParams copy;

    conv.unlisted = 9;
    assert_true(f_conv_equal(&conv, &plain) && f_conv_hash(&conv) == f_conv_hash(&plain));
    assert_ok(f_conv_clone(&copy, &conv, NULL));
    assert_int_equal(copy.unlisted, 9);
    assert_yaml(f_conv, &conv,
                "{name: conv, stride: 1, padding: same, min: -1, level: 200, quantized: false, "
                "scale: 0.5, way: BACK, also_padding: kPadSame, code: kFloat, flags: [], "
                "axes: [1], rate: {denominator: 1, numerator: 25}}");
}

TEST(an_extern_enum_has_only_the_members_that_are_listed)
{
    ConvParams conv = F_CONV_INIT;
    Padding padding = kPadUnknown;
    TypeCode code = kInt;

    assert_ok(f_padding_parse(&padding, SHAPEC_STR("kPadWide")));
    assert_ok(f_conv_set_padding(&conv, padding));
    assert_string_equal(f_padding_name(conv.padding), "kPadWide");
    assert_ok(f_type_code_parse(&code, SHAPEC_STR("kFloat")));
    assert_int_equal(code, kFloat);
    assert_status(f_conv_set_way(&conv, STILL), INVALID);
    conv.padding = kPadUnknown;
    assert_invalid(f_conv, &conv, INVALID, "padding: 0 is no member of its enum");
}

TEST(a_base_gives_an_enum_its_width)
{
    Node node = F_NODE_INIT;

    assert_true(sizeof(f_small) == 1 && sizeof(f_opts) == 2 && sizeof(f_huge) == 8);
    assert_true(node.magic == 0xb5315258 && node.huge == UINT64_MAX && node.deep == INT64_MIN);
    assert_true(node.Which == kFirst && F_EXACT_SECOND == (ExactName)1);
    assert_string_equal(f_magic_name(F_MAGIC_START), "start");
    assert_string_equal(f_huge_name(node.huge), "top");
    assert_null(f_huge_name(UINT32_MAX));
    node.op = "add";
    node.magic = 0xb5315259;
    assert_invalid(f_node, &node, INVALID, "magic: 3039908441 is no member of its enum");
}

TEST(flags_are_a_list_of_names)
{
    shapec_arena arena = shapec_arena_heap();
    ConvParams conv = F_CONV_INIT;
    shapec_error err;
    Node node;
    char text[512];

    assert_ok(
        LOAD(f_node, &node, "{op: a, opts: [keep, fuse], wide: [last, first]}", &arena, NULL));
    assert_int_equal(node.opts, F_OPTS_FUSE | F_OPTS_KEEP);
    f_node_to_yaml(&node, text, sizeof text);
    assert_non_null(strstr(text, "opts: [fuse, keep], wide: [first, last]"));
    assert_status(f_node_set_opts(&node, 0x2), INVALID);
    node.opts = 0x7;
    assert_invalid(f_node, &node, INVALID, "opts: the bits 6 have no name");
    f_node_to_yaml(&node, text, sizeof text);
    assert_non_null(strstr(text, "opts: [fuse, 6]"));
    assert_status(LOAD(f_node, &node, "{opts: [fuze]}", &arena, &err), INVALID);
    assert_error(err, "1:9: opts: \"fuze\" is not an opts; did you mean \"fuse\"?");
    assert_status(LOAD(f_node, &node, "{opts: 1}", &arena, &err), WRONG_KIND);

    conv.flags = BUF_QUEUED;
    assert_status(f_conv_validate(&conv, NULL), INVALID);
    conv.flags |= BUF_MAPPED | BUF_LAST;
    assert_ok(f_conv_validate(&conv, NULL));
    shapec_arena_free(&arena);
}

TEST(the_binder_takes_flags_as_a_list)
{
    shapec_binder binder;
    ConvParams conv;

    shapec_bind_begin(&binder, &f_conv_descriptor, NULL, NULL);
    shapec_bind_open_list(&binder, SHAPEC_STR("flags"));
    shapec_bind_text(&binder, SHAPEC_NO_NAME, SHAPEC_STR("BUF_LAST"));
    shapec_bind_close(&binder);
    shapec_bind_i64s(&binder, SHAPEC_STR("axes"), (const int64_t[]){3, 4}, 2);
    assert_ok(shapec_bind_end(&binder, &conv));
    assert_true(conv.flags == BUF_LAST && conv.num_axes == 2 && conv.axes[1] == 4);
}

TEST(null_says_that_an_optional_view_is_absent)
{
    shapec_arena arena = shapec_arena_heap();
    f_tensor absent;
    f_tensor empty;
    f_tensor copy;

    assert_ok(LOAD(f_tensor, &absent, "{shape: []}", NULL, NULL));
    assert_ok(LOAD(f_tensor, &empty, "{shape: [], strides: [], label: ''}", NULL, NULL));
    assert_true(!absent.strides && !absent.label && !absent.base && !f_tensor_has_strides(&absent));
    assert_true(empty.strides && empty.label && !f_tensor_equal(&absent, &empty));
    assert_ok(f_tensor_clone(&copy, &empty, NULL));
    assert_yaml(f_tensor, &copy, "{shape: [], strides: [], label: \"\", offset: 0}");
    f_tensor_clear_strides(&copy);
    f_tensor_clear_label(&copy);
    assert_true(f_tensor_equal(&copy, &absent));
    assert_status(LOAD(f_tensor, &copy, "{shape: [1], strides: [1, 2]}", &arena, NULL), INVALID);
    shapec_arena_free(&arena);
}

TEST(a_clone_owns_its_views_and_shares_its_pointers)
{
    shapec_arena arena = shapec_arena_heap();
    long long shape[] = {2, 3};
    char label[] = "flat";
    f_tensor base = F_TENSOR_INIT;
    f_tensor tensor = {shape, 2, shape, NULL, label, 8, &base};
    f_tensor copy;

    assert_ok(f_tensor_clone(&copy, &tensor, &arena));
    assert_true(f_tensor_equal(&copy, &tensor) && f_tensor_hash(&copy) == f_tensor_hash(&tensor));
    assert_true(copy.shape != shape && copy.label != label && copy.base != &base);
    assert_ptr_equal(f_tensor_get_data(&copy), shape);
    assert_yaml(f_tensor, &copy,
                "{shape: [2, 3], label: flat, offset: 8, base: {shape: [], offset: 0}}");
    assert_ok(f_tensor_set_data(&copy, label));
    assert_false(f_tensor_equal(&copy, &tensor));
    assert_ok(LOAD(f_tensor, &copy, "{shape: []}", NULL, NULL));
    assert_null(copy.data);
    assert_status(LOAD(f_tensor, &copy, "{shape: [], data: 4096}", NULL, NULL), WRONG_KIND);
    shapec_arena_free(&arena);
}

TEST(a_count_cannot_grow_past_its_views)
{
    const int64_t shape[] = {2, 3};
    f_tensor tensor = F_TENSOR_INIT;
    int64_t extent = 0;

    assert_status(f_tensor_set_shape(&tensor, shape, 2), INVALID);
    assert_status(f_tensor_set_ndim(&tensor, -1), INVALID);
    assert_ok(f_tensor_set_ndim(&tensor, 2));
    assert_status(f_tensor_set_shape(&tensor, NULL, 2), INVALID);
    assert_ok(f_tensor_set_shape(&tensor, shape, 2));
    assert_ok(f_tensor_set_ndim(&tensor, 1));
    assert_ok(f_tensor_get_shape_at(&extent, &tensor, 0));
    assert_int_equal(extent, 2);
    assert_status(f_tensor_get_shape_at(&extent, &tensor, 1), OUT_OF_RANGE);
    assert_status(f_tensor_get_strides_at(&extent, &tensor, 0), OUT_OF_RANGE);
    assert_ok(f_tensor_set_ndim(&tensor, 3));
    assert_null(tensor.shape);
}

/* All that may be done with a broken tensor. The sanitizers are the judge. */
static void use_broken(const f_tensor *tensor)
{
    shapec_arena arena = shapec_arena_heap();
    f_tensor copy = *tensor;
    size_t elements;
    int64_t extent;

    assert_true(f_tensor_equal(tensor, &copy) && f_tensor_hash(tensor) == f_tensor_hash(&copy));
    assert_int_not_equal(f_tensor_to_yaml(tensor, NULL, 0), 0);
    assert_int_not_equal(f_tensor_clone(&copy, tensor, &arena), SHAPEC_OK);
    assert_status(f_tensor_elements(&elements, tensor, NULL), INVALID);
    assert_status(f_tensor_get_shape_at(&extent, tensor, 0), OUT_OF_RANGE);
    shapec_arena_free(&arena);
}

TEST(a_negative_count_or_a_null_view_is_never_followed)
{
    long long shape[] = {2};
    f_tensor tensor = F_TENSOR_INIT;
    ConvParams conv = F_CONV_INIT;

    tensor.ndim = 1;
    assert_invalid(f_tensor, &tensor, INVALID, "shape: must not be NULL");
    use_broken(&tensor);
    tensor.shape = shape;
    tensor.ndim = -1;
    assert_invalid(f_tensor, &tensor, INVALID, "ndim: must be at least 0, is -1");
    use_broken(&tensor);

    conv.num_axes = INT32_MIN;
    assert_invalid(f_conv, &conv, INVALID, "rank: must be at least 0, is -2147483648");
    assert_true(f_conv_equal(&conv, &conv) && f_conv_hash(&conv) && f_conv_to_yaml(&conv, NULL, 0));
    assert_ok(f_conv_set_rank(&conv, 2));
}

TEST(a_cstring_is_never_read_past_its_room)
{
    shapec_arena arena = shapec_arena_heap();
    ConvParams conv = F_CONV_INIT;
    Node node = F_NODE_INIT;
    shapec_error err;
    bool is_op;

    assert_status(f_conv_set_name(&conv, "12345678"), OUT_OF_RANGE);
    assert_status(f_conv_set_name(&conv, NULL), MISSING);
    assert_ok(f_conv_set_name(&conv, "1234567"));
    assert_string_equal(f_conv_get_name(&conv), "1234567");
    memset(conv.name, 'x', sizeof conv.name);
    assert_invalid(f_conv, &conv, OUT_OF_RANGE, "name: must have length at most 7, has 8");
    assert_true(f_conv_equal(&conv, &conv) && f_conv_hash(&conv) && f_conv_to_yaml(&conv, NULL, 0));
    assert_null(f_conv_get_name(&conv));

    assert_invalid(f_node, &node, MISSING, "op: must not be NULL");
    assert_true(f_node_equal(&node, &node) && f_node_hash(&node) && f_node_to_yaml(&node, NULL, 0));
    node.op = "\xff";
    assert_invalid(f_node, &node, INVALID, "op: is not UTF-8");
    node.op = "add";
    assert_status(f_node_is_op(&is_op, &node, NULL, NULL), MISSING);
    assert_status(LOAD(f_node, &node, "{op: \"a\\0b\"}", &arena, &err), INVALID);
    assert_error(err, "1:6: op: must not hold a NUL");
    shapec_arena_free(&arena);
}

TEST(what_follows_the_nul_plays_no_part)
{
    const ConvParams plain = F_CONV_INIT;
    ConvParams conv = plain;

    conv.name[6] = 'x';
    assert_true(f_conv_equal(&conv, &plain) && f_conv_hash(&conv) == f_conv_hash(&plain));
}

TEST(packed_and_overaligned_structs_are_read_where_they_lie)
{
    const struct fract rate = {30, 1};
    Packet packets[2] = {F_PACKET_INIT, F_PACKET_INIT};
    Vector vector;
    uint64_t total = 0;

    for (size_t i = 0; i < 2; i++) {
        assert_ok(f_packet_set_rate(&packets[i], &rate));
        assert_ok(f_packet_set_sizes_at(&packets[i], 0, 9));
        assert_ok(f_packet_total(&total, &packets[i], NULL));
        assert_int_equal(total, 27);
    }
    assert_true(f_packet_equal(&packets[0], &packets[1]));
    assert_true(f_packet_hash(&packets[0]) == f_packet_hash(&packets[1]));
    assert_status(LOAD(f_packet, &packets[0], "{rate: {numerator: 1001}}", NULL, NULL), INVALID);
    assert_ok(LOAD(f_vector, &vector, "{lanes: [1, 2, 3, 4]}", NULL, NULL));
    assert_status(LOAD(f_vector, &vector, "{lanes: [4, 3, 2, 1]}", NULL, NULL), INVALID);
}

TEST(a_usize_has_the_range_of_the_machine)
{
    shapec_arena arena = shapec_arena_heap();
    const shapec_status past_32_bits = SIZE_MAX > UINT32_MAX ? SHAPEC_OK : SHAPEC_OVERFLOW;
    f_tensor tensor;
    size_t elements;

    assert_int_equal(LOAD(f_tensor, &tensor, "{shape: [], offset: 0x100000000}", NULL, NULL),
                     past_32_bits);
    assert_ok(LOAD(f_tensor, &tensor, "{shape: [65536, 65536]}", &arena, NULL));
    assert_int_equal(f_tensor_elements(&elements, &tensor, NULL), past_32_bits);
    shapec_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_value_is_zero_where_the_schema_is_silent),
        cmocka_unit_test(an_unlisted_member_is_cloned_and_otherwise_ignored),
        cmocka_unit_test(an_extern_enum_has_only_the_members_that_are_listed),
        cmocka_unit_test(a_base_gives_an_enum_its_width),
        cmocka_unit_test(flags_are_a_list_of_names),
        cmocka_unit_test(the_binder_takes_flags_as_a_list),
        cmocka_unit_test(null_says_that_an_optional_view_is_absent),
        cmocka_unit_test(a_clone_owns_its_views_and_shares_its_pointers),
        cmocka_unit_test(a_count_cannot_grow_past_its_views),
        cmocka_unit_test(a_negative_count_or_a_null_view_is_never_followed),
        cmocka_unit_test(a_cstring_is_never_read_past_its_room),
        cmocka_unit_test(what_follows_the_nul_plays_no_part),
        cmocka_unit_test(packed_and_overaligned_structs_are_read_where_they_lie),
        cmocka_unit_test(a_usize_has_the_range_of_the_machine),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
