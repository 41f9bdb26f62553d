/* From a node's attributes to its operator's struct. No line here knows any operator. */
#include "check.h"
#include "shapec_bind.h"
#include "shapec_descriptor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef Onnx__AttributeProto attribute;
typedef Onnx__AttributeProto__AttributeType attribute_kind;

#define KIND(name) ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__##name

/* The field that an attribute goes into, or NULL. */
static const shapec_field *field_named(onnx_op_kind op, const char *name)
{
    const shapec_type *type = onnx_op_descriptor.fields[op].type;

    for (size_t i = 0; i < type->count; i++)
        if (strcmp(type->fields[i].name, name) == 0)
            return &type->fields[i];
    return NULL;
}

/* The one kind of attribute that ONNX takes for a field. The binder alone would take "2" for 2. */
static attribute_kind kind_for(const shapec_field *field)
{
    const shapec_type *type = field->type;

    switch (type->form) {
    case SHAPEC_FORM_UNSIGNED:
    case SHAPEC_FORM_SIGNED:
        return field->is_list ? KIND(INTS) : KIND(INT);
    case SHAPEC_FORM_FLOAT:
        return field->is_list ? KIND(FLOATS) : KIND(FLOAT);
    case SHAPEC_FORM_STRUCT:
        return type == &onnx_tensor_descriptor          ? KIND(TENSOR)
               : type == &onnx_sparse_tensor_descriptor ? KIND(SPARSE_TENSOR)
               : type == &onnx_graph_descriptor         ? KIND(GRAPH)
                                                        : KIND(TYPE_PROTO);
    default:
        return field->is_list ? KIND(STRINGS) : KIND(STRING);
    }
}

static const char *kind_name(attribute_kind kind)
{
    const ProtobufCEnumValue *found = protobuf_c_enum_descriptor_get_value(
        &onnx__attribute_proto__attribute_type__descriptor, (int)kind);

    return found ? found->name : "unknown";
}

static const char *read_tensor_attribute(onnx_tensor *out, const attribute *given)
{
    return given->t ? read_tensor(out, given->t) : read_sparse_tensor(out, given->sparse_tensor);
}

/* NULL, or what is wrong with an attribute, whatever its operator. */
static const char *malformation(const attribute *given)
{
    const struct {
        attribute_kind kind;
        bool is_set, is_needed;
    } members[] = {
        {KIND(FLOAT), given->has_f, false},
        {KIND(INT), given->has_i, false},
        {KIND(STRING), given->has_s, false},
        {KIND(TENSOR), given->t, true},
        {KIND(SPARSE_TENSOR), given->sparse_tensor, true},
        {KIND(GRAPH), given->g, true},
        {KIND(TYPE_PROTO), given->tp, true},
        {KIND(FLOATS), given->n_floats, false},
        {KIND(INTS), given->n_ints, false},
        {KIND(STRINGS), given->n_strings, false},
        {KIND(TENSORS), given->n_tensors, false},
        {KIND(SPARSE_TENSORS), given->n_sparse_tensors, false},
        {KIND(GRAPHS), given->n_graphs, false},
        {KIND(TYPE_PROTOS), given->n_type_protos, false},
    };
    onnx_tensor tensor;

    if (!given->name || !*given->name)
        return "an attribute has no name";
    if (!given->has_type)
        return "it has no type";
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        if (members[i].is_set && members[i].kind != given->type)
            return "its value is not of the type that it states";
        if (members[i].is_needed && members[i].kind == given->type && !members[i].is_set)
            return "it has no value";
    }
    return given->t || given->sparse_tensor ? read_tensor_attribute(&tensor, given) : NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A name that two attributes have, or NULL. */
static const char *repeated_name(const Onnx__NodeProto *proto)
{
    if (proto->n_attribute < 2)
        return NULL;

    const char **names = allocate(proto->n_attribute, sizeof *names);
    for (size_t i = 0; i < proto->n_attribute; i++)
        names[i] = proto->attribute[i]->name;
    qsort(names, proto->n_attribute, sizeof *names, compare_names);
    for (size_t i = 1; i < proto->n_attribute; i++)
        if (strcmp(names[i - 1], names[i]) == 0)
            return names[i];
    return NULL;
}

bool is_well_formed(const Onnx__NodeProto *proto, char *message)
{
    const char *name = NULL;
    const char *fault = NULL;

    if (!proto->op_type || !*proto->op_type) {
        (void)snprintf(message, MESSAGE_SIZE, "it has no op_type");
        return false;
    }
    for (size_t i = 0; i < proto->n_attribute && !fault; i++) {
        name = proto->attribute[i]->name;
        fault = malformation(proto->attribute[i]);
    }
    if (!fault && (name = repeated_name(proto)))
        fault = "it is given twice";
    if (fault)
        (void)snprintf(message, MESSAGE_SIZE, "%s%s%s: %s", proto->op_type,
                       name && *name ? "." : "", name ? name : "", fault);
    return !fault;
}

static void bind_string(shapec_binder *binder, shapec_str name, ProtobufCBinaryData text)
{
    shapec_bind_bytes(binder, name, (shapec_bytes){text.data, text.len});
}

static void bind_scalar(shapec_binder *binder, const onnx_scalar *value)
{
    const shapec_str kind = shapec_str_of(onnx_scalar_kind_name(value->kind));

    shapec_bind_open(binder, SHAPEC_NO_NAME);
    if (value->kind == ONNX_SCALAR_KIND_INT)
        shapec_bind_i64(binder, kind, value->as.int_);
    else if (value->kind == ONNX_SCALAR_KIND_REAL)
        shapec_bind_f64(binder, kind, value->as.real);
    else
        shapec_bind_null(binder, kind);
    shapec_bind_close(binder);
}

