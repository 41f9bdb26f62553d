#ifndef ONNX_CHECK_H
#define ONNX_CHECK_H

#include "loco_tensor.gen.h"
#include "onnx-ml.pb-c.h"
#include "onnx.gen.h"

/* main.c: each prints a fault with its node's name. */
void report(const Onnx__NodeProto *node, const char *text);
void report_error(const Onnx__NodeProto *node, const shapec_error *err);

/* attributes.c: fills `out` from the node's operator and attributes. */
shapec_status bind_node(onnx_op *out, const Onnx__NodeProto *node, shapec_arena *arena,
                        shapec_error *err);

/* shapes.c: keeps the shapes of one graph's tensors, as far as they can be worked out. */
bool shapes_begin(const Onnx__GraphProto *graph);
void shapes_infer(const Onnx__NodeProto *node, const onnx_op *op);
void shapes_end(void);

/* windows.c: the output shape of a 2-D Conv or pool. False if there is none to give. */
bool window_shape(loco_tensor_shape *out, const Onnx__NodeProto *node, const onnx_op *op,
                  const loco_tensor_shape *input, const loco_tensor_shape *weights);

#endif
