/* Parsing an enum, and formatting an error. */
#include "parts.h"

#include <stdio.h>
#include <string.h>

enum {
    MEMBERS = LOCO_DATA_TYPE_FLOAT4_E2M1FN
};

shapec_str members[MEMBERS];
shapec_error fault;
size_t fault_index = 7;

static uint64_t parse(shapec_str name)
{
    loco_data_type type;

    BENCH_REQUIRE(!loco_data_type_parse(&type, name));
    return type;
}

static uint64_t parse_by_hand(shapec_str name)
{
    for (size_t i = 0; i < MEMBERS; i++)
        if (strcmp(members[i].data, name.data) == 0)
            return i + 1;
    return 0;
}

static uint64_t format(void)
{
    char text[200];
    const size_t size = shapec_error_format(&fault, text, sizeof text);

    return size + (uint8_t)text[size - 1];
}

static uint64_t format_by_hand(void)
{
    char text[200];
    const int size = snprintf(text, sizeof text, "nodes[%zu].group: must be at least %u, is %u",
                              fault_index, 1U, 0U);

    return (uint64_t)size + (uint8_t)text[size - 1];
}

BENCH_SIDE(our_parse, sum += parse(members[round % MEMBERS]))
BENCH_SIDE(their_parse, sum += parse_by_hand(members[round % MEMBERS]))
BENCH_SIDE(our_format, sum += format())
BENCH_SIDE(their_format, sum += format_by_hand())

void compare_text(void)
{
    net_node nodes[8];
    const net_graph graph = {{nodes, 8}};

    for (size_t i = 0; i < MEMBERS; i++)
        members[i] = shapec_str_of(loco_data_type_name((loco_data_type)(i + 1)));
    bench_compare("Parse an enum of 33 members", 1, our_parse, "a loop of strcmp", their_parse);

    for (size_t i = 0; i < 8; i++)
        nodes[i] = (net_node){{(const uint8_t *)"n", 1}, LOCO_DATA_TYPE_FLOAT, i != 7, {NULL, 0}};
    BENCH_REQUIRE(net_graph_validate(&graph, &fault) == SHAPEC_INVALID);
    bench_compare("Format an error", 1, our_format, "snprintf", their_format);
}
