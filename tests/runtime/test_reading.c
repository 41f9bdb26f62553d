/* Texts as people write them, and what is said of those that are wrong. */
#include "loading.h"

#define DEVICE(name, port, more) \
    "{name: " name ", port: " port ", gain: 1.0, \"on\": false, colour: red, tags: [], " \
    "limits: {" more "}}"
#define TOO_DEEP "mappings and lists nest more than 64 deep"

TEST(files_as_people_save_them_give_one_value)
{
    static const char *const texts[] = {
        "device:\r\n  name: a\r\n  port: 81\r\n",
        "\xef\xbb\xbf{device: {name: a, port: 81}}",
        "# a comment\n---\ndevice:\n  port: \"81\"  # another\n  name: 'a'\n  on: Off\n...\n",
        "{\n\t\"device\": {\"name\": \"a\", \"port\": 81.0, \"range\": null}\n}",
        "%YAML 1.1\n--- !!map\ndevice:\n  name: |-\n    a\n  port: !!int 0x51\n  backup:\n",
    };

    for (size_t i = 0; i < COUNT(texts); i++)
        loads(texts[i], "{device: " DEVICE("a", "81", "") "}");
    loads_sized("\xff\xfet\0a\0g\0:\0 \0\xe9\0", 14, "{tag: \"\xc3\xa9\"}");
    loads_sized("\xfe\xff\0t\0a\0g\0:\0 \0\xe9", 14, "{tag: \"\xc3\xa9\"}");
}

TEST(a_scalar_is_read_by_the_type_that_is_expected)
{
    loads("texts: [no, 1.10, 010, 2020-01-01, 'null', !!str ~]",
          "{texts: [\"no\", \"1.10\", \"010\", \"2020-01-01\", \"null\", \"~\"]}");
    loads("list: [bool: yes, bool: ON, bool: False]",
          "{list: [{bool: true}, {bool: true}, {bool: false}]}");
    loads("table: {null: 1, 010: 2, on: 3}", "{table: {\"010\": 2, \"null\": 1, \"on\": 3}}");
    loads("list: [colour: 3x3, element: zinc, element: xenon]",
          "{list: [{colour: \"3x3\"}, {element: zinc}, {element: xenon}]}");
    refuses("colour: null", SHAPEC_WRONG_KIND,
            "1:9: colour: must be a name, is null; quote it if it is meant as text");
    refuses("bool: y", SHAPEC_WRONG_KIND, "1:7: bool: must be true or false, is \"y\"");
    refuses("ints: 1", SHAPEC_WRONG_KIND, "1:7: ints: must be a list, is \"1\"");
    refuses("u8: {}", SHAPEC_WRONG_KIND, "1:5: u8: must be an integer, is a mapping");
    refuses("{[a]: 1}", SHAPEC_WRONG_KIND, "1:2: a key must be text, is a list");
    refuses("", SHAPEC_WRONG_KIND, "1:1: must be a mapping, is null");
}

TEST(bytes_may_be_base64)
{
    loads("bytes: !!binary |\n  /wAB\n  AQ==\n", "{bytes: !!binary \"/wABAQ==\"}");
    loads("code: !!binary YWI=", "{code: ab}");
    refuses("bytes: !!binary YWI", SHAPEC_INVALID, "1:8: bytes: \"YWI\" is not base64");
    refuses("string: !!binary YWI=", SHAPEC_WRONG_KIND,
            "1:9: string: must be text, is binary data");
}

TEST(a_union_has_exactly_one_variant)
{
    loads("list: [none, {none: }, {empty: {}}]", "{list: [none, none, {empty: {}}]}");
    refuses("{}", SHAPEC_INVALID, "1:1: value takes one variant, but has none");
    refuses("{u8: 1, i8: 1}", SHAPEC_INVALID,
            "1:9: value takes one variant, but \"i8\" is a second");
    refuses("u8", SHAPEC_WRONG_KIND, "1:1: must be a mapping, is \"u8\"");
}

