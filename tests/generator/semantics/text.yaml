doc: Text as a list of its bytes.

types:
  word: {type: string, max_size: 4}
  words: {fields: {items: {type: list(string), max_size: 3}}}
  codes:
    transparent: true
    fields: {items: {type: list(u8), max_size: 4}}

functions:
  an_index_gives_a_byte:
    params: {s: string, i: i8}
    returns: u8
    value: s[i]
    examples:
      - {args: {s: abc, i: -1}, gives: 99}
      - {args: {s: é, i: 0}, gives: 0xC3}
      - {args: {s: "", i: 0}, fails: OUT_OF_RANGE}

  a_literal_of_one_byte_stands_for_it:
    params: {s: string}
    returns: u32
    value: sum(c - ord("a") if "a" <= c <= "z" else 100 for c in s if c not in [",", "-"] and c != ">")
    examples:
      - {args: {s: "ab,bc->C"}, gives: 104}
      - {args: {s: ""}, gives: 0}

  a_slice_is_text:
    params: {s: string, a: i8, b: dim}
    returns: word
    value: s[a:b]
    examples:
      - {args: {s: abcdef, a: 1, b: 3}, gives: bc}
      - {args: {s: abcdef, a: -2, b: 99}, gives: ef}
      - {args: {s: abcdef, a: 4, b: 2}, gives: ""}
      - {args: {s: "", a: 4, b: 9}, gives: ""}
      - {args: {s: abcdef, a: 0, b: 5}, fails: OUT_OF_RANGE}
      - {args: {s: abcdef, a: 0, b: unknown}, fails: UNKNOWN}
      - {args: {s: aé, a: 1, b: 3}, gives: é}
      - {args: {s: aé, a: 0, b: 2}, fails: INVALID}

  text_compares_with_a_list_of_bytes:
    params: {s: string}
    returns: bool
    value: s == s[::-1] and s[:1] != "x" and s[1:] != [98, 97]
    examples:
      - {args: {s: abba}, gives: true}
      - {args: {s: aba}, gives: false}
      - {args: {s: xx}, gives: false}
      - {args: {s: ab}, gives: false}

  count_takes_matches_that_do_not_overlap:
    params: {s: string, t: string}
    returns: u8
    value: s.count(t)
    examples:
      - {args: {s: "......", t: "..."}, gives: 2}
      - {args: {s: aaa, t: aa}, gives: 1}
      - {args: {s: abc, t: ""}, gives: 4}
      - {args: {s: "", t: a}, gives: 0}

  index_finds_the_first_match:
    params: {s: string, t: string}
    returns: u8
    value: s.index(t)
    examples:
      - {args: {s: "a-b->c->", t: "->"}, gives: 3}
      - {args: {s: "", t: ""}, gives: 0}
      - {args: {s: "a-", t: "->"}, fails: OUT_OF_RANGE}

  a_number_is_sought_as_a_byte:
    params: {s: string, n: u16}
    returns: u8
    value: 10 * s.count(n) + s.index(n) if n in s else 99 if "->" in s else 98
    examples:
      - {args: {s: abb, n: 98}, gives: 21}
      - {args: {s: "a->", n: 353}, gives: 99}
      - {args: {s: "", n: 0}, gives: 98}

  text_serves_wherever_a_list_does:
    params: {s: bytes}
    requires: [unique(s)]
    returns: codes
    value: "[c + i for i, c in enumerate(reversed(s)) if s.count(c) == 1]"
    examples:
      - {args: {s: ab}, gives: [98, 98]}
      - {args: {s: aa}, fails: INVALID}

  a_search_may_have_a_start_and_a_stop:
    params: {s: string, start: i8}
    returns: u8
    value: 10 * s.index(",", start) + s.count(",", start, -1) + [5, 6, 5].index(5, 1, 3)
    examples:
      - {args: {s: "a,b,c,", start: 2}, gives: 33}
      - {args: {s: "a,b,c,", start: -1}, gives: 52}
      - {args: {s: "a,b", start: 2}, fails: OUT_OF_RANGE}

  empty_text_is_not_found_past_the_stop:
    params: {s: string, t: string, start: i8, stop: i8}
    returns: u8
    value: 10 * s.count(t, start, stop) + s.index(t, start)
    examples:
      - {args: {s: abc, t: "", start: 1, stop: 2}, gives: 21}
      - {args: {s: abc, t: "", start: 3, stop: 9}, gives: 13}
      - {args: {s: abc, t: "", start: -1, stop: 1}, gives: 2}
      - {args: {s: abc, t: "", start: 4, stop: 9}, fails: OUT_OF_RANGE}
      - {args: {s: abc, t: c, start: 2, stop: 1}, gives: 2}

  a_list_that_is_written_out_may_borrow_results:
    params: {s: string, n: dim}
    returns: bool
    value: >-
      words(items=[a_slice_is_text(s, 0, 1), a_slice_is_text(s, 1, 2)] + ["c"] * n).items
      == ["a", "b", "c"]
    examples:
      - {args: {s: ab, n: 1}, gives: true}
