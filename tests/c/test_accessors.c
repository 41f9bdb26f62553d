/* Each accessor of each kind of field in kinds.yaml. */
#include "kinds.gen.h"

#include <math.h>

#include "checks.h"

#define assert_text(text, literal) assert_true(shapec_str_equal(text, SHAPEC_STR(literal)))

/* The call fails with `status`, and leaves every byte of `object` as it was. */
#define assert_refused(status, object, call) \
    do { \
        unsigned char before[sizeof(object)]; \
\
        memcpy(before, &(object), sizeof(object)); \
        assert_int_equal(call, status); \
        assert_memory_equal(before, &(object), sizeof(object)); \
    } while (0)

static const k_point good_point = {5, 6};
static const k_point bad_point = {11, 6};

TEST(initial_values_are_the_defaults_or_zero)
{
    static const k_scalars v = K_SCALARS_INIT;
    static const k_lists lists = K_LISTS_INIT;
    static const k_holder holder = K_HOLDER_INIT;

    assert_true(k_scalars_get_gain(&v) == (float)0.1F);
    assert_true(signbit(k_scalars_get_mass(&v)));
    assert_int_equal(k_scalars_get_extent(&v), SHAPEC_DIM_UNKNOWN);
    assert_int_equal(k_scalars_get_colour(&v), K_COLOUR_BLUE);
    assert_int_equal(k_scalars_get_sparse(&v), K_SPARSE_LOW);
    assert_int_equal(k_scalars_get_load(&v), 50);
    assert_int_equal(k_scalars_get_point(&v)->x, 2);
    assert_int_equal(lists.fixed[1], SHAPEC_DIM_UNKNOWN);
    assert_text(lists.words.items[1], "two");
    assert_int_equal(holder.choice.as.view.items[1].x, 5);
    assert_text(k_holder_get_link(&holder)->words.items[0], "z");
}

TEST(number_setters_keep_to_bounds)
{
    k_scalars v = K_SCALARS_INIT;

    assert_ok(k_scalars_set_level(&v, -3));
    assert_ok(k_scalars_set_level(&v, K_ROOM));
    assert_int_equal(k_scalars_get_level(&v), 3);
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_level(&v, -4));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_level(&v, 4));
    assert_ok(k_scalars_set_power(&v, UINT64_MAX));
    assert_true(k_scalars_get_power(&v) == UINT64_MAX);
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_power(&v, 3));
    assert_ok(k_scalars_set_gain(&v, 0.5F));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_gain(&v, NAN));
    assert_ok(k_scalars_set_mass(&v, NAN));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_load(&v, 101));
}

TEST(an_unknown_dim_passes_bounds_and_other_negatives_do_not)
{
    k_scalars v = K_SCALARS_INIT;

    assert_ok(k_scalars_set_extent(&v, 2));
    assert_ok(k_scalars_set_extent(&v, SHAPEC_DIM_UNKNOWN));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_extent(&v, 1));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_extent(&v, -2));
}

TEST(enum_and_struct_setters_check_their_value)
{
    k_scalars v = K_SCALARS_INIT;

    assert_ok(k_scalars_set_colour(&v, K_COLOUR_RED));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_colour(&v, K_COLOUR_GREEN));
    assert_ok(k_scalars_set_sparse(&v, K_SPARSE_HIGH));
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_sparse(&v, (k_sparse)0));
    assert_ok(k_scalars_set_point(&v, &good_point));
    assert_ok(k_scalars_set_point(&v, &v.point));
    assert_int_equal(v.point.y, 6);
    assert_refused(SHAPEC_INVALID, v, k_scalars_set_point(&v, &bad_point));
}

TEST(enums_have_names)
{
    k_sparse sparse = K_SPARSE_LOW;
    k_choice_kind kind = K_CHOICE_KIND_NONE;

    assert_int_equal(sizeof(k_colour), 4);
    assert_string_equal(k_sparse_name(K_SPARSE_MIDDLE), "middle");
    assert_null(k_sparse_name((k_sparse)8));
    assert_ok(k_sparse_parse(&sparse, SHAPEC_STR("high")));
    assert_int_equal(sparse, INT32_MAX);
    assert_refused(SHAPEC_INVALID, sparse, k_sparse_parse(&sparse, SHAPEC_STR("hig")));
    assert_string_equal(k_choice_kind_name(K_CHOICE_KIND_INT), "int");
    assert_ok(k_choice_kind_parse(&kind, SHAPEC_STR("table")));
    assert_int_equal(kind, K_CHOICE_KIND_TABLE);
}

