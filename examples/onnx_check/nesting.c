/* protobuf-c unpacks nested messages by recursion, with no limit, so their depth is checked first.
 */
#include "check.h"

/* Moves past a varint. False if it is cut short. */
static bool read_varint(uint64_t *out, const uint8_t **at, const uint8_t *end)
{
    *out = 0;
    for (unsigned shift = 0; shift < 64 && *at < end; shift += 7) {
        const uint8_t byte = *(*at)++;

        *out |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

/* Moves past what precedes a field's payload, and gives the payload's size. */
static bool read_size(uint64_t *out, uint64_t key, const uint8_t **at, const uint8_t *end)
{
    uint64_t value = 0;

    switch (key & 7) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
        *out = 0;
        return read_varint(&value, at, end);
    case PROTOBUF_C_WIRE_TYPE_32BIT:
        *out = 4;
        return true;
    case PROTOBUF_C_WIRE_TYPE_64BIT:
        *out = 8;
        return true;
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
        return read_varint(out, at, end);
    default:
        return false;
    }
}

nesting measure_nesting(const ProtobufCMessageDescriptor *type, const uint8_t *at, size_t size,
                        unsigned levels)
{
    const uint8_t *const end = at + size;
    nesting found = levels ? SHALLOW : TOO_DEEP;

    while (at < end && found == SHALLOW) {
        uint64_t key = 0;
        uint64_t length = 0;

        if (!read_varint(&key, &at, end) || !read_size(&length, key, &at, end) ||
            length > (size_t)(end - at))
            return MALFORMED;

        /* Each level takes two bytes or more, so nearly all fields are too short to matter. */
        const ProtobufCFieldDescriptor *field =
            length / 2 + 1 < levels
                ? NULL
                : protobuf_c_message_descriptor_get_field(type, (unsigned)(key >> 3));
        if (field && field->type == PROTOBUF_C_TYPE_MESSAGE)
            found = measure_nesting(field->descriptor, at, (size_t)length, levels - 1);
        at += length;
    }
    return found;
}
