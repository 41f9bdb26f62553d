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