TEST(inline_text_is_copied_and_closed)
{
    k_texts v = K_TEXTS_INIT;

    assert_ok(k_texts_set_name(&v, SHAPEC_STR("wxyz")));
    assert_string_equal(v.name.data, "wxyz");
    assert_ok(k_texts_set_name(&v, (shapec_str){v.name.data + 1, 2}));
    assert_string_equal(v.name.data, "xy");
    assert_text(k_texts_get_name(&v), "xy");
    assert_ok(k_texts_set_name(&v, (shapec_str){NULL, 0}));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_texts_set_name(&v, SHAPEC_STR("abcde")));
    assert_refused(SHAPEC_INVALID, v, k_texts_set_name(&v, SHAPEC_STR("\377")));
    assert_ok(k_texts_set_code(&v, SHAPEC_BYTES("\377\0")));
    assert_true(shapec_bytes_equal(k_texts_get_code(&v), SHAPEC_BYTES("\377\0")));
    assert_refused(SHAPEC_INVALID, v, k_texts_set_code(&v, SHAPEC_BYTES("a")));
}

TEST(viewed_text_is_borrowed)
{
    const shapec_str title = SHAPEC_STR("title");
    k_texts v = K_TEXTS_INIT;

    assert_true(shapec_bytes_equal(k_texts_get_blob(&v), SHAPEC_BYTES("a\0b")));
    assert_ok(k_texts_set_title(&v, title));
    assert_ptr_equal(k_texts_get_title(&v).data, title.data);
    assert_refused(SHAPEC_INVALID, v, k_texts_set_title(&v, SHAPEC_STR("")));
    assert_ok(k_texts_set_mode(&v, SHAPEC_STR("")));
    assert_refused(SHAPEC_INVALID, v, k_texts_set_mode(&v, SHAPEC_STR("faster")));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_texts_set_note(&v, title));
}

TEST(an_absent_field_reads_as_its_initial_value)
{
    k_optionals v = K_OPTIONALS_INIT;
    const k_optionals initial = K_OPTIONALS_INIT;

    assert_refused(SHAPEC_INVALID, v, k_optionals_set_number(&v, 0));
    assert_ok(k_optionals_set_number(&v, 7));
    assert_ok(k_optionals_set_sparse(&v, K_SPARSE_HIGH));
    assert_ok(k_optionals_set_point(&v, &good_point));
    assert_refused(SHAPEC_INVALID, v, k_optionals_set_link(&v, NULL));
    assert_ok(k_optionals_set_link(&v, &good_point));
    assert_ok(k_optionals_set_name(&v, SHAPEC_STR("n")));
    assert_true(k_optionals_has_number(&v));
    assert_int_equal(k_optionals_get_number(&v), 7);
    assert_ptr_equal(k_optionals_get_link(&v), &good_point);

    k_optionals_clear_number(&v);
    k_optionals_clear_sparse(&v);
    k_optionals_clear_point(&v);
    k_optionals_clear_link(&v);
    k_optionals_clear_name(&v);
    assert_false(k_optionals_has_number(&v));
    assert_int_equal(k_optionals_get_number(&v), 0);
    assert_int_equal(k_optionals_get_sparse(&v), K_SPARSE_LOW);
    assert_int_equal(k_optionals_get_point(&v)->x, 1);
    assert_null(k_optionals_get_link(&v));
    assert_text(k_optionals_get_name(&v), "");
    assert_true(k_optionals_equal(&v, &initial));
    assert_true(k_optionals_hash(&v) == k_optionals_hash(&initial));
}

