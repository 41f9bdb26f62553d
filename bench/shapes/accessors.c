/* Compiled with RAW as 0 and as 1, this must give the same instructions. */
#include "loco_attr.gen.h"
#include "loco_ops.gen.h"
#include "loco_padding.gen.h"

shapec_dim get_dim(const loco_feature_shape *v)
{
    return RAW ? v->height : loco_feature_shape_get_height(v);
}

uint32_t get_readonly(const loco_kernel_shape *v)
{
    return RAW ? v->width : loco_kernel_shape_get_width(v);
}

loco_pad_mode get_enum(const loco_sliding *v)
{
    return RAW ? v->pad_mode : loco_sliding_get_pad_mode(v);
}

uint32_t get_nested(const loco_sliding *v)
{
    return RAW ? v->padding.left : loco_padding_2d_get_left(loco_sliding_get_padding(v));
}

shapec_str get_text(const loco_cop_call *v)
{
    return RAW ? v->name : loco_cop_call_get_name(v);
}

bool has_optional(const loco_partial_shape *v)
{
    return RAW ? v->has_dims : loco_partial_shape_has_dims(v);
}

void set_number(loco_feature_index *v, uint32_t row)
{
    if (RAW)
        v->row = row;
    else
        (void)loco_feature_index_set_row(v, row);
}

void set_flag(loco_sliding *v, bool ceil_mode)
{
    if (RAW)
        v->ceil_mode = ceil_mode;
    else
        (void)loco_sliding_set_ceil_mode(v, ceil_mode);
}
