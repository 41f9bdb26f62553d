#ifndef ONNX_CHECK_H
#define ONNX_CHECK_H

#include "onnx-ml.pb-c.h"
#include "onnx_ops.gen.h"

#define MESSAGE_SIZE 512

enum exit_status {
    SOUND,
    FAULTY,
    NOT_CHECKED
};

/* ---- memory.c -------------------------------------------------------------------------------- */

/* Room that lasts until free_all. If there is none, the program ends. */
void *allocate(size_t count, size_t size);

void free_all(void);

/* ---- nesting.c ------------------------------------------------------------------------------- */

typedef enum nesting {
    SHALLOW,
    TOO_DEEP,
    MALFORMED
} nesting;

/* Whether a packed message has at most this many levels, its own included. */
nesting measure_nesting(const ProtobufCMessageDescriptor *type, const uint8_t *at, size_t size,
                        unsigned levels);

/* ---- main.c ---------------------------------------------------------------------------------- */

/* Prints a line about a node, an input or the like. The exit status is the gravest one reported. */
void report(enum exit_status status, const char *what, const char *name, const char *format, ...);

/* ---- tensors.c ------------------------------------------------------------------------------- */

/* Each gives NULL, or what is wrong with the tensor. */
const char *read_tensor(onnx_tensor *out, const Onnx__TensorProto *proto);
const char *read_sparse_tensor(onnx_tensor *out, const Onnx__SparseTensorProto *proto);

/* The elements of a sound tensor, if it is an int64 vector that is too long to be carried. */
shapec_i64_list read_long_constant(const Onnx__TensorProto *proto);

/* What a declaration says. Of anything but a tensor, nothing is known. */
void read_type(onnx_tensor *out, const Onnx__TypeProto *proto);

/* Sets a shape from text such as "2,?,37". False if the text is no shape. */
bool parse_shape(onnx_tensor *out, const char *text);

void print_tensor(const char *name, const onnx_tensor *tensor);

/* ---- attributes.c ---------------------------------------------------------------------------- */

/* Checks a node's op_type and attributes, in any domain. On a fault, gives false and writes
 * `message`. */
bool is_well_formed(const Onnx__NodeProto *proto, char *message);

/* Fills `op` from a well-formed node, and checks the two together. On a fault, gives false and
 * writes `message`. */
bool bind_node(onnx_op *op, const onnx_node *node, const Onnx__NodeProto *proto, char *message);

/* What read_long_constant gives for a bound node's output, if that is one of its attributes. */
shapec_i64_list read_long_literal(const onnx_op *op, const onnx_node *node,
                                  const Onnx__NodeProto *proto);

/* Writes `message` for a rule that a node broke. */
void describe_fault(char *message, const Onnx__NodeProto *proto, const shapec_error *err);

/* ---- graph.c --------------------------------------------------------------------------------- */

/* A model's main graph, with its nodes bound and each input pointing at its tensor. */
typedef struct graph graph;

/* Reports all faults that do not depend on types and shapes. NULL if the model cannot be checked.
 */
graph *load_graph(const Onnx__ModelProto *model);

/* The graph's input of this name, or NULL. */
onnx_tensor *find_input(const graph *g, const char *name);

/* Works out every node's outputs. */
void infer_graph(const graph *g, bool report_faults);

void print_graph(const graph *g);

#endif
