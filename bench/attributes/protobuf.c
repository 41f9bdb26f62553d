/* protobuf-c, with a message for each type, all on the stack. It generates no copy or comparison,
 * and checks only a message's structure, so its users write the rest. */
#include "conv.pb-c.h"
#include "sides.h"

#include <stdbool.h>

typedef struct messages {
    Conv conv;
    Sliding sliding;
    Extent stride, dilation;
    Padding padding;
} messages;

static void link_up(messages *m)
{
    m->conv.sliding = &m->sliding;
    m->sliding.stride = &m->stride;
    m->sliding.dilation = &m->dilation;
    m->sliding.padding = &m->padding;
}

static bool is_extent(const Extent *e)
{
    return e && e->vertical && e->horizontal;
}

static bool is_valid(const Conv *c)
{
    if (!protobuf_c_message_check(&c->base) || !c->sliding || !c->group)
        return false;

    const Sliding *s = c->sliding;
    const Padding *p = s->padding;
    if (!is_extent(s->stride) || !is_extent(s->dilation) || !p || s->ceil_mode ||
        !protobuf_c_enum_descriptor_get_value(&pad_mode__descriptor, (int)s->pad_mode))
        return false;
    return s->pad_mode == PAD_MODE__EXPLICIT || !(p->top || p->bottom || p->left || p->right);
}

static bool same_extent(const Extent *a, const Extent *b)
{
    return a->vertical == b->vertical && a->horizontal == b->horizontal;
}

static bool same_padding(const Padding *a, const Padding *b)
{
    return a->top == b->top && a->bottom == b->bottom && a->left == b->left && a->right == b->right;
}

static bool are_equal(const Conv *left, const Conv *right)
{
    const Sliding *a = left->sliding;
    const Sliding *b = right->sliding;

    return same_extent(a->stride, b->stride) && same_extent(a->dilation, b->dilation) &&
           a->pad_mode == b->pad_mode && same_padding(a->padding, b->padding) &&
           a->ceil_mode == b->ceil_mode && left->group == right->group;
}

uint64_t with_protobuf_c(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        messages m = {CONV__INIT, SLIDING__INIT, EXTENT__INIT, EXTENT__INIT, PADDING__INIT};

        link_up(&m);
        m.stride.vertical = in->stride[0];
        m.stride.horizontal = in->stride[1];
        m.dilation.vertical = in->dilation[0];
        m.dilation.horizontal = in->dilation[1];
        m.sliding.pad_mode = (PadMode)in->pad_mode;
        m.padding.top = in->padding[0];
        m.padding.bottom = in->padding[1];
        m.padding.left = in->padding[2];
        m.padding.right = in->padding[3];
        m.conv.group = in->group;
        BENCH_ESCAPE(&m);
        if (!is_valid(&m.conv))
            continue;
        sum += m.conv.sliding->stride->vertical + m.conv.sliding->padding->left + m.conv.group;

        messages copy = m;
        link_up(&copy);
        BENCH_ESCAPE(&copy);
        sum += are_equal(&m.conv, &copy.conv);
    }
    return sum;
}
