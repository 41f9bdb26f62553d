/* From a node's attributes to its typed struct. No line here knows any operator. */
#include "check.h"
#include "shapec_bind.h"

#include <stdlib.h>

static void bind_string(shapec_binder *binder, shapec_str name, ProtobufCBinaryData text)
{
    shapec_bind_bytes(binder, name, (shapec_bytes){text.data, text.len});
}

/* The schema holds a tensor, a graph or a type as its serialised message. */
static void bind_message(shapec_binder *binder, shapec_str name, const void *message)
{
    const size_t size = message ? protobuf_c_message_get_packed_size(message) : 0;
    uint8_t *packed = malloc(size + 1);

    if (!packed)
        abort();
    if (message)
        protobuf_c_message_pack(message, packed);
    shapec_bind_bytes(binder, name, (shapec_bytes){packed, size});
    free(packed);
}

#define KIND(name) ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__##name

#define BIND_LIST(bind, member) \
    shapec_bind_open_list(binder, name); \
    for (size_t i = 0; i < attribute->n_##member; i++) \
        bind(binder, SHAPEC_NO_NAME, attribute->member[i]); \
    shapec_bind_close(binder)

static void bind_attribute(shapec_binder *binder, const Onnx__AttributeProto *attribute)
{
    const shapec_str name = shapec_str_of(attribute->name);

    switch (attribute->type) {
    case KIND(INT):
        shapec_bind_i64(binder, name, attribute->i);
        break;
    case KIND(FLOAT):
        shapec_bind_f64(binder, name, attribute->f);
        break;
    case KIND(STRING):
        bind_string(binder, name, attribute->s);
        break;
    case KIND(TENSOR):
        bind_message(binder, name, attribute->t);
        break;
    case KIND(SPARSE_TENSOR):
        bind_message(binder, name, attribute->sparse_tensor);
        break;
    case KIND(GRAPH):
        bind_message(binder, name, attribute->g);
        break;
    case KIND(TYPE_PROTO):
        bind_message(binder, name, attribute->tp);
        break;
    case KIND(INTS):
        shapec_bind_i64s(binder, name, attribute->ints, attribute->n_ints);
        break;
    case KIND(FLOATS):
        shapec_bind_f32s(binder, name, attribute->floats, attribute->n_floats);
        break;
    case KIND(STRINGS):
        BIND_LIST(bind_string, strings);
        break;
    case KIND(TENSORS):
        BIND_LIST(bind_message, tensors);
        break;
    case KIND(SPARSE_TENSORS):
        BIND_LIST(bind_message, sparse_tensors);
        break;
    case KIND(GRAPHS):
        BIND_LIST(bind_message, graphs);
        break;
    case KIND(TYPE_PROTOS):
        BIND_LIST(bind_message, type_protos);
        break;
    default:
        /* It has no type. No field takes a mapping, so this has it refused by name. */
        shapec_bind_open(binder, name);
        shapec_bind_close(binder);
    }
}

shapec_status bind_node(onnx_op *out, const Onnx__NodeProto *node, shapec_arena *arena,
                        shapec_error *err)
{
    shapec_binder binder;

    shapec_bind_begin(&binder, &onnx_op_descriptor, arena, err);
    shapec_bind_open(&binder, shapec_str_of(node->op_type));
    for (size_t i = 0; i < node->n_attribute; i++)
        bind_attribute(&binder, node->attribute[i]);
    return shapec_bind_end(&binder, out);
}
