/* Arenas, clones and maps: running out of room changes nothing. */
#include "loading.h"

static const char text[] = "{map: {a: {list: [{string: one}, {next: {ints: [1, 2, 3]}}]}, "
                           "b: {small: {x: ab}}, c: {bytes: xyz}, d: {texts: [\"\", two]}}}";

typedef shapec_status work(e_value *out, const e_value *v, shapec_arena *arena);

static shapec_status load(e_value *out, const e_value *v, shapec_arena *arena)
{
    (void)v;
    return LOAD(e_value, out, text, arena, NULL);
}

static shapec_status put(e_value *out, const e_value *v, shapec_arena *arena)
{
    return e_value_put_map(out, SHAPEC_STR("key"), v, arena);
}

/* The buffer is exact and out of alignment, so that the sanitizers see any slip. */
static void try_each_size(work *attempt)
{
    shapec_arena heap = shapec_arena_heap();
    shapec_status status = SHAPEC_NO_MEMORY;
    e_value v;

    assert_ok(load(&v, NULL, &heap));
    for (size_t size = 1; status; size++) {
        char *buffer = malloc(size);
        shapec_arena arena = shapec_arena_fixed(buffer, size);
        e_value out = {E_VALUE_KIND_MAP, .as.map = {NULL, 0}};

        assert_non_null(shapec_arena_alloc(&arena, 1, 1));
        status = attempt(&out, &v, &arena);
        if (status) {
            assert_status(status, NO_MEMORY);
            assert_yaml(e_value, &out, "{map: {}}");
            assert_int_equal(shapec_arena_size(&arena), 1);
        } else {
            assert_int_equal(shapec_arena_size(&arena), size);
            shapec_arena_free(&heap);
            assert_yaml(e_value, attempt == put ? &out.as.map.items[0].value : &out, text);
        }
        free(buffer);
    }
}

TEST(a_load_fits_or_changes_nothing)
{
    try_each_size(load);
}

TEST(a_clone_fits_or_changes_nothing)
{
    try_each_size(e_value_clone);
}

TEST(a_put_fits_or_changes_nothing)
{
    try_each_size(put);
}

TEST(only_views_need_an_arena)
{
    shapec_error err;
    e_value v;

    assert_ok(LOAD(e_value, &v, "shape: [1, 2]", NULL, &err));
    assert_ok(LOAD(e_value, &v, "ints: []", NULL, &err));
    assert_ok(e_value_clone(&v, &v, NULL));
    assert_status(LOAD(e_value, &v, "string: a", NULL, &err), NO_MEMORY);
    assert_error(err, "1:9: string: needs an arena, and was given none");
}

TEST(loaded_and_cloned_strings_end_in_nul)
{
    char buffer[256];
    shapec_arena arena = shapec_arena_fixed(memset(buffer, 'x', sizeof buffer), sizeof buffer);
    e_value v;

    assert_ok(LOAD(e_value, &v, "texts: [ab, '']", &arena, NULL));
    for (int i = 0; i < 2; i++) {
        assert_string_equal(v.as.texts.items[0].data, "ab");
        assert_string_equal(v.as.texts.items[1].data, "");
        assert_ok(e_value_clone(&v, &v, &arena));
    }
}

TEST(a_failed_load_keeps_what_a_heap_arena_had)
{
    shapec_arena arena = shapec_arena_heap();
    char *many = nested("a-fairly-long-string, ", 500, "[]]", "");
    char *wrong = nested("texts: [", 1, many, "");
    e_value v;

    assert_ok(load(&v, NULL, &arena));

    const size_t held = shapec_arena_size(&arena);

    assert_status(LOAD(e_value, &v, wrong, &arena, NULL), WRONG_KIND);
    assert_int_equal(shapec_arena_size(&arena), held);
    assert_yaml(e_value, &v, text);
    shapec_arena_free(&arena);
    free(many);
    free(wrong);
}

