/* Nothing is lost on the way out. */
#include "loading.h"

static void text_comes_back(const char *data, size_t size, bool is_utf8)
{
    const e_value_table_entry entry = {{data, size}, 1};

    comes_back(&(e_value){E_VALUE_KIND_BYTES, .as.bytes = {(const uint8_t *)data, size}});
    if (is_utf8) {
        comes_back(&(e_value){E_VALUE_KIND_STRING, .as.string = {data, size}});
        comes_back(&(e_value){E_VALUE_KIND_TABLE, .as.table = {&entry, 1}});
    }
}

TEST(text_that_looks_like_something_else_comes_back)
{
    static const char *const texts[] = {
        "",     "null", "~",  "NULL", "true", "No",  "<<",  "1",   "-1", "1e3", ".inf",
        "a: b", " a",   "a ", "a #b", "- a",  "---", "[a]", "a,b", "*a", "&a",  "!a",
        "?",    "'",    "\"", "\\",   "a\nb", "%a",  "@",   "a:",  "|",  "...", "a.b/c-d",
    };

    for (size_t i = 0; i < COUNT(texts); i++)
        text_comes_back(texts[i], strlen(texts[i]), true);
}

TEST(a_stray_byte_is_found_at_any_place_in_a_text)
{
    for (size_t size = 1; size < 20; size++) {
        for (size_t at = 0; at < size; at++) {
            char text[] = "abcdefghijklmnopqrs";
            const e_value v = {E_VALUE_KIND_STRING, .as.string = {text, size}};

            text[size] = (char)0x80;
            assert_int_equal(e_value_validate(&v, NULL), SHAPEC_OK);
            text[at] = (char)0x80;
            assert_int_equal(e_value_validate(&v, NULL), SHAPEC_INVALID);
        }
    }
}

TEST(every_byte_and_awkward_character_comes_back)
{
    static const char *const characters[] = {
        "\xc2\x80",     "\xc2\x85",     "\xc2\xa0",     "\xe2\x80\xa8",     "\xe2\x80\xa9",
        "\xef\xbb\xbf", "\xef\xbf\xbe", "\xef\xbf\xbf", "\xf4\x8f\xbf\xbf", "\xed\x9f\xbf",
    };
    static const char *const broken[] = {
        "\xc0\x80", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x80", "12345678\x80",
    };

    for (int byte = 0; byte < 256; byte++) {
        text_comes_back((const char[]){(char)byte}, 1, byte < 128);
        text_comes_back((const char[]){'a', (char)byte, '0'}, 3, byte < 128);
        for (size_t size = 4; size < 20; size += 3) {
            char text[] = "abcdefghijklmnopqrs";

            text[random_bits() % size] = (char)byte;
            text_comes_back(text, size, byte < 128);
        }
    }
    for (size_t i = 0; i < COUNT(characters); i++)
        text_comes_back(characters[i], strlen(characters[i]), true);
    for (size_t i = 0; i < COUNT(broken); i++) {
        const e_value v = {E_VALUE_KIND_STRING, .as.string = shapec_str_of(broken[i])};

        assert_status(e_value_validate(&v, NULL), INVALID);
        text_comes_back(broken[i], strlen(broken[i]), false);
    }
}

TEST(text_and_keys_of_any_length_come_back)
{
    char text[2500];

    for (const char *fill = "a\1 \xff"; *fill; fill++) {
        memset(text, *fill, sizeof text);
        for (size_t size = 1; size < sizeof text; size += size < 300 ? 1 : 97)
            text_comes_back(text, size, *fill != '\xff');
    }
}

TEST(the_text_is_cut_to_its_buffer_as_snprintf_would)
{
    int64_t numbers[150];
    const e_value v = {E_VALUE_KIND_INTS, .as.ints = {numbers, COUNT(numbers)}};

    for (size_t i = 0; i < COUNT(numbers); i++)
        numbers[i] = (int64_t)(random_bits() >> 1);

    char *whole = written(&v);
    const size_t length = strlen(whole);

    for (size_t size = 1; size < length + 3; size++) {
        char *part = malloc(size);

        assert_int_equal(e_value_to_yaml(&v, part, size), length);
        assert_int_equal(strlen(part), size > length ? length : size - 1);
        assert_memory_equal(part, whole, strlen(part));
        free(part);
    }
    free(whole);
}

static void is_marked(const e_value *v, const char *expected)
{
    text_writer *const writers[] = {shapec_to_yaml, shapec_to_block_yaml, shapec_to_json};
    shapec_arena arena = shapec_arena_heap();
    e_value again;

    assert_yaml(e_value, v, expected);
    for (size_t i = 0; i < COUNT(writers); i++) {
        char *text = written_by(writers[i], v);

        assert_int_not_equal(LOAD(e_value, &again, text, &arena, NULL), SHAPEC_OK);
        assert_int_not_equal(
            shapec_from_json(&e_value_descriptor, &again, text, strlen(text), &arena, NULL),
            SHAPEC_OK);
        free(text);
    }
}