TEST(a_misspelt_name_gets_the_nearest)
{
    refuses("map: {T: {colour: geren}}", SHAPEC_INVALID,
            "1:19: map[\"T\"].colour: \"geren\" is not a colour; did you mean \"green\"?");
    refuses("devices:\n- name: a\n- Prot: 1", SHAPEC_INVALID,
            "3:3: devices[1]: device has no field \"Prot\"; did you mean \"port\"?");
    refuses("nome", SHAPEC_INVALID, "1:1: value has no variant \"nome\"; did you mean \"none\"?");
    refuses("element: water", SHAPEC_INVALID, "1:10: element: \"water\" is not an element");
}

TEST(constraints_are_checked_where_they_are_broken)
{
    loads("list: [ratio: 0.1, extent: ~, step: 2]",
          "{list: [{ratio: 0.1}, {extent: unknown}, {step: 2.0}]}");
    refuses("ratio: 0.2", SHAPEC_INVALID, "1:8: ratio: must be at most 0.1, is 0.2");
    refuses("ratio: .nan", SHAPEC_INVALID, "1:8: ratio: must be at least 0.0, is .nan");
    refuses("extent: 0", SHAPEC_INVALID, "1:9: extent.size: must be at least 1, is 0");
    refuses("mode: x", SHAPEC_INVALID, "1:7: mode: must be one of [fast, slow], is \"x\"");
    refuses("device: {colour: green}", SHAPEC_INVALID,
            "1:18: device.colour: must be one of [red, blue], is green");
    refuses("range: {low: 1}", SHAPEC_MISSING, "1:8: range.high: is required");
    refuses("device: {name: a, backup: {name: b, range: {high: -1}}}", SHAPEC_INVALID,
            "1:44: device.backup.range: low <= high does not hold (low = 0, high = -1)");
}

TEST(lengths_are_checked)
{
    loads("padding: {back: [1, 2], front: [3, 4]}", "{padding: {front: [3, 4], back: [1, 2]}}");
    loads("padding: {front: [3]}", "{padding: {front: [3], back: [0]}}");
    refuses("padding: {front: [1, 2], back: [3]}", SHAPEC_INVALID,
            "1:32: padding.back: must have length 2, has 1");
    refuses("padding: {front: [1, 2]}", SHAPEC_INVALID,
            "1:10: padding.back: must have length 2, has 1");
    refuses("padding: {front: []}", SHAPEC_INVALID,
            "1:18: padding.front: must be at least 1, is 0");
    refuses("shape: [1, 2, 3, 4]", SHAPEC_OUT_OF_RANGE,
            "1:18: shape.dims: must have length at most 3, has more");
    refuses("pair: [1, 2, 3]", SHAPEC_INVALID, "1:14: pair: must have length 2, has more");
    refuses("few: []", SHAPEC_INVALID, "1:6: few: must have length at least 1, has 0");
    refuses("small: {a: x, b: x, c: x}", SHAPEC_OUT_OF_RANGE,
            "1:21: small: must have length at most 2, has more");
    refuses("tag: abcde", SHAPEC_OUT_OF_RANGE, "1:6: tag: must have length at most 4, has 5");
    refuses("code: a", SHAPEC_INVALID, "1:7: code: must have length 2, has 1");
}

TEST(a_repeated_key_is_refused)
{
    refuses("range: {low: 1, low: 2}", SHAPEC_INVALID, "1:17: range: the key \"low\" is repeated");
    refuses("table: {a: 1, b: 2, a: 3}", SHAPEC_INVALID, "1:21: table: the key \"a\" is repeated");
    refuses("table: {<<: {a: 1, a: 3}}", SHAPEC_INVALID, "1:20: table: the key \"a\" is repeated");
    refuses("{u8: 1, u8: 1}", SHAPEC_INVALID, "1:9: the key \"u8\" is repeated");
}

