/* protobuf-c at its quickest: a flat message on the stack, copied by assignment. */
#include "conv.pb-c.h"
#include "sides.h"

#include <stdbool.h>

static bool is_valid(const FlatConv *c)
{
    if (!protobuf_c_message_check(&c->base))
        return false;
    if (!c->stride_vertical || !c->stride_horizontal || !c->dilation_vertical ||
        !c->dilation_horizontal || !c->group || c->ceil_mode)
        return false;
    if (!protobuf_c_enum_descriptor_get_value(&pad_mode__descriptor, (int)c->pad_mode))
        return false;
    return c->pad_mode == PAD_MODE__EXPLICIT || !(c->top || c->bottom || c->left || c->right);
}

static bool are_equal(const FlatConv *a, const FlatConv *b)
{
    return a->stride_vertical == b->stride_vertical &&
           a->stride_horizontal == b->stride_horizontal &&
           a->dilation_vertical == b->dilation_vertical &&
           a->dilation_horizontal == b->dilation_horizontal && a->pad_mode == b->pad_mode &&
           a->top == b->top && a->bottom == b->bottom && a->left == b->left &&
           a->right == b->right && a->ceil_mode == b->ceil_mode && a->group == b->group;
}

uint64_t with_flat_protobuf_c(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        FlatConv conv = FLAT_CONV__INIT;

        conv.stride_vertical = in->stride[0];
        conv.stride_horizontal = in->stride[1];
        conv.dilation_vertical = in->dilation[0];
        conv.dilation_horizontal = in->dilation[1];
        conv.pad_mode = (PadMode)in->pad_mode;
        conv.top = in->padding[0];
        conv.bottom = in->padding[1];
        conv.left = in->padding[2];
        conv.right = in->padding[3];
        conv.group = in->group;
        BENCH_ESCAPE(&conv);
        if (!is_valid(&conv))
            continue;
        sum += conv.stride_vertical + conv.left + conv.group;

        FlatConv copy = conv;
        BENCH_ESCAPE(&copy);
        sum += are_equal(&conv, &copy);
    }
    return sum;
}