TEST(a_broken_value_is_written_as_text_that_does_not_load)
{
    const e_value_table_entry unsorted[] = {{SHAPEC_STR_INIT("b"), 1}, {SHAPEC_STR_INIT("a"), 2}};
    const e_value_table_entry binary = {SHAPEC_STR_INIT("\xff"), 1};
    const e_value_table_entry lost = {{NULL, 1}, 1};
    e_value device = {E_VALUE_KIND_DEVICE, .as.device = E_DEVICE_INIT};

    is_marked(&(e_value){E_VALUE_KIND_FEW, .as.few = {{1, 2, 3}, 1000}},
              "{few: !invalid [1, 2, 3]}");
    is_marked(&(e_value){E_VALUE_KIND_SHAPE, .as.shape = {4, {1, 2, 3}}},
              "{shape: !invalid [1, 2, 3]}");
    is_marked(&(e_value){E_VALUE_KIND_TAG, .as.tag = {"abcd", 5}}, "{tag: !invalid abcd}");
    is_marked(&(e_value){E_VALUE_KIND_TAG, .as.tag = {"abcd", 2}}, "{tag: !invalid ab}");
    is_marked(&(e_value){E_VALUE_KIND_STRING, .as.string = {NULL, 2}}, "{string: !invalid \"\"}");
    is_marked(&(e_value){E_VALUE_KIND_INTS, .as.ints = {NULL, 2}}, "{ints: !invalid []}");
    is_marked(&(e_value){E_VALUE_KIND_NEXT, .as.next = NULL}, "{next: !invalid null}");
    is_marked(&(e_value){.kind = (e_value_kind)1000}, "!invalid null");
    is_marked(&(e_value){E_VALUE_KIND_ELEMENT, .as.element = (e_element)99}, "{element: 99}");
    is_marked(&(e_value){E_VALUE_KIND_TABLE, .as.table = {unsorted, 2}},
              "{table: {b: 1, !invalid a: 2}}");
    is_marked(&(e_value){E_VALUE_KIND_TABLE, .as.table = {&binary, 1}},
              "{table: {!invalid !!binary \"/w==\": 1}}");
    is_marked(&(e_value){E_VALUE_KIND_TABLE, .as.table = {&lost, 1}},
              "{table: {!invalid \"\": 1}}");
    is_marked(&(e_value){E_VALUE_KIND_COLOUR, .as.colour = (e_colour)99}, "{colour: 99}");
    device.as.device.has_backup = true;
    is_marked(&device, "{device: {name: \"\", port: 80, gain: 1.0, \"on\": false, colour: red, "
                       "backup: !invalid null, tags: [], limits: {}}}");
}

TEST(what_yaml_1_1_takes_for_a_boolean_is_quoted)
{
    loads("table: {y: 1, n: 2, Y: 3, N: 4, x: 5, yn: 6}",
          "{table: {\"N\": 4, \"Y\": 3, \"n\": 2, x: 5, \"y\": 1, yn: 6}}");
    loads("texts: [y, N, NULL, '0x1F']", "{texts: [\"y\", \"N\", \"NULL\", \"0x1F\"]}");
}

TEST(block_style_has_a_line_for_each_scalar)
{
    const char *text = "list: [none, {log: {}}, {shape: [1, ~]}, {table: {}}, {ints: []}]";
    shapec_arena arena = shapec_arena_heap();
    e_value v;

    assert_ok(LOAD(e_value, &v, text, &arena, NULL));

    char *block = written_by(shapec_to_block_yaml, &v);

    assert_string_equal(block, "list:\n"
                               "  - none\n"
                               "  - log:\n"
                               "      level: 2\n"
                               "  - shape:\n"
                               "      - 1\n"
                               "      - unknown\n"
                               "  - table: {}\n"
                               "  - ints: []\n");
    free(block);
    shapec_arena_free(&arena);
}

TEST(a_cycle_is_written_as_nothing)
{
    e_value pair[2];

    pair[0] = pair[1] = (e_value){E_VALUE_KIND_LIST, .as.list = {pair, 2}};
    assert_yaml(e_value, pair, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_that_looks_like_something_else_comes_back),
        cmocka_unit_test(a_stray_byte_is_found_at_any_place_in_a_text),
        cmocka_unit_test(every_byte_and_awkward_character_comes_back),
        cmocka_unit_test(text_and_keys_of_any_length_come_back),
        cmocka_unit_test(the_text_is_cut_to_its_buffer_as_snprintf_would),
        cmocka_unit_test(a_broken_value_is_written_as_text_that_does_not_load),
        cmocka_unit_test(what_yaml_1_1_takes_for_a_boolean_is_quoted),
        cmocka_unit_test(block_style_has_a_line_for_each_scalar),
        cmocka_unit_test(a_cycle_is_written_as_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