TEST(a_heap_arena_holds_at_most_twice_what_it_hands_out)
{
    for (size_t most = 2; most < 100000; most *= 7) {
        shapec_arena arena = shapec_arena_heap();
        size_t total = 0;

        for (int i = 0; i < 500; i++) {
            const size_t size = 1 + (size_t)(random_bits() % most);

            memset(shapec_arena_alloc(&arena, size, 1), 0, size);
            total += size;
            assert_true(shapec_arena_size(&arena) <= total * 2 + 256);
        }
        assert_null(shapec_arena_alloc(&arena, SIZE_MAX / 2, 4));
        shapec_arena_free(&arena);
        assert_int_equal(shapec_arena_size(&arena), 0);
    }
}

TEST(long_lists_load_whole_in_at_most_twice_their_size)
{
    for (size_t count = 8000; count < 30000; count += 3000) {
        shapec_arena arena = shapec_arena_heap();
        char *numbers = nested("7, ", count - 1, "7]}, {ints: [8]}]}", "");
        char *source = nested("{list: [{ints: [", 1, numbers, "");
        e_value v;

        assert_ok(LOAD(e_value, &v, source, &arena, NULL));
        assert_true(shapec_arena_size(&arena) <= count * sizeof(int64_t) * 2);

        char *again = written(&v);

        assert_string_equal(again, source);
        shapec_arena_free(&arena);
        source[strlen(source) - strlen("8]}]}")] = 'x';
        assert_status(LOAD(e_value, &v, source, &arena, NULL), WRONG_KIND);
        assert_int_equal(shapec_arena_size(&arena), 0);
        free(again);
        free(source);
        free(numbers);
    }
}

TEST(a_clone_refuses_what_it_cannot_copy)
{
    shapec_arena arena = shapec_arena_heap();
    const int64_t number = 1;
    e_value out = E_VALUE_INIT;
    e_value pair[2] = {{.kind = (e_value_kind)1000}, {E_VALUE_KIND_FEW, .as.few.count = 4}};

    assert_status(e_value_clone(&out, &pair[0], &arena), INVALID);
    assert_status(e_value_clone(&out, &pair[1], &arena), OUT_OF_RANGE);
    pair[0] = (e_value){E_VALUE_KIND_INTS, .as.ints = {&number, SIZE_MAX / 8 + 2}};
    assert_status(e_value_clone(&out, pair, &arena), NO_MEMORY);
    pair[0] = pair[1] = (e_value){E_VALUE_KIND_LIST, .as.list = {pair, 2}};
    assert_status(e_value_clone(&out, pair, &arena), INVALID);
    assert_int_equal(out.kind, E_VALUE_KIND_NONE);
    assert_int_equal(shapec_arena_size(&arena), 0);
}

TEST(a_value_may_be_cloned_over_a_part_of_itself)
{
    shapec_arena arena = shapec_arena_heap();
    e_value child = {E_VALUE_KIND_STRING, .as.string = SHAPEC_STR_INIT("inner")};
    const e_value parent = {E_VALUE_KIND_NEXT, .as.next = &child};

    assert_ok(e_value_clone(&child, &parent, &arena));
    assert_yaml(e_value, &child, "{next: {string: inner}}");
    shapec_arena_free(&arena);
}

TEST(a_map_is_the_same_whether_put_set_or_loaded)
{
    enum {
        KEYS = 300
    };
    shapec_arena arena = shapec_arena_heap();
    e_value by_put = {E_VALUE_KIND_TABLE, .as.table = {NULL, 0}};
    e_value by_set;
    e_value by_load;
    e_value_table_entry entries[KEYS];
    char keys[KEYS][8];
    char source[KEYS * 20];
    int size = sprintf(source, "table:\n");

    for (int i = 0; i < KEYS; i++) {
        entries[i] =
            (e_value_table_entry){{keys[i], (size_t)sprintf(keys[i], "%d", i * 7 % KEYS)}, i};
        size += sprintf(source + size, "  %.7s: %d\n", keys[i], i);
        assert_ok(e_value_put_table(&by_put, entries[i].key, -1, &arena));
        assert_ok(e_value_put_table(&by_put, entries[i].key, i, &arena));
    }
    assert_ok(e_value_set_table(&by_set, entries, KEYS));
    assert_ok(LOAD(e_value, &by_load, source, &arena, NULL));
    assert_ok(e_value_validate(&by_load, NULL));
    assert_true(e_value_equal(&by_put, &by_load) && e_value_equal(&by_set, &by_load));
    for (int i = 0; i < KEYS; i++)
        assert_int_equal(*e_value_find_table(&by_load, shapec_str_of(keys[i])), i);
    assert_null(e_value_find_table(&by_load, SHAPEC_STR("1000")));
    entries[0].key = entries[KEYS / 2].key;
    assert_status(e_value_set_table(&by_load, entries, KEYS), INVALID);
    shapec_arena_free(&arena);
}

