/* Tensors from ONNX's messages and from text, and back to text. */
#include "check.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_in(onnx_type_set types, onnx_element_type type)
{
    return types >> type & 1;
}

static onnx_element_type type_numbered(int32_t number)
{
    const onnx_element_type type = (onnx_element_type)number;

    return onnx_element_type_name(type) ? type : ONNX_ELEMENT_TYPE_UNDEFINED;
}

/* Sets the shape, unless its rank is too great to hold, and counts the elements. */
static const char *read_dims(onnx_tensor *out, uint64_t *count, const int64_t *dims, size_t rank)
{
    *count = 1;
    for (size_t i = 0; i < rank; i++) {
        if (dims[i] < 0)
            return "an extent is negative";
        if (dims[i] && *count > INT64_MAX / (uint64_t)dims[i])
            return "the number of elements does not fit int64";
        *count *= (uint64_t)dims[i];
    }
    out->has_shape = !loco_tensor_shape_set_dims(&out->shape, dims, rank);
    return NULL;
}

static onnx_scalar integer(int64_t value)
{
    return (onnx_scalar){.kind = ONNX_SCALAR_KIND_INT, .as.int_ = value};
}

static onnx_scalar natural(uint64_t value)
{
    return value <= INT64_MAX ? integer((int64_t)value) : (onnx_scalar)ONNX_SCALAR_INIT;
}

static onnx_scalar real(double value)
{
    return (onnx_scalar){.kind = ONNX_SCALAR_KIND_REAL, .as.real = value};
}

/* An element of raw_data, which is little-endian. */
static onnx_scalar raw_element(onnx_element_type type, const uint8_t *bytes, size_t size)
{
    const bool is_negative = is_in(ONNX_SIGNED_INTS, type) && bytes[size - 1] & 0x80;
    union {
        uint64_t u64;
        int64_t i64;
        double f64;
    } wide = {is_negative ? UINT64_MAX : 0};

    while (size--)
        wide.u64 = wide.u64 << 8 | bytes[size];

    const union {
        uint32_t u32;
        float f32;
    } narrow = {(uint32_t)wide.u64};
    if (type == ONNX_ELEMENT_TYPE_FLOAT)
        return real(narrow.f32);
    if (type == ONNX_ELEMENT_TYPE_DOUBLE)
        return real(wide.f64);
    return is_negative ? integer(wide.i64) : natural(wide.u64);
}

/* How many numbers or strings there are in the field that holds this type's data, if not raw. */
static size_t listed_count(const Onnx__TensorProto *proto, onnx_element_type type)
{
    switch (type) {
    case ONNX_ELEMENT_TYPE_FLOAT:
    case ONNX_ELEMENT_TYPE_COMPLEX64:
        return proto->n_float_data;
    case ONNX_ELEMENT_TYPE_DOUBLE:
    case ONNX_ELEMENT_TYPE_COMPLEX128:
        return proto->n_double_data;
    case ONNX_ELEMENT_TYPE_INT64:
        return proto->n_int64_data;
    case ONNX_ELEMENT_TYPE_UINT32:
    case ONNX_ELEMENT_TYPE_UINT64:
        return proto->n_uint64_data;
    case ONNX_ELEMENT_TYPE_STRING:
        return proto->n_string_data;
    default:
        return proto->n_int32_data;
    }
}

static onnx_scalar listed_element(const Onnx__TensorProto *proto, onnx_element_type type, size_t i)
{
    switch (type) {
    case ONNX_ELEMENT_TYPE_FLOAT:
        return real(proto->float_data[i]);
    case ONNX_ELEMENT_TYPE_DOUBLE:
        return real(proto->double_data[i]);
    case ONNX_ELEMENT_TYPE_INT64:
        return integer(proto->int64_data[i]);
    case ONNX_ELEMENT_TYPE_UINT32:
    case ONNX_ELEMENT_TYPE_UINT64:
        return natural(proto->uint64_data[i]);
    default:
        return integer(proto->int32_data[i]);
    }
}

