/* JSON in and out. */
#include "loading.h"

#define TOO_DEEP "mappings and lists nest more than 64 deep"

static void loads_json(const char *text, const char *expected)
{
    loads_by(shapec_from_json, text, strlen(text), expected);
}

static void refuses_json(const char *text, shapec_status status, const char *message)
{
    refuses_by(shapec_from_json, text, strlen(text), status, message);
}

static void writes_json(const char *yaml, const char *expected)
{
    shapec_arena arena = shapec_arena_heap();
    e_value v;

    assert_ok(LOAD(e_value, &v, yaml, &arena, NULL));

    char *text = written_by(shapec_to_json, &v);

    assert_string_equal(text, expected);
    comes_back(&v);
    free(text);
    shapec_arena_free(&arena);
}

TEST(all_of_the_standard_loads_and_what_python_adds)
{
    loads_json("\xef\xbb\xbf\t{\r\n\"u8\"\n:\t1E+1 }\n", "{u8: 10}");
    loads_json("{\"\\u0073tring\":\"\\ud83d\\uDE00\\/\\b\\f\\u0000\x7f\xe2\x80\xa8\"}",
               "{string: \"\xf0\x9f\x98\x80/\\x08\\x0C\\x00\\x7F\\u2028\"}");
    loads_json("{\"list\": [{\"f32\": NaN}, {\"f64\": -Infinity}, {\"f64\": \"Infinity\"}]}",
               "{list: [{f32: .nan}, {f64: -.inf}, {f64: .inf}]}");
    loads_json("{\"list\": [{\"dim\": null}, {\"ints\": null}, {\"log\": {\"file\": \"null\"}}]}",
               "{list: [{dim: unknown}, {ints: []}, {log: {level: 2, file: \"null\"}}]}");
    loads_json("\"none\"", "none");
}

TEST(a_fault_of_the_value_is_worded_and_placed_as_in_yaml)
{
    static const char *const faults[][2] = {
        {"{\"map\": {\"\xc3\xa9\": {\"colour\": \"geren\"}}}",
         "1:26: map[\"\xc3\xa9\"].colour: \"geren\" is not a colour; did you mean \"green\"?"},
        {"{\"table\":\r\n {\"a\": 1,\r\n  \"\\u0061\": 2}}",
         "3:3: table: the key \"a\" is repeated"},
        {"{\"range\": {\"high\": -1}}",
         "1:11: range: low <= high does not hold (low = 0, high = -1)"},
    };

    for (size_t i = 0; i < COUNT(faults); i++) {
        refuses_json(faults[i][0], SHAPEC_INVALID, faults[i][1]);
        refuses(faults[i][0], SHAPEC_INVALID, faults[i][1]);
    }
}

TEST(a_fault_of_the_text_names_its_cause_and_wins)
{
    static const char *const faults[][2] = {
        {"", "1:1: expected a value, but the text ends"},
        {"{\"u8\": 999,\n}", "1:11: JSON allows no trailing comma"},
        {"{\"ints\": [1, ]}", "1:12: JSON allows no trailing comma"},
        {"{\"u8\": 1 // one\n}", "1:10: JSON has no comments"},
        {"/* one */ {}", "1:1: JSON has no comments"},
        {"[\"\\ud83d\"]", "1:3: this escape is a lone surrogate, which is half of a character"},
        {"[\"\\ude00\\ud83d\"]",
         "1:3: this escape is a lone surrogate, which is half of a character"},
        {"[\"C:\\users\"]", "1:5: JSON has no such escape; write \\\\ for a backslash"},
        {"[\"caf\xe9\"]", "1:6: JSON must be UTF-8; save the file as that"},
        {"\xff\xfe{", "1:1: JSON must be UTF-8; save the file as that"},
        {"[\"a", "1:2: a quote is never closed"},
        {"{'u8': 1}", "1:2: JSON puts text in straight double quotes"},
        {"{u8: 1}", "1:2: expected a key in double quotes"},
        {"{\"u8\" 1}", "1:7: expected \":\""},
        {"[1 2]", "1:4: expected \",\" or \"]\""},
        {"```json\n{}", "1:1: a Markdown fence is no part of JSON"},
        {"\"none\"\n\"none\"", "2:1: expected the end of the text; a file holds one value"},
    };

    for (size_t i = 0; i < COUNT(faults); i++)
        refuses_json(faults[i][0], SHAPEC_SYNTAX, faults[i][1]);
}

