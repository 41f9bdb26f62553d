"""T_clone's generated short cut gives what the runtime's walk over descriptors gives."""

import support

SCHEMA = """
prefix: t
types:
  tag: {type: string, max_size: 3}
  leaf:
    fields:
      name: string
      tags: {type: list(tag), max_size: 2}
      data: {type: bytes, optional: true}
  plain: {fields: {axes: {type: list(u8), max_size: 2, default: []}}}
  choice:
    variants: {none: void, text: string, numbers: list(u16), leaf: leaf}
  tree:
    fields:
      rank: {type: u8, max: 2}
      labels: {type: list(string), size: rank}
      pair: {type: list(choice), size: 2}
      first: {type: leaf, view: true}
      spare: {type: leaf, view: true, optional: true}
      leaves: list(leaf)
      table: map(choice)
      empty: list(f64)
      plain: {type: plain, default: {}}
      next: {type: tree, view: true, optional: true}
"""
PROGRAM = r"""
#include "t.gen.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char text[] =
    "{labels: [a, ''], pair: [{text: bc}, {numbers: [1, 2, 3]}], first: {name: d, tags: [x]},"
    " leaves: [{name: e, tags: [], data: fg}],"
    " table: {k: {leaf: {name: h, tags: [y, z]}}, l: none},"
    " empty: [], next: {labels: [], pair: [none, none], first: {name: i, tags: []},"
    " leaves: [], table: {}, empty: [1]}}";

static t_tree load(shapec_arena *arena)
{
    t_tree v;

    assert(!t_tree_from_yaml(&v, text, sizeof text - 1, arena, NULL));
    return v;
}

/* The buffer is exact and out of alignment, and the original is gone before the copy is read. */
static shapec_status clone_into(size_t size)
{
    shapec_arena heap = shapec_arena_heap();
    char *buffer = malloc(size + 1);
    shapec_arena arena = shapec_arena_fixed(buffer + 1, size);
    t_tree v = load(&heap);
    const t_tree before = v;
    const shapec_status status = t_tree_clone(&v, &v, &arena);

    if (status) {
        assert(status == SHAPEC_NO_MEMORY && shapec_arena_size(&arena) == 0);
        assert(v.leaves.items == before.leaves.items && t_tree_equal(&v, &before));
    } else {
        shapec_arena_free(&heap);

        const t_tree again = load(&heap);

        assert(shapec_arena_size(&arena) <= size && t_tree_equal(&v, &again));
        assert(!v.empty.items && !v.labels[0].data[1] && !v.labels[1].data[0]);
    }
    shapec_arena_free(&heap);
    free(buffer);
    return status;
}

static void is_refused(const t_tree *v, shapec_status expected)
{
    char buffer[2000];
    shapec_arena arena = shapec_arena_fixed(buffer, sizeof buffer);
    t_tree out;

    assert(t_tree_clone(&out, v, &arena) == expected && shapec_arena_size(&arena) == 0);
    assert(shapec_clone(&t_tree_descriptor, &out, v, &arena) == expected);
}

int main(void)
{
    shapec_arena heap = shapec_arena_heap();
    const t_tree valid = load(&heap);
    t_leaf leaf = *valid.first;
    t_tree v = valid;
    size_t size = 0;

    while (clone_into(size))
        size++;
    for (size_t more = 1; more < 100; more++)
        assert(!clone_into(size + more));

    /* A struct with no view is copied as it is, whether or not the arena has to grow. */
    v.plain.axes.count = 3;
    assert(!t_tree_clone(&v, &v, &heap) && !shapec_clone(&t_tree_descriptor, &v, &v, &heap));
    assert(v.plain.axes.count == 3);
    v = valid;
    v.rank = 200;
    is_refused(&v, SHAPEC_OUT_OF_RANGE);
    v = valid;
    v.pair[1].kind = (t_choice_kind)9;
    is_refused(&v, SHAPEC_INVALID);
    v = valid;
    v.next = &v;
    is_refused(&v, SHAPEC_INVALID);
    v = valid;
    v.first = &leaf;
    leaf.tags.items[0].size = 4;
    is_refused(&v, SHAPEC_OUT_OF_RANGE);
    shapec_arena_free(&heap);
    return 0;
}
"""


def test_in_an_arena_of_any_size_and_for_a_broken_value(tmp_path):
    support.run_c(tmp_path, SCHEMA, PROGRAM)
    assert "t_tree copy = *v;" in (tmp_path / "out/t.gen.inl").read_text()