TEST(own_keys_win_over_merged_ones_and_earlier_merges_over_later)
{
    loads("devices: [&a {name: &n a, port: 1}, {<<: *a, port: 2}, {name: *n}]",
          "{devices: [" DEVICE("a", "1", "") ", " DEVICE("a", "2", "") ", " DEVICE("a", "80",
                                                                                   "") "]}");
    loads("table: {<<: [{a: 1, <<: {a: 2, b: 2}}, {b: 3, c: 3, d: [unread]}], d: 4, '<<': 5}",
          "{table: {\"<<\": 5, a: 1, b: 2, c: 3, d: 4}}");
    loads("ints: [&a 1, *a, &a 2, *a]", "{ints: [1, 1, 2, 2]}");
    refuses("table: {<<: [{}, 1]}", SHAPEC_WRONG_KIND,
            "1:18: \"<<\" takes a mapping or a list of mappings");
    refuses("list: [i64: &n 300, u8: *n]", SHAPEC_OVERFLOW,
            "1:13: list[1].u8: \"300\" does not fit u8");
}

TEST(a_chain_of_merges_may_be_longer_than_the_depth_limit)
{
    char chain[4096];
    int size = sprintf(chain, "table: {<<: &a {k: 1}");

    for (int i = 0; i < 100; i++)
        size += sprintf(chain + size, ", <<: &%c {<<: *%c}", "ba"[i % 2], "ab"[i % 2]);
    memcpy(chain + size, "}", 2);
    loads(chain, "{table: {k: 1}}");
}

TEST(a_fault_of_the_text_wins_over_an_earlier_one_of_the_value)
{
    refuses("u8: x\n---\n", SHAPEC_INVALID,
            "2:1: a second document starts here; a file holds one value");
    refuses("ints: [x, *a]", SHAPEC_SYNTAX, "1:11: the alias \"a\" has no anchor before it");
    refuses("ints: [x, !include a]", SHAPEC_INVALID, "1:11: the tag \"!include\" is not supported");
    refuses("ints: [x, 1}", SHAPEC_SYNTAX,
            "1:12: did not find expected ',' or ']' while parsing a flow sequence");
    refuses("u8: x\r\n\xc3\xa9: \xff", SHAPEC_SYNTAX, "2:4: invalid leading UTF-8 octet");
}

TEST(a_tab_and_a_surrogate_pair_are_named_as_causes)
{
    refuses("range:\n\thigh: 1", SHAPEC_SYNTAX,
            "2:1: found character that cannot start any token while scanning for the next token; "
            "indent with spaces, not tabs");
    refuses("tag: \"\\ud83d\\ude00\"", SHAPEC_SYNTAX,
            "1:9: found invalid Unicode character escape code while parsing a quoted scalar; "
            "for a surrogate pair, write the character itself or \\UXXXXXXXX");
}

TEST(a_count_field_is_not_to_be_given)
{
    refuses(
        "padding: {rank: 1, front: [1]}", SHAPEC_INVALID,
        "1:11: padding: padding has no field \"rank\"; it is worked out from the length of front");
}

#define NBSP "\xc2\xa0"
#define NBSP_HINT "; a no-break space (U+00A0) near here is not a space to YAML"

TEST(a_no_break_space_is_named_as_a_cause)
{
    refuses("range:\n" NBSP NBSP "high: 1", SHAPEC_WRONG_KIND,
            "1:7: range: must be a mapping, is null" NBSP_HINT);
    refuses("range:\n  low:" NBSP "1\n  high: 2", SHAPEC_SYNTAX,
            "3:7: mapping values are not allowed in this context" NBSP_HINT);
    refuses("ints:\n  -" NBSP "1", SHAPEC_WRONG_KIND,
            "2:3: ints: must be a list, is \"-\\xA01\"" NBSP_HINT);
    refuses("u8: 1" NBSP, SHAPEC_WRONG_KIND, "1:5: u8: must be an integer, is \"1\\xA0\"");
    refuses("device:\n  name: a:" NBSP "b\n\n  port: x", SHAPEC_WRONG_KIND,
            "4:9: device.port: must be an integer, is \"x\"");
    loads("string: a:" NBSP "b", "{string: \"a:\\xA0b\"}");
}