static void bind_tensor_fields(shapec_binder *binder, const onnx_tensor *tensor)
{
    shapec_bind_text(binder, SHAPEC_STR("type"),
                     shapec_str_of(onnx_element_type_name(tensor->type)));
    if (tensor->has_shape)
        shapec_bind_i64s(binder, SHAPEC_STR("shape"), tensor->shape.dims, tensor->shape.rank);
    if (tensor->values.count) {
        shapec_bind_open_list(binder, SHAPEC_STR("values"));
        for (size_t i = 0; i < tensor->values.count; i++)
            bind_scalar(binder, &tensor->values.items[i]);
        shapec_bind_close(binder);
    }
}

static void bind_attribute(shapec_binder *binder, const attribute *given)
{
    const shapec_str name = shapec_str_of(given->name);
    onnx_tensor tensor;

    switch (given->type) {
    case KIND(INT):
        shapec_bind_i64(binder, name, given->i);
        break;
    case KIND(FLOAT):
        shapec_bind_f64(binder, name, given->f);
        break;
    case KIND(STRING):
        bind_string(binder, name, given->s);
        break;
    case KIND(INTS):
        shapec_bind_i64s(binder, name, given->ints, given->n_ints);
        break;
    case KIND(FLOATS):
        shapec_bind_f32s(binder, name, given->floats, given->n_floats);
        break;
    case KIND(STRINGS):
        shapec_bind_open_list(binder, name);
        for (size_t i = 0; i < given->n_strings; i++)
            bind_string(binder, SHAPEC_NO_NAME, given->strings[i]);
        shapec_bind_close(binder);
        break;
    default: /* Of all other messages, only that they are there is kept. */
        shapec_bind_open(binder, name);
        if ((given->t || given->sparse_tensor) && !read_tensor_attribute(&tensor, given))
            bind_tensor_fields(binder, &tensor);
        shapec_bind_close(binder);
    }
}

/* ONNX keeps names that start with two underscores for tools, and checks nothing of them. */
static bool is_internal(const attribute *given)
{
    return strncmp(given->name, "__", 2) == 0;
}

static shapec_status bind_op(onnx_op *op, const Onnx__NodeProto *proto, bool only_known,
                             shapec_error *err)
{
    static shapec_arena arena; /* for lists and texts; when it is full, a larger one follows */
    static size_t arena_size = 4096;
    const shapec_str op_type = shapec_str_of(proto->op_type);
    onnx_op_kind kind = 0;
    shapec_binder binder;

    if (only_known && onnx_op_kind_parse(&kind, op_type))
        return SHAPEC_INVALID;
    for (;;) {
        shapec_bind_begin(&binder, &onnx_op_descriptor, &arena, err);
        shapec_bind_open(&binder, op_type);
        for (size_t i = 0; i < proto->n_attribute; i++) {
            const attribute *given = proto->attribute[i];

            if (only_known ? field_named(kind, given->name) != NULL : !is_internal(given))
                bind_attribute(&binder, given);
        }

        const shapec_status status = shapec_bind_end(&binder, op);
        if (status != SHAPEC_NO_MEMORY)
            return status;
        arena = shapec_arena_fixed(allocate(2, arena_size), 2 * arena_size);
        arena_size *= 2;
    }
}

/* Binds the attributes that the operator knows, if it is one that lets others pass. */
static bool bind_leniently(onnx_op *op, const onnx_node *node, const Onnx__NodeProto *proto)
{
    onnx_signature signature;

    return !bind_op(op, proto, true, NULL) && !onnx_op_form(&signature, op, node, NULL) &&
           signature.any_attributes;
}

void describe_fault(char *message, const Onnx__NodeProto *proto, const shapec_error *err)
{
    const size_t used = (size_t)snprintf(message, MESSAGE_SIZE, "%.100s: ", proto->op_type);

    shapec_error_format(err, message + used, MESSAGE_SIZE - used);
}

bool bind_node(onnx_op *op, const onnx_node *node, const Onnx__NodeProto *proto, char *message)
{
    shapec_error err;

    if (bind_op(op, proto, false, &err) && !bind_leniently(op, node, proto)) {
        shapec_error_format(&err, message, MESSAGE_SIZE);
        return false;
    }

    shapec_str *names = allocate(proto->n_attribute, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < proto->n_attribute; i++) {
        const attribute *given = proto->attribute[i];
        const shapec_field *field = field_named(op->kind, given->name);

        if (field && given->type != kind_for(field)) {
            (void)snprintf(message, MESSAGE_SIZE, "%s.%s: must be of type %s, is %s",
                           proto->op_type, given->name, kind_name(kind_for(field)),
                           kind_name(given->type));
            return false;
        }
        if (field)
            names[count++] = shapec_str_of(given->name);
    }

    bool is_sound = false;
    if (onnx_op_check(&is_sound, op, node, names, count, &err))
        describe_fault(message, proto, &err);
    return is_sound;
}

shapec_i64_list read_long_literal(const onnx_op *op, const onnx_node *node,
                                  const Onnx__NodeProto *proto)
{
    for (size_t i = 0; i < proto->n_attribute; i++) {
        const attribute *given = proto->attribute[i];
        const shapec_i64_list found =
            given->t ? read_long_constant(given->t) : (shapec_i64_list){given->ints, given->n_ints};
        onnx_signature signature;

        if (found.count > ONNX_MAX_VALUES && !is_internal(given) &&
            !onnx_op_form(&signature, op, node, NULL) && signature.is_literal)
            return found;
    }
    return (shapec_i64_list){0};
}
