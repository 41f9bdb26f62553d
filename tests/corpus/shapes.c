/* Answers `conv CONV2D INPUT KERNEL`, `pool POOL2D INPUT`, `pad PADDING INPUT` and `broadcast A B`
 * with the output's shape. */
#include "answers.h"
#include "loco_ops.gen.h"
#include "loco_padding.gen.h"

#define TRY(call) \
    do { \
        const shapec_status status = (call); \
        if (status) \
            return status; \
    } while (0)

static shapec_status conv(loco_feature_shape *out)
{
    loco_conv2d attributes;
    loco_feature_shape input;
    loco_kernel_shape kernel;

    TRY(load(&loco_conv2d_descriptor, &attributes));
    TRY(load(&loco_feature_shape_descriptor, &input));
    TRY(load(&loco_kernel_shape_descriptor, &kernel));
    return loco_conv2d_output_shape(out, &attributes, &input, &kernel, &fault);
}

static shapec_status pool(loco_feature_shape *out)
{
    loco_pool2d attributes;
    loco_feature_shape input;

    TRY(load(&loco_pool2d_descriptor, &attributes));
    TRY(load(&loco_feature_shape_descriptor, &input));
    return loco_pool2d_output_shape(out, &attributes, &input, &fault);
}

static shapec_status pad(loco_tensor_shape *out)
{
    loco_padding_nd padding;
    loco_tensor_shape input;

    TRY(load(&loco_padding_nd_descriptor, &padding));
    TRY(load(&loco_tensor_shape_descriptor, &input));
    return loco_padding_nd_output_shape(out, &padding, &input, &fault);
}

static shapec_status broadcast(loco_tensor_shape *out)
{
    loco_tensor_shape a;
    loco_tensor_shape b;

    TRY(load(&loco_tensor_shape_descriptor, &a));
    TRY(load(&loco_tensor_shape_descriptor, &b));
    return loco_tensor_shape_broadcast(out, &a, &b, &fault);
}

static shapec_status answer(const char *first_word)
{
    loco_tensor_shape shape;

    if (strcmp(first_word, "pad") == 0) {
        TRY(pad(&shape));
    } else if (strcmp(first_word, "broadcast") == 0) {
        TRY(broadcast(&shape));
    } else {
        loco_feature_shape out;

        TRY(strcmp(first_word, "conv") == 0 ? conv(&out) : pool(&out));
        shape = (loco_tensor_shape){4, {out.count, out.depth, out.height, out.width}};
    }
    loco_tensor_shape_to_yaml(&shape, reply, sizeof reply);
    return SHAPEC_OK;
}