TEST(a_raw_line_separator_is_refused_with_its_escape)
{
    refuses("\nstring: 'a\xe2\x80\xa8'", SHAPEC_SYNTAX,
            "2:11: a raw U+2028 is read as a line break; write \\u2028 in double quotes");
    refuses_sized("\xff\xfe#\0\x85\0", 6, SHAPEC_SYNTAX,
                  "1:2: a raw U+0085 is read as a line break; write \\u0085 in double quotes");
}

static shapec_status load_nested(size_t times, const char *middle)
{
    shapec_arena arena = shapec_arena_heap();
    char *text = nested("{next: ", times, middle, "}");
    e_value v;
    const shapec_status status = LOAD(e_value, &v, text, &arena, NULL);

    if (!status)
        comes_back(&v);
    free(text);
    shapec_arena_free(&arena);
    return status;
}

TEST(depth_counts_aliases_defaults_and_bare_variants)
{
    assert_ok(load_nested(63, "{u8: 1}"));
    assert_status(load_nested(64, "{u8: 1}"), INVALID);
    assert_ok(load_nested(63, "none"));
    assert_status(load_nested(64, "none"), INVALID);
    assert_ok(load_nested(61, "{device: {name: a}}"));
    assert_status(load_nested(62, "{device: {name: a}}"), INVALID);
    assert_ok(load_nested(59, "{list: [&a {ints: []}, {next: *a}]}"));
    assert_status(load_nested(60, "{list: [&a {ints: []}, {next: *a}]}"), INVALID);
}

TEST(deep_nesting_is_refused)
{
    char *text = nested("[", 100000, "", "]");
    shapec_error err;
    e_value v;

    assert_status(LOAD(e_value, &v, text, NULL, &err), INVALID);
    free(text);
    text = nested("[", 65, "", "]");
    refuses(text, SHAPEC_INVALID, "1:65: " TOO_DEEP);
    free(text);
}

TEST(an_alias_bomb_and_an_alias_to_its_ancestor_are_refused)
{
    char text[2048] = "list:\n- &a none\n";
    size_t size = strlen(text);

    for (int name = 'a'; name < 'z'; name++)
        size += (size_t)sprintf(text + size, "- &%c {list: [*%c, *%c, *%c, *%c]}\n", name + 1, name,
                                name, name, name);
    refuses(text, SHAPEC_INVALID,
            "11:14: aliases expand the document more than 100-fold and past 1 MiB");
    refuses("&a {next: *a}", SHAPEC_INVALID, "1:11: the alias \"a\" lies inside its own anchor");
}

TEST(a_long_path_or_quotation_is_shortened)
{
    char *text = nested("{next: ", 40, "{u8: x}", "}");
    char *word = nested("\xc3\xa9", 40, "", "");
    char line[256];

    refuses(text, SHAPEC_WRONG_KIND,
            "1:286: ...next.next.next.next.next.next.next.next.next.next.next.next.next.next.next."
            "next.next.next.u8: must be an integer, is \"x\"");
    assert_true(snprintf(line, sizeof line, "table: {\"\\n%s\": x}", word) > 0);
    refuses(line, SHAPEC_WRONG_KIND,
            "1:55: table[\"\\nééééééééééééééé...\"]: must be an integer, is \"x\"");
    assert_true(snprintf(line, sizeof line, "u8: x%s", word) > 0);
    refuses(line, SHAPEC_WRONG_KIND,
            "1:5: u8: must be an integer, is \"xééééééééééééééééééééééé...\"");
    free(text);
    free(word);
}

