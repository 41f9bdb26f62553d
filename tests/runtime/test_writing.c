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

TEST(a_broken_value_is_written_without_harm)
{
    const e_value few = {E_VALUE_KIND_FEW, .as.few = {{1, 2, 3}, 1000}};
    const e_value colour = {E_VALUE_KIND_COLOUR, .as.colour = (e_colour)99};
    const e_value next = {E_VALUE_KIND_NEXT, .as.next = NULL};
    const e_value kind = {.kind = (e_value_kind)1000};

    assert_yaml(e_value, &few, "{few: [1, 2, 3]}");
    assert_yaml(e_value, &colour, "{colour: 99}");
    assert_yaml(e_value, &next, "{next: null}");
    assert_yaml(e_value, &kind, "null");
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
        cmocka_unit_test(every_byte_and_awkward_character_comes_back),
        cmocka_unit_test(text_and_keys_of_any_length_come_back),
        cmocka_unit_test(the_text_is_cut_to_its_buffer_as_snprintf_would),
        cmocka_unit_test(a_broken_value_is_written_without_harm),
        cmocka_unit_test(a_cycle_is_written_as_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