TEST(an_absent_list_or_map_starts_afresh)
{
    shapec_arena arena = shapec_arena_heap();
    k_optionals v = K_OPTIONALS_INIT;
    uint8_t top = 0;
    shapec_dim extent = 0;

    assert_ok(k_optionals_push_stack(&v, 1));
    assert_ok(k_optionals_set_pair(&v, (shapec_dim[]){3, 4}, 2));
    assert_ok(k_optionals_put_table(&v, SHAPEC_STR("old"), 1, &arena));
    k_optionals_clear_stack(&v);
    k_optionals_clear_pair(&v);
    k_optionals_clear_table(&v);

    assert_refused(SHAPEC_OUT_OF_RANGE, top, k_optionals_get_stack_at(&top, &v, 0));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_optionals_set_stack_at(&v, 0, 9));
    assert_ok(k_optionals_push_stack(&v, 2));
    assert_int_equal(v.stack.count, 1);
    assert_ok(k_optionals_get_pair_at(&extent, &v, 0));
    assert_int_equal(extent, SHAPEC_DIM_UNKNOWN);
    assert_ok(k_optionals_set_pair_at(&v, 1, 8));
    assert_true(v.has_pair && v.pair[0] == SHAPEC_DIM_UNKNOWN && v.pair[1] == 8);
    assert_null(k_optionals_find_table(&v, SHAPEC_STR("old")));
    assert_ok(k_optionals_put_table(&v, SHAPEC_STR("new"), 2, &arena));
    assert_int_equal(v.table.count, 1);
    shapec_arena_free(&arena);
}

TEST(inline_lists_are_copied)
{
    k_lists v = K_LISTS_INIT;
    const k_point mixed[] = {good_point, bad_point};
    k_point point = K_POINT_INIT;
    shapec_str name = SHAPEC_STR("");

    assert_refused(SHAPEC_INVALID, v, k_lists_set_fixed(&v, (shapec_dim[]){1}, 1));
    assert_refused(SHAPEC_INVALID, v, k_lists_set_stack(&v, mixed, 2));
    assert_refused(SHAPEC_INVALID, v, k_lists_set_stack(&v, NULL, 0));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_lists_set_stack(&v, mixed, SIZE_MAX));
    assert_refused(SHAPEC_INVALID, v, k_lists_push_stack(&v, &bad_point));
    assert_ok(k_lists_push_stack(&v, &good_point));
    assert_ok(k_lists_push_stack(&v, &v.stack.items[0]));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_lists_push_stack(&v, &good_point));
    assert_ok(k_lists_set_stack(&v, v.stack.items + 1, 2));
    assert_true(v.stack.items[0].x == 5 && v.stack.items[1].x == 3);
    assert_ok(k_lists_set_stack_at(&v, 1, &good_point));
    assert_ok(k_lists_get_stack_at(&point, &v, 1));
    assert_int_equal(point.x, 5);
    assert_refused(SHAPEC_OUT_OF_RANGE, point, k_lists_get_stack_at(&point, &v, 2));
    assert_ok(k_lists_push_names(&v, SHAPEC_STR("bc")));
    assert_ok(k_lists_get_names_at(&name, &v, 1));
    assert_text(name, "bc");
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_lists_set_names_at(&v, 0, SHAPEC_STR("abcde")));
}

TEST(viewed_lists_are_borrowed)
{
    const float numbers[] = {1, 2, 3, -4};
    k_lists v = K_LISTS_INIT;
    float number = 0;

    assert_ok(k_lists_set_view(&v, numbers, 3));
    assert_ptr_equal(v.view.items, numbers);
    assert_ok(k_lists_get_view_at(&number, &v, 2));
    assert_true(number == 3);
    assert_refused(SHAPEC_OUT_OF_RANGE, number, k_lists_get_view_at(&number, &v, 3));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_lists_set_view(&v, numbers, 4));
    assert_refused(SHAPEC_INVALID, v, k_lists_set_view(&v, numbers + 1, 3));
}

TEST(a_count_field_resizes_its_lists)
{
    const shapec_dim dims[] = {7, 8, 9, 10};
    k_counted v = K_COUNTED_INIT;

    assert_refused(SHAPEC_INVALID, v, k_counted_set_dims(&v, dims, 2));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_counted_set_dims(&v, dims, 4));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_counted_set_rank(&v, 4));
    assert_ok(k_counted_set_rank(&v, 2));
    assert_ok(k_counted_set_dims(&v, dims, 2));
    assert_ok(k_counted_set_points_at(&v, 1, &good_point));
    assert_ok(k_counted_set_rank(&v, 1));
    assert_ok(k_counted_set_rank(&v, 3));
    assert_true(v.dims[0] == 7 && v.dims[1] == SHAPEC_DIM_UNKNOWN && v.points[1].x == 1);

    assert_ok(k_counted_set_alone(&v, (k_colour[]){K_COLOUR_BLUE, K_COLOUR_RED}, 2));
    assert_int_equal(k_counted_get_length(&v), 2);
    k_counted_clear_alone(&v);
    assert_int_equal(k_counted_get_length(&v), 0);
}

