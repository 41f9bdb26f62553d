/* Long lists, large maps, shared nodes and extreme floats: the answer is right, and comes in time.
 */
#include "loading.h"
#include "shapec_descriptor.h"

enum {
    LONG = 100000,
    NODES = 30
};

static uint64_t numbers[LONG];
static shapec_str texts[LONG];
static char digits[LONG][8];
static e_value_table_entry entries[LONG];

/* Distinct, and in no order. */
static void fill(void)
{
    for (size_t i = 0; i < LONG; i++) {
        numbers[i] = (LONG - i) * 832040;
        (void)snprintf(digits[i], sizeof digits[i], "%zu", i * 7919 % LONG);
        texts[i] = shapec_str_of(digits[i]);
        entries[i] = (e_value_table_entry){texts[i], (int64_t)i};
    }
}

TEST(unique_finds_the_one_repeat_in_a_list_of_any_length)
{
    static const size_t counts[] = {2, 13, 513, 2049, LONG};

    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const size_t count = counts[i];
        shapec_dim *dims = (shapec_dim *)numbers;

        fill();
        assert_true(shapec_unique_integers(numbers, count, sizeof *numbers));
        assert_true(shapec_unique_str(texts, count));
        numbers[count - 1] = numbers[0];
        texts[count - 1] = texts[0];
        assert_false(shapec_unique_integers(numbers, count, sizeof *numbers));
        assert_false(shapec_unique_str(texts, count));
        dims[0] = dims[count - 1] = SHAPEC_DIM_UNKNOWN;
        assert_int_equal(shapec_unique_dims(dims, count), SHAPEC_UNDECIDED);
    }
}

TEST(a_refused_map_is_left_in_its_order)
{
    static const size_t counts[] = {4, 33, 5000};

    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const size_t count = counts[i];
        e_value v = E_VALUE_INIT;

        fill();
        assert_ok(e_value_set_table(&v, entries, count - 1));

        const uint64_t before = e_value_hash(&v);

        entries[count - 1].key = entries[0].key;
        assert_status(e_value_set_table(&v, entries, count), INVALID);
        assert_ok(e_value_validate(&v, NULL));
        assert_int_equal(e_value_hash(&v), before);
        assert_int_equal(entries[count - 1].value, count - 1);
    }
}

TEST(a_tried_sort_is_undone_on_failure)
{
    for (size_t count = 31; count < 35; count++) {
        shapec_map_undo_ undo;

        fill();
        shapec_map_try_sort_(&undo, entries, count, sizeof *entries);
        for (size_t i = 1; i < count; i++)
            assert_true(shapec_str_compare(entries[i - 1].key, entries[i].key) < 0);
        shapec_map_settle_(&undo, SHAPEC_INVALID);
        for (size_t i = 0; i < count; i++)
            assert_true(entries[i].value == (int64_t)i && entries[i].key.size == texts[i].size);
    }
}

/* Each node is a list of four that all lead to the next, so a copy has 4^levels nodes. */
static const e_value *shared_nodes(size_t levels)
{
    static e_value nodes[NODES + 1][4];

    for (size_t level = 0; level <= levels; level++)
        for (size_t i = 0; i < 4; i++)
            nodes[level][i] = level ? (e_value){E_VALUE_KIND_LIST, .as.list = {nodes[level - 1], 4}}
                                    : (e_value)E_VALUE_INIT;
    return nodes[levels];
}

TEST(a_clone_that_no_arena_holds_is_refused_at_once)
{
    char buffer[4096];
    shapec_arena fixed = shapec_arena_fixed(buffer, sizeof buffer);
    shapec_arena heap = shapec_arena_heap();
    e_value out = E_VALUE_INIT;

    assert_status(e_value_clone(&out, shared_nodes(NODES), &fixed), NO_MEMORY);
    assert_status(e_value_clone(&out, shared_nodes(NODES), NULL), NO_MEMORY);
    assert_status(e_value_clone(&out, shared_nodes(NODES), &heap), NO_MEMORY);
    assert_status(e_value_put_map(&out, SHAPEC_STR("k"), shared_nodes(NODES), &fixed), NO_MEMORY);
    assert_status(e_value_put_map(&out, SHAPEC_STR("k"), shared_nodes(NODES), &heap), NO_MEMORY);
    assert_int_equal(shapec_arena_size(&fixed) + shapec_arena_size(&heap), 0);
    assert_yaml(e_value, &out, "none");
}

TEST(a_large_clone_of_shared_nodes_is_whole)
{
    shapec_arena heap = shapec_arena_heap();
    e_value out;

    assert_ok(e_value_clone(&out, shared_nodes(7), &heap));
    assert_in_range(shapec_arena_size(&heap), 21844 * sizeof out, 21845 * sizeof out + 1024);
    assert_true(e_value_equal(&out, shared_nodes(7)));
    shapec_arena_free(&heap);
}

TEST(an_error_shows_an_f32_of_any_size)
{
    shapec_error error;
    shapec_error *err = &error;
    char text[100];

    (void)SHAPEC_FAIL(err, SHAPEC_INVALID, "r", NULL, SHAPEC_F32("a", -0.0F),
                      SHAPEC_F32("b", 1e-45F), SHAPEC_F32("c", 1.1e-38F), SHAPEC_F32("d", 3.4e38F),
                      SHAPEC_F32("e", -SHAPEC_INFINITY), SHAPEC_F32("f", SHAPEC_NAN));
    shapec_error_format(err, text, sizeof text);
#ifndef SHAPEC_NO_MESSAGES
    assert_string_equal(text, "r does not hold (a = -0.0, b = 1.0e-45, c = 1.1e-38, d = 3.4e+38, "
                              "e = -.inf, f = .nan)");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unique_finds_the_one_repeat_in_a_list_of_any_length),
        cmocka_unit_test(a_refused_map_is_left_in_its_order),
        cmocka_unit_test(a_tried_sort_is_undone_on_failure),
        cmocka_unit_test(a_clone_that_no_arena_holds_is_refused_at_once),
        cmocka_unit_test(a_large_clone_of_shared_nodes_is_whole),
        cmocka_unit_test(an_error_shows_an_f32_of_any_size),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