TEST(yaml_points_to_the_reader_of_json)
{
    static const char *const texts[] = {
        "{\"tag\": \"\\ud83d\\ude00\"}", "{\"f32\": Infinity}",         "{\"f64\": NaN}",
        "{\"tag\": \"\x7f\"}",           "{\"tag\": \"\xe2\x80\xa8\"}", "\t{\"u8\": 1}",
    };

    for (size_t i = 0; i < COUNT(texts); i++) {
        shapec_error err;
        char message[256];
        e_value v;

        assert_int_not_equal(LOAD(e_value, &v, texts[i], NULL, &err), SHAPEC_OK);
        shapec_error_format(&err, message, sizeof message);
#ifndef SHAPEC_NO_MESSAGES
        assert_non_null(strstr(message, "; this is JSON, which T_from_json reads"));
#endif
        assert_ok(
            shapec_from_json(&e_value_descriptor, &v, texts[i], strlen(texts[i]), NULL, NULL));
    }
}

TEST(what_is_written_is_strict)
{
    writes_json("list: [u64: 18446744073709551615, i64: -9223372036854775808, dim: ~, none]",
                "{\"list\": [{\"u64\": 18446744073709551615}, {\"i64\": -9223372036854775808}, "
                "{\"dim\": \"unknown\"}, \"none\"]}");
    writes_json(
        "list: [f32: .nan, f64: .inf, f32: -.inf, f64: -0.0, f32: 1e-5]",
        "{\"list\": [{\"f32\": \"NaN\"}, {\"f64\": \"Infinity\"}, {\"f32\": \"-Infinity\"}, "
        "{\"f64\": -0.0}, {\"f32\": 1.0e-05}]}");
    writes_json("keys: [[255, 0], \"\\0\\\"\\n\\x7f\xc3\xa9\"]",
                "{\"keys\": [[255, 0], \"\\u0000\\\"\\n\\u007F\xc3\xa9\"]}");
}

TEST(nesting_is_limited_but_a_list_of_bytes_is_no_level)
{
    char *deep = nested("[", 100000, "", "]");
    char *bytes = nested("{\"next\": ", 63, "{\"bytes\": [255]}", "}");
    char *expected = nested("{next: ", 63, "{bytes: !!binary \"/w==\"}", "}");

    refuses_json(deep, SHAPEC_INVALID, "1:65: " TOO_DEEP);
    loads_json(bytes, expected);
    free(deep);
    free(bytes);
    free(expected);
}

TEST(no_heap_is_needed_and_too_little_scratch_is_no_harm)
{
    const char *text = "{\"devices\": [{\"n\\u0061me\": \"a\\nb\", \"limits\": {\"\\t\": 1}}]}";
    shapec_status status = SHAPEC_NO_MEMORY;
    unsigned char room[1024];
    e_value v = E_VALUE_INIT;

    for (size_t size = 1; status == SHAPEC_NO_MEMORY && size < 2048; size++) {
        shapec_arena arena = shapec_arena_fixed(room, sizeof room);
        void *scratch = malloc(size);

        status = shapec_from_json_fixed(&e_value_descriptor, &v, text, strlen(text), &arena, NULL,
                                        scratch, size);
        assert_true(!status || shapec_arena_size(&arena) == 0);
        free(scratch);
    }
    assert_ok(status);
    assert_yaml(e_value, &v,
                "{devices: [{name: \"a\\nb\", port: 80, gain: 1.0, \"on\": false, colour: red, "
                "tags: [], limits: {\"\\t\": 1}}]}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_of_the_standard_loads_and_what_python_adds),
        cmocka_unit_test(a_fault_of_the_value_is_worded_and_placed_as_in_yaml),
        cmocka_unit_test(a_fault_of_the_text_names_its_cause_and_wins),
        cmocka_unit_test(yaml_points_to_the_reader_of_json),
        cmocka_unit_test(what_is_written_is_strict),
        cmocka_unit_test(nesting_is_limited_but_a_list_of_bytes_is_no_level),
        cmocka_unit_test(no_heap_is_needed_and_too_little_scratch_is_no_harm),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
