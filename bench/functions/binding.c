/* The binder, beside a chain of strcmp that knows the one type. */
#include "parts.h"
#include "shapec_bind.h"

#include <string.h>

enum {
    PAIRS = 3
};

typedef struct pair {
    shapec_str name;
    enum {
        TEXT,
        NUMBER,
        NUMBERS
    } kind;
    shapec_str text;
    const int64_t *numbers;
    size_t count;
} pair;

pair pairs[PAIRS];

static uint64_t answer(const net_node *node)
{
    return node->name.data[0] + node->group + (uint64_t)node->dims.items[node->dims.count - 1];
}

static uint64_t bind(void)
{
    shapec_arena arena = shapec_arena_fixed(memory, MEMORY);
    shapec_binder binder;
    net_node node;

    shapec_bind_begin(&binder, &net_node_descriptor, &arena, NULL);
    for (const pair *p = pairs; p < pairs + PAIRS; p++) {
        if (p->kind == TEXT)
            shapec_bind_text(&binder, p->name, p->text);
        else if (p->kind == NUMBER)
            shapec_bind_i64(&binder, p->name, p->numbers[0]);
        else
            shapec_bind_i64s(&binder, p->name, p->numbers, p->count);
    }
    BENCH_REQUIRE(!shapec_bind_end(&binder, &node));
    return answer(&node);
}

static uint64_t bind_by_hand(void)
{
    char *next = (char *)memory;
    net_node node = NET_NODE_INIT;
    bool has_group = false;

    for (const pair *p = pairs; p < pairs + PAIRS; p++) {
        if (strcmp(p->name.data, "name") == 0) {
            BENCH_REQUIRE(p->kind == TEXT && p->text.size && !node.name.size);
            node.name = (shapec_bytes){keep(&next, p->text.data, p->text.size), p->text.size};
        } else if (strcmp(p->name.data, "group") == 0) {
            BENCH_REQUIRE(p->kind == NUMBER && !has_group);
            BENCH_REQUIRE(p->numbers[0] >= 1 && p->numbers[0] <= UINT32_MAX);
            node.group = (uint32_t)p->numbers[0];
            has_group = true;
        } else {
            BENCH_REQUIRE(strcmp(p->name.data, "dims") == 0);
            BENCH_REQUIRE(p->kind == NUMBERS && !node.dims.items);
            for (size_t i = 0; i < p->count; i++)
                BENCH_REQUIRE(p->numbers[i] >= SHAPEC_DIM_UNKNOWN);
            node.dims.items = keep(&next, p->numbers, p->count * sizeof(int64_t));
            node.dims.count = p->count;
        }
    }
    BENCH_REQUIRE(node.name.size && node.dims.items);
    return answer(&node);
}

BENCH_SIDE(ours, sum += bind())
BENCH_SIDE(theirs, sum += bind_by_hand())

void compare_binding(size_t rank)
{
    static const int64_t group = 2;

    pairs[0] = (pair){SHAPEC_STR("dims"), NUMBERS, .numbers = dims, .count = rank};
    pairs[1] = (pair){SHAPEC_STR("group"), NUMBER, .numbers = &group};
    pairs[2] = (pair){SHAPEC_STR("name"), TEXT, .text = names[0]};
    bench_compare(bench_name("Bind a node of %zu numbers", rank), 1, ours, "C by hand", theirs);
}
