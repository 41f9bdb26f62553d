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

const char *read_tensor(onnx_tensor *out, const Onnx__TensorProto *proto)
{
    const onnx_element_type type = type_numbered(proto->data_type);
    const ProtobufCBinaryData raw = proto->raw_data;
    uint64_t count = 0;
    uint8_t width = 0;

    onnx_tensor_init(out);
    if (onnx_type_width(&width, type, NULL))
        return "the element type is not one of ONNX's";
    out->type = type;

    const char *fault = read_dims(out, &count, proto->dims, proto->n_dims);
    if (fault || proto->segment ||
        proto->data_location == ONNX__TENSOR_PROTO__DATA_LOCATION__EXTERNAL)
        return fault;

    /* In a list, up to four narrow elements share a number. */
    const uint64_t listed =
        (uint64_t)listed_count(proto, type) * (width && width < 8 ? 8U / width : 1U);
    if (count > (raw.len && width ? (uint64_t)raw.len * 8 / width : listed))
        return "it has less data than its shape needs";

    if (out->has_shape && count <= ONNX_MAX_VALUES && is_in(ONNX_CARRIED_TYPES, type)) {
        const size_t size = width / 8;

        out->values.count = (size_t)count;
        for (size_t i = 0; i < count; i++)
            out->values.items[i] = raw.len ? raw_element(type, raw.data + i * size, size)
                                           : listed_element(proto, type, i);
    }
    return NULL;
}

const char *read_sparse_tensor(onnx_tensor *out, const Onnx__SparseTensorProto *proto)
{
    uint64_t count = 0;

    onnx_tensor_init(out);
    if (!proto->values)
        return "it has no values";

    const char *fault = read_tensor(out, proto->values);
    out->has_shape = false;
    out->values.count = 0;
    return fault ? fault : read_dims(out, &count, proto->dims, proto->n_dims);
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