/* For a tensor of a carried type, whose data has passed `data_fault`. */
static onnx_scalar element(const Onnx__TensorProto *proto, size_t size, size_t i)
{
    const onnx_element_type type = (onnx_element_type)proto->data_type;

    return proto->raw_data.len ? raw_element(type, proto->raw_data.data + i * size, size)
                               : listed_element(proto, type, i);
}

static bool is_external(const Onnx__TensorProto *proto)
{
    return proto->data_location == ONNX__TENSOR_PROTO__DATA_LOCATION__EXTERNAL;
}

/* NULL, or what is wrong with the data for `count` elements of `width` bits. */
static const char *data_fault(const Onnx__TensorProto *proto, onnx_element_type type, uint8_t width,
                              uint64_t count)
{
    const size_t raw_size = proto->raw_data.len;
    const int fields = !!raw_size + !!proto->n_float_data + !!proto->n_double_data +
                       !!proto->n_int32_data + !!proto->n_int64_data + !!proto->n_uint64_data +
                       !!proto->n_string_data;

    if (is_external(proto))
        return fields ? "it is external, and has data of its own too" : NULL;
    if (fields > 1)
        return "its data is in more than one field";
    if (fields && !count)
        return "it has data, but no elements";

    /* In a list, up to four narrow elements share a number, and a complex one takes two. */
    const uint64_t listed = (uint64_t)listed_count(proto, type) *
                            (width && width < 8 ? 8U / width : 1U) /
                            (is_in(ONNX_COMPLEXES, type) ? 2U : 1U);
    const uint64_t held = raw_size && width ? (uint64_t)raw_size * 8 / width : listed;
    return count > held && !proto->segment ? "it has less data than its shape needs" : NULL;
}

const char *read_tensor(onnx_tensor *out, const Onnx__TensorProto *proto)
{
    const onnx_element_type type = type_numbered(proto->data_type);
    uint64_t count = 0;
    uint8_t width = 0;

    onnx_tensor_init(out);
    if (onnx_type_width(&width, type, NULL))
        return "the element type is not one of ONNX's";
    out->type = type;

    const char *fault = read_dims(out, &count, proto->dims, proto->n_dims);
    if (!fault)
        fault = data_fault(proto, type, width, count);
    if (fault || proto->segment || is_external(proto) || !out->has_shape)
        return fault;

    if (count <= ONNX_MAX_VALUES && is_in(ONNX_CARRIED_TYPES, type)) {
        out->values.count = (size_t)count;
        for (size_t i = 0; i < count; i++)
            out->values.items[i] = element(proto, width / 8, i);
    }
    return NULL;
}