TEST(each_spelling_of_null_is_null_where_null_is_allowed)
{
    loads("list: [log: {file: NULL}, log: {file: Null, colour: NULL}, log: {file: !!null ''}]",
          "{list: [{log: {level: 2}}, {log: {level: 2}}, {log: {level: 2}}]}");
    loads("list: [dim: NULL, none: Null, dim: !!null \"null\"]",
          "{list: [{dim: unknown}, none, {dim: unknown}]}");
    loads("list: [string: NULL, log: {file: 'NULL'}, log: {file: nULL}]",
          "{list: [{string: \"NULL\"}, {log: {level: 2, file: \"NULL\"}}, "
          "{log: {level: 2, file: \"nULL\"}}]}");
    refuses("string: !!null ''", SHAPEC_WRONG_KIND, "1:9: string: must be text, is null");
}

TEST(null_stands_for_what_may_be_empty)
{
    e_log log = E_LOG_INIT;
    e_range range;
    shapec_error err;

    loads("list:\n- log:\n- ints:\n- table: ~\n- shape: NULL\n- empty:",
          "{list: [{log: {level: 2}}, {ints: []}, {table: {}}, {shape: []}, {empty: {}}]}");
    refuses("few:", SHAPEC_INVALID, "1:5: few: must have length at least 1, has 0");
    refuses("range:", SHAPEC_WRONG_KIND, "1:7: range: must be a mapping, is null");
    log.level = 7;
    assert_ok(LOAD(e_log, &log, "# level: 3\n", NULL, NULL));
    assert_int_equal(log.level, 2);
    assert_ok(e_log_from_yaml(&log, NULL, 0, NULL, NULL));
    assert_status(LOAD(e_range, &range, "# high: 3\n", NULL, &err), WRONG_KIND);
    assert_error(err, "1:1: must be a mapping, is null; the file is empty, or all comments");
}

TEST(bytes_may_be_a_list_but_not_bare_hex)
{
    loads("keys: [[0xff, 0xad], [], DEADBEEF, '0xDE', !!str 0xDE, 0xyz]",
          "{keys: [!!binary \"/60=\", \"\", DEADBEEF, \"0xDE\", \"0xDE\", \"0xyz\"]}");
    loads("list: [code: [97, 98], string: 0xDE]", "{list: [{code: ab}, {string: \"0xDE\"}]}");
    refuses("bytes: 0xDEADBEEF", SHAPEC_INVALID,
            "1:8: bytes: \"0xDEADBEEF\" is ambiguous; quote it if it is text, or list its bytes, "
            "as in [0xde, 0xad]");
    refuses("keys: [a, [1, 256]]", SHAPEC_OVERFLOW, "1:15: keys[1]: \"256\" does not fit u8");
    refuses("code: [1, 2, 3]", SHAPEC_INVALID, "1:7: code: must have length 2, has 3");
    refuses("string: [97]", SHAPEC_WRONG_KIND, "1:9: string: must be text, is a list");
}

#define COMMENT_HINT "; a comment starts with # in YAML"

TEST(a_fence_and_a_comment_of_c_are_named_as_causes)
{
    refuses("```yaml\nu8: 1\n```\n", SHAPEC_SYNTAX,
            "1:1: found character that cannot start any token while scanning for the next token; "
            "a Markdown fence is no part of YAML");
    refuses("// one\n\nu8: 1\n", SHAPEC_SYNTAX,
            "3:3: mapping values are not allowed in this context" COMMENT_HINT);
    refuses("u8: 1 // one", SHAPEC_WRONG_KIND,
            "1:5: u8: must be an integer, is \"1 // one\"" COMMENT_HINT);
    refuses("u8: '1' // one", SHAPEC_SYNTAX,
            "1:9: did not find expected key while parsing a block mapping" COMMENT_HINT);
    refuses("log: {level: x, file: 'a /*'}", SHAPEC_WRONG_KIND,
            "1:14: log.level: must be an integer, is \"x\"");
    refuses("log:\n  file: a //b\n  level: x", SHAPEC_WRONG_KIND,
            "3:10: log.level: must be an integer, is \"x\"");
}

