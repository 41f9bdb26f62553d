/* protobuf-c with repeated fields, whose elements lie on the stack beside the message. */
#include "conv.pb-c.h"
#include "sides.h"

#include <stdbool.h>
#include <string.h>

typedef struct held {
    ListConv conv;
    uint32_t strides[2], dilations[2], pads[4];
} held;

static void link_lists(held *h)
{
    h->conv.strides = h->strides;
    h->conv.dilations = h->dilations;
    h->conv.pads = h->pads;
}

static bool is_valid(const ListConv *c)
{
    if (!protobuf_c_message_check(&c->base) || c->n_strides != 2 || c->n_dilations != 2 ||
        c->n_pads != 4)
        return false;
    if (!c->strides[0] || !c->strides[1] || !c->dilations[0] || !c->dilations[1] || !c->group ||
        !protobuf_c_enum_descriptor_get_value(&pad_mode__descriptor, (int)c->pad_mode))
        return false;
    return c->pad_mode == PAD_MODE__EXPLICIT ||
           !(c->pads[0] || c->pads[1] || c->pads[2] || c->pads[3]);
}

static bool same_list(const uint32_t *a, size_t a_count, const uint32_t *b, size_t b_count)
{
    return a_count == b_count && memcmp(a, b, a_count * sizeof *a) == 0;
}

static bool are_equal(const ListConv *a, const ListConv *b)
{
    return same_list(a->strides, a->n_strides, b->strides, b->n_strides) &&
           same_list(a->dilations, a->n_dilations, b->dilations, b->n_dilations) &&
           a->pad_mode == b->pad_mode && same_list(a->pads, a->n_pads, b->pads, b->n_pads) &&
           a->group == b->group;
}

uint64_t with_protobuf_c_lists(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        held h = {.conv = LIST_CONV__INIT};

        link_lists(&h);
        memcpy(h.strides, in->stride, sizeof h.strides);
        memcpy(h.dilations, in->dilation, sizeof h.dilations);
        memcpy(h.pads, in->padding, sizeof h.pads);
        h.conv.n_strides = h.conv.n_dilations = 2;
        h.conv.n_pads = 4;
        h.conv.pad_mode = (PadMode)in->pad_mode;
        h.conv.group = in->group;
        BENCH_ESCAPE(&h);
        if (!is_valid(&h.conv))
            continue;
        sum += h.conv.strides[0] + h.conv.pads[2] + h.conv.group;

        held copy = h;
        link_lists(&copy);
        BENCH_ESCAPE(&copy);
        sum += are_equal(&h.conv, &copy.conv);
    }
    return sum;
}