TEST(putting_copies_and_leaves_copies_of_the_map_alone)
{
    shapec_arena arena = shapec_arena_heap();
    k_maps v = K_MAPS_INIT;
    const k_maps copy = v;
    k_texts texts = K_TEXTS_INIT;
    char scratch[] = "key";

    assert_refused(SHAPEC_NO_MEMORY, v, k_maps_put_scores(&v, SHAPEC_STR("c"), 1, NULL));
    assert_refused(SHAPEC_INVALID, v, k_maps_put_scores(&v, SHAPEC_STR("c"), -1, &arena));
    assert_ok(k_maps_put_scores(&v, SHAPEC_STR(""), 3, &arena));
    assert_refused(SHAPEC_OUT_OF_RANGE, v, k_maps_put_scores(&v, SHAPEC_STR("d"), 4, &arena));
    assert_ok(k_maps_put_scores(&v, SHAPEC_STR("a"), 9, &arena));
    assert_int_equal(*k_maps_find_scores(&v, SHAPEC_STR("a")), 9);
    assert_int_equal(*k_maps_find_scores(&copy, SHAPEC_STR("a")), 1);
    assert_null(k_maps_find_scores(&copy, SHAPEC_STR("")));

    texts.title = shapec_str_of(scratch);
    assert_ok(k_maps_put_texts(&v, texts.title, &texts, &arena));
    assert_ok(k_maps_put_names(&v, texts.title, texts.title, &arena));
    assert_ok(k_maps_put_words(&v, texts.title, texts.title, &arena));
    scratch[0] = 'x';
    assert_text(k_maps_find_texts(&v, SHAPEC_STR("key"))->title, "key");
    assert_string_equal(k_maps_find_names(&v, SHAPEC_STR("key"))->data, "key");
    assert_text(*k_maps_find_words(&v, SHAPEC_STR("key")), "key");
    assert_ok(k_maps_validate(&v, NULL));
    shapec_arena_free(&arena);
}

TEST(setting_a_map_sorts_its_entries)
{
    k_maps_scores_entry entries[] = {
        {SHAPEC_STR_INIT("z"), 1}, {SHAPEC_STR_INIT("y"), 2}, {SHAPEC_STR_INIT("z"), 3}};
    k_maps v = K_MAPS_INIT;

    assert_ok(k_maps_set_scores(&v, entries, 2));
    assert_ptr_equal(k_maps_find_scores(&v, SHAPEC_STR("y")), &entries[0].value);
    assert_refused(SHAPEC_INVALID, v, k_maps_set_scores(&v, entries, 3));
}

TEST(a_getter_gives_only_the_variant_that_is_held)
{
    shapec_arena arena = shapec_arena_heap();
    k_choice v = K_CHOICE_INIT;

    assert_non_null(k_choice_get_none(&v));
    assert_null(k_choice_get_int(&v));
    assert_refused(SHAPEC_INVALID, v, k_choice_set_int(&v, -1));
    assert_ok(k_choice_set_int(&v, 4));
    assert_int_equal(*k_choice_get_int(&v), 4);
    assert_null(k_choice_get_none(&v));
    assert_ok(k_choice_set_boxed(&v, &good_point));
    assert_ptr_equal(k_choice_get_boxed(&v), &good_point);
    assert_ok(k_choice_set_name(&v, SHAPEC_STR("abc")));
    assert_string_equal(k_choice_get_name(&v)->data, "abc");
    assert_ok(k_choice_set_stack(&v, (uint16_t[]){1, 2}, 2));
    assert_int_equal(k_choice_get_stack(&v)->items[1], 2);
    assert_ok(k_choice_set_pair(&v, (uint8_t[]){3, 4}, 2));
    assert_int_equal(k_choice_get_pair(&v)[1], 4);
    assert_ok(k_choice_set_view(&v, &good_point, 1));
    assert_int_equal(k_choice_get_view(&v)->count, 1);
    assert_null(k_choice_find_table(&v, SHAPEC_STR("k")));
    assert_ok(k_choice_put_table(&v, SHAPEC_STR("k"), 0.5, &arena));
    assert_int_equal(k_choice_get_table(&v)->count, 1);
    assert_ok(k_choice_set_none(&v));
    assert_int_equal(v.kind, K_CHOICE_KIND_NONE);
    shapec_arena_free(&arena);
}