TEST(unknown_keys_may_be_ignored_within_the_limits)
{
    char *deep = nested("{a: ", 63, "1", "}");
    char text[512];

    loads("conv: {a: &a [1, {b: 2}], width: 3, c: *a, <<: {d: *a}}", "{conv: {width: 3}}");
    refuses("conv: {logs: {a: 1}}", SHAPEC_INVALID, "1:15: conv.logs[0]: log has no field \"a\"");
    assert_true(snprintf(text, sizeof text, "conv: {a: %s}", deep) > 0);
    refuses(text, SHAPEC_INVALID, "1:259: " TOO_DEEP);
    free(deep);
}

TEST(former_names_load)
{
    loads("convolution: {dim: 3, unit: in}", "{conv: {width: 3, unit: inch}}");
    loads("conv: {<<: {n_embd: 3, unit: meter}, width: 4}", "{conv: {width: 4, unit: metre}}");
    refuses("conv: {width: 1, dim: 1}", SHAPEC_INVALID,
            "1:18: conv: the key \"width\" is repeated; \"dim\" is a former name of it");
    refuses("{convolution: {}, conv: {}}", SHAPEC_INVALID,
            "1:19: the key \"conv\" is repeated; \"convolution\" is a former name of it");
}

TEST(one_element_may_stand_for_a_list)
{
    loads("conv: {kernel: 3, eos: 2, logs: {file: a}}",
          "{conv: {width: 1, kernel: [3, 3], eos: [2], "
          "logs: [{level: 2, file: a}, {level: 2, file: a}]}}");
    refuses("conv: {kernel: 0}", SHAPEC_INVALID, "1:16: conv.kernel[0]: must be at least 1, is 0");
    refuses("conv: {kernel: [3]}", SHAPEC_INVALID, "1:16: conv.kernel: must have length 2, has 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_give_one_value),
        cmocka_unit_test(a_scalar_is_read_by_the_type_that_is_expected),
        cmocka_unit_test(bytes_may_be_base64),
        cmocka_unit_test(a_union_has_exactly_one_variant),
        cmocka_unit_test(a_misspelt_name_gets_the_nearest),
        cmocka_unit_test(constraints_are_checked_where_they_are_broken),
        cmocka_unit_test(lengths_are_checked),
        cmocka_unit_test(a_repeated_key_is_refused),
        cmocka_unit_test(own_keys_win_over_merged_ones_and_earlier_merges_over_later),
        cmocka_unit_test(a_chain_of_merges_may_be_longer_than_the_depth_limit),
        cmocka_unit_test(a_fault_of_the_text_wins_over_an_earlier_one_of_the_value),
        cmocka_unit_test(a_tab_and_a_surrogate_pair_are_named_as_causes),
        cmocka_unit_test(a_count_field_is_not_to_be_given),
        cmocka_unit_test(a_no_break_space_is_named_as_a_cause),
        cmocka_unit_test(a_raw_line_separator_is_refused_with_its_escape),
        cmocka_unit_test(depth_counts_aliases_defaults_and_bare_variants),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(an_alias_bomb_and_an_alias_to_its_ancestor_are_refused),
        cmocka_unit_test(a_long_path_or_quotation_is_shortened),
        cmocka_unit_test(each_spelling_of_null_is_null_where_null_is_allowed),
        cmocka_unit_test(null_stands_for_what_may_be_empty),
        cmocka_unit_test(bytes_may_be_a_list_but_not_bare_hex),
        cmocka_unit_test(a_fence_and_a_comment_of_c_are_named_as_causes),
        cmocka_unit_test(unknown_keys_may_be_ignored_within_the_limits),
        cmocka_unit_test(former_names_load),
        cmocka_unit_test(one_element_may_stand_for_a_list),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