shapec_i64_list read_long_constant(const Onnx__TensorProto *proto)
{
    if (proto->data_type != ONNX_ELEMENT_TYPE_INT64 || proto->n_dims != 1 ||
        proto->dims[0] <= ONNX_MAX_VALUES || proto->segment || is_external(proto))
        return (shapec_i64_list){0};

    const size_t count = (size_t)proto->dims[0];
    int64_t *items = allocate(count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = element(proto, sizeof *items, i).as.int_;
    return (shapec_i64_list){items, count};
}

/* NULL, or what is wrong with the indices of a sparse tensor that has this many values. */
static const char *indices_fault(const Onnx__SparseTensorProto *proto, int64_t stored,
                                 uint64_t count)
{
    const Onnx__TensorProto *given = proto->indices;
    onnx_tensor indices;

    if (!given)
        return stored ? "it has no indices" : NULL;

    const char *fault = read_tensor(&indices, given);
    if (fault)
        return fault;

    const bool is_linear = given->n_dims == 1;
    if (indices.type != ONNX_ELEMENT_TYPE_INT64 ||
        !(is_linear || (given->n_dims == 2 && (uint64_t)given->dims[1] == proto->n_dims)) ||
        given->dims[0] != stored)
        return "it needs one int64 index, or one row of them, for each value";
    if (given->segment || is_external(given))
        return NULL;

    int64_t previous = -1;
    for (size_t i = 0, next = 0; i < (size_t)stored; i++) {
        int64_t place = 0;

        for (size_t axis = 0; axis < (is_linear ? 1 : proto->n_dims); axis++) {
            const int64_t extent = is_linear ? (int64_t)count : proto->dims[axis];
            const int64_t index = element(given, sizeof index, next++).as.int_;

            if (index < 0 || index >= extent)
                return "an index is out of range";
            place = place * extent + index;
        }
        if (place <= previous)
            return "its indices are not in ascending order";
        previous = place;
    }
    return NULL;
}

const char *read_sparse_tensor(onnx_tensor *out, const Onnx__SparseTensorProto *proto)
{
    onnx_tensor values;
    uint64_t count = 0;

    onnx_tensor_init(out);
    if (!proto->values || proto->values->n_dims != 1)
        return "it needs a vector of values";

    const char *fault = read_tensor(&values, proto->values);
    out->type = values.type;
    if (!fault)
        fault = read_dims(out, &count, proto->dims, proto->n_dims);
    if (!fault && (!count || !proto->n_dims))
        fault = "a sparse tensor cannot be a scalar or empty";
    return fault ? fault : indices_fault(proto, proto->values->dims[0], count);
}

void read_type(onnx_tensor *out, const Onnx__TypeProto *proto)
{
    onnx_tensor_init(out);
    if (!proto || proto->value_case != ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE)
        return;

    const Onnx__TensorShapeProto *shape = proto->tensor_type->shape;
    out->type = type_numbered(proto->tensor_type->elem_type);
    out->has_shape = shape && shape->n_dim <= LOCO_MAX_RANK;
    for (size_t i = 0; out->has_shape && i < shape->n_dim; i++) {
        const Onnx__TensorShapeProto__Dimension *dim = shape->dim[i];
        const bool is_known =
            dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE &&
            dim->dim_value >= 0;

        out->shape.dims[out->shape.rank++] = is_known ? dim->dim_value : SHAPEC_DIM_UNKNOWN;
    }
}

bool parse_shape(onnx_tensor *out, const char *text)
{
    loco_tensor_shape shape = LOCO_TENSOR_SHAPE_INIT;

    while (*text) {
        char *end = NULL;

        if (shape.rank == LOCO_MAX_RANK || (shape.rank && *text++ != ','))
            return false;
        if (*text == '?') {
            shape.dims[shape.rank++] = SHAPEC_DIM_UNKNOWN;
            text++;
            continue;
        }
        errno = 0;
        const long long extent = strtoll(text, &end, 10);
        if (errno || end == text || extent < 0)
            return false;
        shape.dims[shape.rank++] = extent;
        text = end;
    }
    out->has_shape = true;
    out->shape = shape;
    return true;
}

/* Writes an extent so that it ends at `end`, and gives its start. */
static char *prepend_extent(char *end, shapec_dim extent)
{
    if (!shapec_dim_known(extent)) {
        *--end = '?';
        return end;
    }
    do
        *--end = (char)('0' + extent % 10);
    while (extent /= 10);
    return end;
}

void print_tensor(const char *name, const onnx_tensor *tensor)
{
    const bool has_type = tensor->type != ONNX_ELEMENT_TYPE_UNDEFINED;
    char text[LOCO_MAX_RANK * sizeof "9223372036854775807" + sizeof "\t[]\n"];
    char *start = text + sizeof text;

    *--start = '\0';
    *--start = '\n';
    if (tensor->has_shape) {
        *--start = ']';
        for (size_t i = tensor->shape.rank; i--;) {
            start = prepend_extent(start, tensor->shape.dims[i]);
            if (i)
                *--start = ',';
        }
    }
    *--start = tensor->has_shape ? '[' : '?';
    *--start = '\t';

    /* The caller checks the stream at the end. */
    (void)fputs(name, stdout);
    (void)putchar('\t');
    (void)fputs(has_type ? onnx_element_type_name(tensor->type) : "?", stdout);
    (void)fputs(start, stdout);
}