TEST(a_variant_may_be_set_from_within_another)
{
    const k_wrapper wrapper = {1, {5, 6}};
    k_choice v = K_CHOICE_INIT;

    assert_ok(k_choice_set_wrapped(&v, &wrapper));
    assert_ok(k_choice_set_point(&v, &v.as.wrapped.point));
    assert_true(k_point_equal(k_choice_get_point(&v), &good_point));
}

TEST(the_variants_macro_pairs_kinds_with_types)
{
#define POINTER_TO(kind, member, type) \
    [kind] = _Generic((type *)NULL, int32_t * : #member, default : ""),
    const char *const integers[] = {K_CHOICE_VARIANTS(POINTER_TO)};

    assert_int_equal(sizeof integers / sizeof *integers, 11);
    assert_string_equal(integers[K_CHOICE_KIND_INT], "int_");
    assert_string_equal(integers[K_CHOICE_KIND_POINT], "");
}

TEST(making_checks_everything_at_once)
{
    const uint8_t pads[] = {1, 2, 3};
    const shapec_str name = SHAPEC_STR("n");
    const float scale = 2;
    k_frozen_table_entry table[] = {{SHAPEC_STR_INIT("b"), true}, {SHAPEC_STR_INIT("a"), false}};
    k_frozen v = K_FROZEN_INIT;

    assert_ok(k_frozen_make(&v, 1, 2, pads, 2, pads + 1, 2, name, &scale, table, 2, NULL));
    assert_true(v.rank == 2 && v.back[1] == 3 && k_frozen_get_scale(&v) == 2);
    assert_true(*k_frozen_find_table(&v, SHAPEC_STR("b")));
    assert_refused(SHAPEC_INVALID, v,
                   k_frozen_make(&v, 3, 2, NULL, 0, NULL, 0, name, NULL, NULL, 0, NULL));
    assert_refused(SHAPEC_INVALID, v,
                   k_frozen_make(&v, 1, 2, pads, 1, pads, 2, name, NULL, NULL, 0, NULL));
    assert_refused(SHAPEC_OUT_OF_RANGE, v,
                   k_frozen_make(&v, 1, 2, pads, 3, pads, 3, name, NULL, NULL, 0, NULL));
    assert_ok(k_frozen_make(&v, 1, 2, v.back, 2, v.front, 2, name, NULL, NULL, 0, NULL));
    assert_true(v.front[0] == 2 && v.back[0] == 1 && !k_frozen_has_scale(&v));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(initial_values_are_the_defaults_or_zero),
        cmocka_unit_test(number_setters_keep_to_bounds),
        cmocka_unit_test(an_unknown_dim_passes_bounds_and_other_negatives_do_not),
        cmocka_unit_test(enum_and_struct_setters_check_their_value),
        cmocka_unit_test(enums_have_names),
        cmocka_unit_test(inline_text_is_copied_and_closed),
        cmocka_unit_test(viewed_text_is_borrowed),
        cmocka_unit_test(an_absent_field_reads_as_its_initial_value),
        cmocka_unit_test(an_absent_list_or_map_starts_afresh),
        cmocka_unit_test(inline_lists_are_copied),
        cmocka_unit_test(viewed_lists_are_borrowed),
        cmocka_unit_test(a_count_field_resizes_its_lists),
        cmocka_unit_test(putting_copies_and_leaves_copies_of_the_map_alone),
        cmocka_unit_test(setting_a_map_sorts_its_entries),
        cmocka_unit_test(a_getter_gives_only_the_variant_that_is_held),
        cmocka_unit_test(a_variant_may_be_set_from_within_another),
        cmocka_unit_test(the_variants_macro_pairs_kinds_with_types),
        cmocka_unit_test(making_checks_everything_at_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
