/* T_validate, T_equal and T_hash on values that are odd, broken, deep or circular. */
#include "kinds.gen.h"

#include <math.h>

#include "checks.h"

#define assert_same(T, a, b) assert_true(T##_equal(a, b) && T##_hash(a) == T##_hash(b))
#define assert_different(T, a, b) assert_true(!T##_equal(a, b) && T##_hash(a) != T##_hash(b))

#define assert_invalid(T, v, status, text) \
    do { \
        shapec_error err; \
\
        assert_int_equal(T##_validate(v, &err), status); \
        assert_error(err, text); \
    } while (0)

#define assert_too_deep(T, v) \
    do { \
        assert_int_equal(T##_validate(v, NULL), SHAPEC_INVALID); \
        assert_false(T##_equal(v, v)); \
        assert_true(T##_hash(v) == 0); \
        assert_int_equal(T##_to_yaml(v, NULL, 0), 0); \
    } while (0)

#define assert_within_depth(T, v) \
    do { \
        assert_int_equal(T##_validate(v, NULL), SHAPEC_OK); \
        assert_true(T##_equal(v, v) && T##_hash(v) != 0); \
        assert_int_not_equal(T##_to_yaml(v, NULL, 0), 0); \
    } while (0)

TEST(an_error_has_the_path_to_its_fault)
{
    k_maps_texts_entry entries[] = {{SHAPEC_STR_INIT("a"), K_TEXTS_INIT}};
    k_maps maps = K_MAPS_INIT;
    k_lists lists = K_LISTS_INIT;

    lists.stack.items[0].x = 11;
    assert_invalid(k_lists, &lists, SHAPEC_INVALID, "stack[0].x: must be at most 10, is 11");
    entries[0].value.mode = SHAPEC_STR("slow");
    maps.texts.items = entries;
    maps.texts.count = 1;
    assert_invalid(k_maps, &maps, SHAPEC_INVALID,
                   "texts[\"a\"].mode: must be one of [fast, \"\"], is \"slow\"");
}

TEST(a_map_must_be_in_order)
{
    const k_maps_scores_entry entries[] = {
        {SHAPEC_STR_INIT("b"), 1}, {SHAPEC_STR_INIT("a"), 1}, {SHAPEC_STR_INIT("a"), 1}};
    k_maps v = K_MAPS_INIT;

    v.scores.items = entries;
    assert_int_equal(k_maps_validate(&v, NULL), SHAPEC_INVALID);
    v.scores.items = entries + 1;
    assert_int_equal(k_maps_validate(&v, NULL), SHAPEC_INVALID);
}

TEST(floats_are_compared_by_their_bits)
{
    k_plain a = K_PLAIN_INIT;
    k_plain b = K_PLAIN_INIT;

    b.ratio = -0.0F;
    assert_different(k_plain, &a, &b);
    a.ratio = NAN;
    b.ratio = -NAN;
    assert_same(k_plain, &a, &b);
}

TEST(padding_and_unused_room_play_no_part)
{
    const k_counted a = K_COUNTED_INIT;
    k_counted b;

    memset(&b, 0x5a, sizeof b);
    b.rank = 0;
    b.has_alone = false;
    assert_same(k_counted, &a, &b);
}

TEST(the_bounds_between_parts_count)
{
    const shapec_str words[] = {SHAPEC_STR_INIT("ab"), SHAPEC_STR_INIT("c"), SHAPEC_STR_INIT("a"),
                                SHAPEC_STR_INIT("bc")};
    k_lists a = K_LISTS_INIT;
    k_lists b = K_LISTS_INIT;

    a.words.items = words;
    b.words.items = words + 2;
    assert_different(k_lists, &a, &b);
}

TEST(a_count_past_its_room_is_refused_or_clamped)
{
    k_counted full = K_COUNTED_INIT;
    k_texts texts = K_TEXTS_INIT;
    k_lists lists = K_LISTS_INIT;
    shapec_dim extent = 0;

    assert_int_equal(k_counted_set_rank(&full, K_ROOM), SHAPEC_OK);
    k_counted past = full;
    past.rank = UINT8_MAX;
    assert_invalid(k_counted, &past, SHAPEC_OUT_OF_RANGE,
                   "rank: must have length at most 3, has 255");
    assert_same(k_counted, &past, &full);
    assert_int_equal(k_counted_get_rank(&past), K_ROOM);
    assert_int_equal(k_counted_get_dims_at(&extent, &past, K_ROOM), SHAPEC_OUT_OF_RANGE);
    assert_int_equal(k_counted_set_dims_at(&past, K_ROOM, 1), SHAPEC_OUT_OF_RANGE);

    texts.name.size = SIZE_MAX;
    assert_int_equal(k_texts_validate(&texts, NULL), SHAPEC_OUT_OF_RANGE);
    assert_int_equal(k_texts_get_name(&texts).size, 4);
    assert_same(k_texts, &texts, &texts);

    lists.names.count = SIZE_MAX;
    assert_int_equal(k_lists_push_names(&lists, SHAPEC_STR("")), SHAPEC_OUT_OF_RANGE);
    assert_same(k_lists, &lists, &lists);
}

TEST(a_number_that_is_no_kind_or_member_is_invalid)
{
    k_choice choice = K_CHOICE_INIT;
    k_scalars scalars = K_SCALARS_INIT;

    choice.kind = (k_choice_kind)-1;
    assert_int_equal(k_choice_validate(&choice, NULL), SHAPEC_INVALID);
    assert_same(k_choice, &choice, &choice);
    assert_null(k_choice_kind_name(choice.kind));
    scalars.colour = (k_colour)INT32_MIN;
    assert_int_equal(k_scalars_validate(&scalars, NULL), SHAPEC_INVALID);
}

TEST(a_null_pointer_is_invalid_and_can_be_compared)
{
    const k_chain end = {K_CHAIN_KIND_END, {NULL}};
    const k_chain linked = {K_CHAIN_KIND_NEXT, {&end}};
    const k_chain initial = K_CHAIN_INIT;

    assert_int_equal(k_chain_validate(&initial, NULL), SHAPEC_INVALID);
    assert_same(k_chain, &initial, &initial);
    assert_different(k_chain, &initial, &linked);
}

TEST(depth_is_counted_as_in_yaml)
{
    k_chain links[SHAPEC_MAX_DEPTH + 1];
    k_tree trees[SHAPEC_MAX_DEPTH / 2 + 1];

    for (size_t i = 1; i < sizeof links / sizeof *links; i++)
        links[i] = (k_chain){K_CHAIN_KIND_NEXT, {&links[i - 1]}};
    links[0] = (k_chain){K_CHAIN_KIND_END, {NULL}};
    assert_within_depth(k_chain, &links[63]);
    assert_too_deep(k_chain, &links[64]);
    links[0] = (k_chain){K_CHAIN_KIND_LEAF, {.leaf = K_WRAPPER_INIT}}; /* three levels */
    assert_within_depth(k_chain, &links[61]);
    assert_too_deep(k_chain, &links[62]);

    trees[0] = (k_tree)K_TREE_INIT; /* a mapping and a list each */
    for (size_t i = 1; i < sizeof trees / sizeof *trees; i++)
        trees[i] = (k_tree){{&trees[i - 1], 1}, false, K_POINT_INIT};
    assert_within_depth(k_tree, &trees[31]);
    assert_too_deep(k_tree, &trees[32]);
}

TEST(a_cycle_that_branches_ends_at_once)
{
    k_tree trees[8];

    for (size_t i = 0; i < 8; i++)
        trees[i] = (k_tree){{trees, 8}, false, K_POINT_INIT};
    assert_too_deep(k_tree, trees);
}

TEST(a_value_may_be_cloned_over_itself)
{
    shapec_arena arena = shapec_arena_heap();
    const k_holder initial = K_HOLDER_INIT;
    k_holder v = initial;

    assert_int_equal(k_holder_clone(&v, &v, NULL), SHAPEC_NO_MEMORY);
    assert_ptr_equal(v.link, initial.link);
    assert_int_equal(k_holder_clone(&v, &v, &arena), SHAPEC_OK);
    assert_ptr_not_equal(v.link, initial.link);
    assert_same(k_holder, &v, &initial);
    shapec_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_has_the_path_to_its_fault),
        cmocka_unit_test(a_map_must_be_in_order),
        cmocka_unit_test(floats_are_compared_by_their_bits),
        cmocka_unit_test(padding_and_unused_room_play_no_part),
        cmocka_unit_test(the_bounds_between_parts_count),
        cmocka_unit_test(a_count_past_its_room_is_refused_or_clamped),
        cmocka_unit_test(a_number_that_is_no_kind_or_member_is_invalid),
        cmocka_unit_test(a_null_pointer_is_invalid_and_can_be_compared),
        cmocka_unit_test(depth_is_counted_as_in_yaml),
        cmocka_unit_test(a_cycle_that_branches_ends_at_once),
        cmocka_unit_test(a_value_may_be_cloned_over_itself),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
