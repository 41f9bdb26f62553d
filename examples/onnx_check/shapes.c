/* Follows shapes through the operators that lie between a network's convolutions and pools. */
#define _XOPEN_SOURCE 700

#include "check.h"
#include "concat.gen.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tensor {
    loco_tensor_shape shape;
    const Onnx__TensorProto *content; /* of an initializer */
} tensor;

static tensor *tensors;
static size_t tensor_count;

static void remember(char *name, const loco_tensor_shape *shape, const Onnx__TensorProto *content)
{
    if (!name)
        return;
    tensors[tensor_count] = (tensor){*shape, content};
    hsearch((ENTRY){name, &tensors[tensor_count++]}, ENTER);
}

static const tensor *input_of(const Onnx__NodeProto *node, size_t i)
{
    const ENTRY *found = i < node->n_input ? hsearch((ENTRY){node->input[i], NULL}, FIND) : NULL;

    return found ? found->data : NULL;
}

static void remember_input(const Onnx__ValueInfoProto *input)
{
    const Onnx__TypeProto *type = input->type;

    if (!type || type->value_case != ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE)
        return;

    const Onnx__TensorShapeProto *given = type->tensor_type->shape;
    loco_tensor_shape shape = LOCO_TENSOR_SHAPE_INIT;
    if (!given || given->n_dim > LOCO_MAX_RANK)
        return;
    for (; shape.rank < given->n_dim; shape.rank++) {
        const Onnx__TensorShapeProto__Dimension *dim = given->dim[shape.rank];
        const bool known = dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE;

        shape.dims[shape.rank] = known ? dim->dim_value : SHAPEC_DIM_UNKNOWN;
    }
    remember(input->name, &shape, NULL);
}

bool shapes_begin(const Onnx__GraphProto *graph)
{
    const size_t most = graph->n_initializer + graph->n_input + graph->n_node + 1;

    tensor_count = 0;
    tensors = calloc(most, sizeof *tensors);
    if (!tensors || !hcreate(2 * most))
        return false;
    for (size_t i = 0; i < graph->n_initializer; i++) {
        const Onnx__TensorProto *content = graph->initializer[i];
        loco_tensor_shape shape = LOCO_TENSOR_SHAPE_INIT;

        if (!loco_tensor_shape_set_dims(&shape, content->dims, content->n_dims))
            remember(content->name, &shape, content);
    }
    for (size_t i = 0; i < graph->n_input; i++)
        remember_input(graph->input[i]);
    return true;
}

void shapes_end(void)
{
    hdestroy();
    free(tensors);
}

/* The shape that a constant's elements spell out. */
static bool spelt_shape(loco_tensor_shape *out, const Onnx__TensorProto *content)
{
    if (!content || content->data_type != ONNX__TENSOR_PROTO__DATA_TYPE__INT64 ||
        content->n_external_data)
        return false;
    if (!content->has_raw_data)
        return !loco_tensor_shape_set_dims(out, content->int64_data, content->n_int64_data);

    const ProtobufCBinaryData raw = content->raw_data;
    uint64_t dims[LOCO_MAX_RANK] = {0};
    if (raw.len > sizeof dims)
        return false;
    for (size_t i = 0; i < raw.len; i++)
        dims[i / 8] |= (uint64_t)raw.data[i] << (i % 8 * 8);
    return !loco_tensor_shape_set_dims(out, (const shapec_dim *)dims, raw.len / 8);
}

/* Concatenates or broadcasts `out` with each input after the first. */
static bool combine(loco_tensor_shape *out, const Onnx__NodeProto *node, const onnx_Concat *concat)
{
    for (size_t i = 1; i < node->n_input; i++) {
        const tensor *next = input_of(node, i);
        shapec_error err;

        if (!next)
            return false;
        if (concat ? concat_output_shape(out, out, &next->shape, concat->axis, &err)
                   : loco_tensor_shape_broadcast(out, out, &next->shape, &err)) {
            report_error(node, &err);
            return false;
        }
    }
    return true;
}

static bool print_shape(const Onnx__NodeProto *node, const loco_tensor_shape *shape)
{
    char text[256];

    loco_tensor_shape_to_yaml(shape, text, sizeof text);
    printf("%s %s: %s\n", node->op_type, node->output[0], text);
    return true;
}

/* Changes `shape` from that of the first input to that of the first output. */
static bool infer(loco_tensor_shape *shape, const Onnx__NodeProto *node, const onnx_op *op)
{
    const tensor *weights = input_of(node, 1);

    switch (op->kind) {
    case ONNX_OP_KIND_CONV:
    case ONNX_OP_KIND_MAXPOOL:
    case ONNX_OP_KIND_AVERAGEPOOL:
    case ONNX_OP_KIND_LPPOOL:
        return window_shape(shape, node, op, shape, weights ? &weights->shape : NULL) &&
               print_shape(node, shape);
    case ONNX_OP_KIND_GLOBALAVERAGEPOOL:
    case ONNX_OP_KIND_GLOBALMAXPOOL:
    case ONNX_OP_KIND_GLOBALLPPOOL:
        for (size_t axis = 2; axis < shape->rank; axis++)
            shape->dims[axis] = 1;
        return print_shape(node, shape);
    case ONNX_OP_KIND_CONSTANTOFSHAPE:
        return spelt_shape(shape, input_of(node, 0)->content);
    case ONNX_OP_KIND_CONCAT:
    case ONNX_OP_KIND_ADD:
    case ONNX_OP_KIND_SUB:
    case ONNX_OP_KIND_MUL:
    case ONNX_OP_KIND_DIV:
    case ONNX_OP_KIND_SUM:
        return combine(shape, node, onnx_op_get_Concat(op));
    case ONNX_OP_KIND_BATCHNORMALIZATION:
    case ONNX_OP_KIND_CLIP:
    case ONNX_OP_KIND_DROPOUT:
    case ONNX_OP_KIND_IDENTITY:
    case ONNX_OP_KIND_LEAKYRELU:
    case ONNX_OP_KIND_LRN:
    case ONNX_OP_KIND_RELU:
    case ONNX_OP_KIND_SIGMOID:
    case ONNX_OP_KIND_TANH:
        return true;
    default:
        return false;
    }
}

void shapes_infer(const Onnx__NodeProto *node, const onnx_op *op)
{
    const tensor *first = input_of(node, 0);

    if (!first || !node->n_output)
        return;

    loco_tensor_shape shape = first->shape;
    if (infer(&shape, node, op))
        remember(node->output[0], &shape, NULL);
}