HEADER = """
#include <stdint.h>

struct label { char *text; char code[4]; };
#pragma pack(push, 1)
struct tensor {
    const char version;
    unsigned char *name;
    const char *note;
    int8_t rank;
    long long *shape;
    const int64_t *strides;
    char **axes;
    struct label *labels;
    struct tensor *base;
};
struct odd { char first; struct label label; };
#pragma pack(pop)
struct vast { struct label label; char unlisted[1 << 25]; };
"""
EXTERN_SCHEMA = """
prefix: t
c: {include: [outside.h]}
types:
  label:
    extern: struct label
    fields: {text: cstring, code: {type: cstring, max_size: 3}}
  tensor:
    extern: struct tensor
    fields:
      name: cstring
      note: {type: cstring, optional: true}
      rank: i8
      shape: {type: list(i64), size: rank, view: true}
      strides: {type: list(i64), size: rank, view: true, optional: true}
      axes: {type: list(cstring), size: rank, view: true}
      labels: {type: list(label), size: rank, view: true}
      base: {type: tensor, view: true, optional: true}
  odd: {extern: struct odd, fields: {label: label}}
  vast: {extern: struct vast, fields: {label: label}}
  large:
    fields:
      name: cstring
      count: u16
      words: {type: list(string), size: count, view: true}
      scales: {type: list(f32), size: 200}
      note: {type: string, optional: true}
      axes: {type: list(u8), max_size: 4}
      codes: {type: list(u8), max_size: 4, optional: true}
"""
EXTERN_PROGRAM = r"""
#include "t.gen.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char tensor[] =
    "{name: a, shape: [2, 3], axes: [b, ''], labels: [{text: c, code: def}, {text: g, code: h}],"
    " base: {name: i, note: j, shape: [], strides: [], axes: [], labels: []}}";
static char buffer[4000];

static void load_tensor(struct tensor *v, shapec_arena *arena)
{
    assert(!t_tensor_from_yaml(v, tensor, sizeof tensor - 1, arena, NULL));
}

static void load_large(t_large *v, shapec_arena *arena)
{
    static const shapec_str words[] = {SHAPEC_STR_INIT("bc"), SHAPEC_STR_INIT("d")};
    t_large made = {.name = "a", .count = 2, .words = words, .scales[199] = 1};

    assert(!t_large_set_note(&made, words[0]));
    assert(!shapec_clone(&t_large_descriptor, v, &made, arena));
}

/* Clones in place, into an exact buffer. The original is gone before the copy is read. */
#define CHECK_EACH_SIZE(T, name) \
    for (size_t size = 0; size < 2000; size++) { \
        shapec_arena heap = shapec_arena_heap(); \
        char *exact = malloc(size + 1); \
        shapec_arena arena = shapec_arena_fixed(exact + 1, size); \
        T v, again; \
        load_##name(&v, &heap); \
        if (t_##name##_clone(&v, &v, &arena)) \
            assert(size < 500 && shapec_arena_size(&arena) == 0); \
        else \
            shapec_arena_free(&heap); \
        load_##name(&again, &heap); \
        assert(t_##name##_equal(&v, &again) && shapec_arena_size(&arena) < 500); \
        shapec_arena_free(&heap); \
        free(exact); \
    }

static void is_refused(const struct tensor *v)
{
    shapec_arena arena = shapec_arena_fixed(buffer, sizeof buffer);
    struct tensor out;

    assert(t_tensor_clone(&out, v, &arena) == SHAPEC_OUT_OF_RANGE);
    assert(shapec_arena_size(&arena) == 0);
}

static void check_each_size(void)
{
    CHECK_EACH_SIZE(struct tensor, tensor)
    CHECK_EACH_SIZE(t_large, large)
}

int main(void)
{
    static struct vast vast;
    shapec_arena arena = shapec_arena_fixed(buffer, sizeof buffer);
    shapec_arena heap = shapec_arena_heap();
    char text[] = "k";
    struct tensor v, out;
    struct odd odd[8];

    check_each_size();
    for (size_t i = 0; i < 8; i++) {
        odd[i] = (struct odd){7, {text, ""}};
        assert(!t_odd_clone(&odd[i], &odd[i], &arena) && odd[i].first == 7);
        assert(odd[i].label.text != text && !strcmp(odd[i].label.text, "k"));
    }
    vast.label.text = text; /* It is larger than the stack. */
    assert(!t_vast_clone(&vast, &vast, &arena) && vast.label.text != text);

    load_tensor(&v, &heap);
    assert(!t_tensor_clone(&out, &v, &arena));
    assert(!out.note && !out.strides && out.base->strides && !out.base->shape);
    v.rank = -1;
    is_refused(&v);
    load_tensor(&v, &heap);
    v.shape = NULL;
    is_refused(&v);
    load_tensor(&v, &heap);
    memcpy(v.labels[1].code, "long", 4);
    is_refused(&v);

    t_large large;

    load_large(&large, &heap);
    large.axes.count = 5;
    assert(t_large_clone(&large, &large, &arena) == SHAPEC_OUT_OF_RANGE);
    shapec_arena_free(&heap);
    return 0;
}
"""


def test_extern_structs_cstrings_counted_views_and_large_structs(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/outside.h").write_text(HEADER)
    support.run_c(tmp_path, EXTERN_SCHEMA, EXTERN_PROGRAM)
    written = "".join(path.read_text() for path in (tmp_path / "out").glob("t.gen.*"))
    assert "t_tensor_detach_(copy" in written
    assert "t_large_detach_(copy" in written
