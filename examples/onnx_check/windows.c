/* ONNX's Conv and pools, in the terms of loco_ops.yaml, which does the checks and arithmetic. */
#include "check.h"
#include "loco_ops.gen.h"
#include "shapec_bind.h"

#include <string.h>

/* What these operators have in common. A list that a node leaves out is empty. */
typedef struct window {
    shapec_bytes auto_pad;
    shapec_i64_list kernel_shape, strides, pads, dilations;
    int64_t ceil_mode;
} window;

#define SHARED(v) \
    .auto_pad = (v).auto_pad, .kernel_shape = (v).kernel_shape, .strides = (v).strides, \
    .pads = (v).pads

static window window_of(const onnx_op *op)
{
    if (op->kind == ONNX_OP_KIND_CONV)
        return (window){SHARED(op->as.Conv), .dilations = op->as.Conv.dilations};

    window found;
    if (op->kind == ONNX_OP_KIND_MAXPOOL) {
        found = (window){SHARED(op->as.MaxPool)};
#if OPSET >= 10
        found.dilations = op->as.MaxPool.dilations;
        found.ceil_mode = op->as.MaxPool.ceil_mode;
#endif
    } else if (op->kind == ONNX_OP_KIND_AVERAGEPOOL) {
        found = (window){SHARED(op->as.AveragePool)};
#if OPSET >= 10
        found.ceil_mode = op->as.AveragePool.ceil_mode;
#endif
#if OPSET >= 19
        found.dilations = op->as.AveragePool.dilations;
#endif
    } else {
        found = (window){SHARED(op->as.LpPool)};
#if OPSET >= 18
        found.dilations = op->as.LpPool.dilations;
        found.ceil_mode = op->as.LpPool.ceil_mode;
#endif
    }
    return found;
}

/* ONNX gives one number an axis, and two for pads. Names the list that does not, if any. */
static const char *wrong_length(const window *w)
{
    if (w->kernel_shape.count && w->kernel_shape.count != 2)
        return "kernel_shape: must have 2 numbers for a 2-D input";
    if (w->strides.count && w->strides.count != 2)
        return "strides: must have 2 numbers for a 2-D input";
    if (w->dilations.count && w->dilations.count != 2)
        return "dilations: must have 2 numbers for a 2-D input";
    if (w->pads.count && w->pads.count != 4)
        return "pads: must have 4 numbers for a 2-D input";
    return NULL;
}

static shapec_str pad_mode_of(shapec_bytes auto_pad)
{
    static const char *const names[][2] = {{"NOTSET", "explicit"},
                                           {"VALID", "valid"},
                                           {"SAME_UPPER", "same_upper"},
                                           {"SAME_LOWER", "same_lower"}};
    const shapec_str given = {(const char *)auto_pad.data, auto_pad.size};

    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (shapec_str_equal(given, shapec_str_of(names[i][0])))
            return shapec_str_of(names[i][1]);
    return given;
}

/* Binds each number to the field at its place, so that a negative or huge one is refused. */
static void bind_struct(shapec_binder *binder, shapec_str name, const char *const *fields,
                        shapec_i64_list numbers)
{
    shapec_bind_open(binder, name);
    for (size_t i = 0; i < numbers.count; i++)
        shapec_bind_i64(binder, shapec_str_of(fields[i]), numbers.items[i]);
    shapec_bind_close(binder);
}

static const char *const axes[] = {"vertical", "horizontal"};

static void bind_sliding(shapec_binder *binder, const window *w)
{
    static const char *const sides[] = {"top", "left", "bottom", "right"};

    shapec_bind_open(binder, SHAPEC_STR("sliding"));
    bind_struct(binder, SHAPEC_STR("stride"), axes, w->strides);
    bind_struct(binder, SHAPEC_STR("dilation"), axes, w->dilations);
    bind_struct(binder, SHAPEC_STR("padding"), sides, w->pads);
    shapec_bind_text(binder, SHAPEC_STR("pad_mode"), pad_mode_of(w->auto_pad));
    shapec_bind_bool(binder, SHAPEC_STR("ceil_mode"), w->ceil_mode != 0);
    shapec_bind_close(binder);
}

static shapec_status convolve(loco_feature_shape *feature, const window *w, int64_t group,
                              const loco_tensor_shape *weights, shapec_error *err)
{
    static const char *const extents[] = {"count", "depth", "height", "width"};
    shapec_binder binder;
    loco_conv2d conv;
    loco_kernel_shape kernel;

    shapec_bind_begin(&binder, &loco_conv2d_descriptor, NULL, err);
    bind_sliding(&binder, w);
    shapec_bind_i64(&binder, SHAPEC_STR("group"), group);
    shapec_status status = shapec_bind_end(&binder, &conv);
    if (status)
        return status;

    shapec_bind_begin(&binder, &loco_kernel_shape_descriptor, NULL, err);
    for (size_t i = 0; i < 4; i++)
        shapec_bind_i64(&binder, shapec_str_of(extents[i]), weights->dims[i]);
    status = shapec_bind_end(&binder, &kernel);
    return status ? status : loco_conv2d_output_shape(feature, &conv, feature, &kernel, err);
}

static shapec_status pool(loco_feature_shape *feature, const window *w, shapec_error *err)
{
    shapec_binder binder;
    loco_pool2d pool2d;

    shapec_bind_begin(&binder, &loco_pool2d_descriptor, NULL, err);
    bind_struct(&binder, SHAPEC_STR("window"), axes, w->kernel_shape);
    bind_sliding(&binder, w);
    const shapec_status status = shapec_bind_end(&binder, &pool2d);
    return status ? status : loco_pool2d_output_shape(feature, &pool2d, feature, err);
}

static bool is_known(const loco_tensor_shape *shape)
{
    for (size_t i = 0; i < shape->rank; i++)
        if (!shapec_dim_known(shape->dims[i]))
            return false;
    return true;
}

static const char *wrong_weights(const window *w, const loco_tensor_shape *weights)
{
    if (weights->rank != 4)
        return "the weights must have rank 4 for a 2-D input";
    if (w->kernel_shape.count &&
        memcmp(w->kernel_shape.items, &weights->dims[2], 2 * sizeof(int64_t)) != 0)
        return "kernel_shape: must match the weights";
    return NULL;
}

bool window_shape(loco_tensor_shape *out, const Onnx__NodeProto *node, const onnx_op *op,
                  const loco_tensor_shape *input, const loco_tensor_shape *weights)
{
    const onnx_Conv *conv = onnx_op_get_Conv(op);

    if (input->rank != 4 || (conv && !(weights && is_known(weights))))
        return false;

    const window w = window_of(op);
    const char *fault = wrong_length(&w);
    if (!fault && conv)
        fault = wrong_weights(&w, weights);
    if (!fault && !conv && !w.kernel_shape.count)
        fault = "kernel_shape: must not be empty";
    if (fault) {
        report(node, fault);
        return false;
    }

    loco_feature_shape feature = {input->dims[0], input->dims[1], input->dims[2], input->dims[3]};
    shapec_error err;
    if (conv ? convolve(&feature, &w, conv->group, weights, &err) : pool(&feature, &w, &err)) {
        report_error(node, &err);
        return false;
    }
    *out = (loco_tensor_shape){4, {feature.count, feature.depth, feature.height, feature.width}};
    return true;
}