TEST(a_map_of_any_size_is_sorted_from_any_order)
{
    enum {
        MOST = 200
    };
    e_value_table_entry entries[MOST];
    char keys[MOST][16];
    e_value v = E_VALUE_INIT;

    for (int i = 0; i < MOST; i++)
        assert_int_equal(sprintf(keys[i], "a long key %03d", i), 14);
    for (size_t count = 1; count <= MOST; count++) {
        /* Descending; then least in the middle, which splits unevenly; then shuffled. */
        for (int order = 0; order < 3; order++) {
            for (size_t i = 0; i < count; i++) {
                const size_t place = order == 0   ? 0
                                     : order == 1 ? i / 2
                                                  : (size_t)(random_bits() % (i + 1));
                const size_t key = order == 1 ? count - 1 - i : i;

                memmove(&entries[place + 1], &entries[place], (i - place) * sizeof *entries);
                entries[place] = (e_value_table_entry){shapec_str_of(keys[key]), (int64_t)key};
            }
            assert_ok(e_value_set_table(&v, entries, count));
            for (size_t i = 0; i < count; i++)
                assert_int_equal(v.as.table.items[i].value, i);
        }
    }
    for (size_t i = 0; i < MOST; i++)
        entries[i].key = shapec_str_of(keys[0]);
    assert_status(e_value_set_table(&v, entries, MOST), INVALID);
}

TEST(each_byte_of_a_text_of_any_size_counts)
{
    for (size_t size = 1; size < 80; size++) {
        char *low = memset(malloc(size), 'a', size);
        char *high = memset(malloc(size), 'a', size);
        const e_value a = {E_VALUE_KIND_STRING, .as.string = {low, size}};
        const e_value b = {E_VALUE_KIND_STRING, .as.string = {high, size}};

        assert_true(e_value_equal(&a, &b) && e_value_hash(&a) == e_value_hash(&b));
        assert_true(shapec_str_compare((shapec_str){low, size - 1}, b.as.string) < 0);
        for (size_t i = 0; i < size; i++) {
            high[i] = '\xe9';
            assert_false(e_value_equal(&a, &b) || e_value_hash(&a) == e_value_hash(&b));
            assert_true(shapec_str_compare(a.as.string, b.as.string) < 0);
            assert_true(shapec_str_compare(b.as.string, a.as.string) > 0);
            assert_status(e_value_validate(&b, NULL), INVALID);
            high[i] = 'a';
        }
        free(low);
        free(high);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_fits_or_changes_nothing),
        cmocka_unit_test(a_clone_fits_or_changes_nothing),
        cmocka_unit_test(a_put_fits_or_changes_nothing),
        cmocka_unit_test(only_views_need_an_arena),
        cmocka_unit_test(loaded_and_cloned_strings_end_in_nul),
        cmocka_unit_test(a_failed_load_keeps_what_a_heap_arena_had),
        cmocka_unit_test(a_heap_arena_holds_at_most_twice_what_it_hands_out),
        cmocka_unit_test(long_lists_load_whole_in_at_most_twice_their_size),
        cmocka_unit_test(a_clone_refuses_what_it_cannot_copy),
        cmocka_unit_test(a_value_may_be_cloned_over_a_part_of_itself),
        cmocka_unit_test(a_map_is_the_same_whether_put_set_or_loaded),
        cmocka_unit_test(a_map_of_any_size_is_sorted_from_any_order),
        cmocka_unit_test(each_byte_of_a_text_of_any_size_counts),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
