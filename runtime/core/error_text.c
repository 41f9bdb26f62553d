/* Puts errors into words. */
#include "number/number.h"

/* The wordings of SHAPEC_FAULT_MIN_ and the faults after it, in order. Each % stands for the next
 * operand, and $ for the error's message. A table of literals would stay in every program. */
static const char wordings[] = "must be at least %, is %\0"
                               "must be at most %, is %\0"
                               "must be above %, is %\0"
                               "must be below %, is %\0"
                               "must be one of $, is %\0"
                               "must be at least 0 or unknown, is %\0"
                               "% is no member of its enum\0"
                               "the bits % have no name\0"
                               "the kind % is no variant of its union\0"
                               "must have length %, has %\0"
                               "must have length at least %, has %\0"
                               "must have length at most %, has %\0"
                               "is not UTF-8\0"
                               "keys must be unique and sorted by their bytes\0"
                               "must not hold a NUL\0"
                               "must have a NUL at data[size]\0"
                               "must not be NULL\0"
                               "mappings and lists nest more than 64 deep\0";

/* Empty for a number that is no such fault. */
static const char *wording_of(unsigned fault)
{
    const char *wording = wordings;

    for (; fault != SHAPEC_FAULT_MIN_ && *wording; fault--)
        wording += shapec_str_of(wording).size + 1;
    return wording;
}

typedef struct line {
    char *buf;
    size_t size;
    size_t length; /* goes on past `size` */
} line;

static void put_range(line *out, const char *from, const char *to)
{
    for (; from < to; from++, out->length++)
        if (out->length + 1 < out->size)
            out->buf[out->length] = *from;
}

static void put(line *out, const char *c_string)
{
    const shapec_str text = shapec_str_of(c_string);

    put_range(out, text.data, text.data + text.size);
}

static void put_unsigned(line *out, uint64_t value)
{
    char digits[SHAPEC_NUMBER_SIZE];

    put_range(out, digits, shapec_write_u64_(digits, value));
}

static void put_quoted(line *out, shapec_str text, bool cut)
{
    char escape[SHAPEC_ESCAPE_SIZE];

    put(out, "\"");
    while (text.size)
        put_range(out, escape, shapec_escape_(escape, &text));
    put(out, cut ? "...\"" : "\"");
}

/* Of an f64 that was widened from an f32, and so needs no rounding. */
static uint32_t f32_bits_of(uint64_t bits)
{
    const uint32_t sign = (uint32_t)(bits >> 32) & SHAPEC_F32_SIGN_;
    const uint32_t fraction = (uint32_t)(bits >> 29) & 0x7fffff;
    const int field = (int)(bits >> 52 & 0x7ff) - (1023 - 127);

    if (field > 0)
        return sign | (uint32_t)(field > 0xff ? 0xff : field) << 23 | fraction;
    return field < -23 ? sign : sign | (UINT32_C(1) << 23 | fraction) >> (1 - field);
}

static void put_operand(line *out, const shapec_error *err, const shapec_operand *operand)
{
    const shapec_quotation *text = &operand->as.text;
    char digits[SHAPEC_NUMBER_SIZE];

    switch (operand->label[0]) {
    case 'u':
        put_unsigned(out, operand->as.u64);
        break;
    case 'b':
        put(out, operand->as.u64 ? "true" : "false");
        break;
    case 'd':
    case 'i':
        if (operand->label[0] == 'd' && operand->as.i64 == SHAPEC_DIM_UNKNOWN)
            put(out, "unknown");
        else
            put_range(out, digits, shapec_write_i64_(digits, operand->as.i64));
        break;
    case 'f':
        put_range(out, digits, shapec_write_float_(digits, f32_bits_of(operand->as.u64), true));
        break;
    case 'g':
        put_range(out, digits, shapec_write_float_(digits, operand->as.u64, false));
        break;
    case 'm':
        put(out, operand->as.member ? operand->as.member : "?");
        break;
    case 'q':
        put_quoted(out, shapec_str_of(operand->as.member), false);
        break;
    default:
        put_quoted(out, (shapec_str){err->quote + text->start, text->size}, text->cut);
    }
}

static void put_wording(line *out, const shapec_error *err, const char *wording)
{
    size_t next = 0;

    for (; *wording; wording++) {
        if (*wording == '%' && next < err->operand_count)
            put_operand(out, err, &err->operands[next++]);
        else if (*wording == '$')
            put(out, err->message);
        else
            put_range(out, wording, wording + 1);
    }
}

/* Names the elements at fault, which are the first operands. Returns how many there are. */
static size_t put_places(line *out, const shapec_error *err)
{
    size_t i = 0;

    for (; i < err->operand_count; i++) {
        const shapec_str name = shapec_str_of(err->operands[i].label + 1);

        if (!name.size || name.data[name.size - 1] != '[')
            break;
        put(out, name.data[0] == '.' ? "" : i ? ", " : " at ");
        put(out, name.data);
        put_operand(out, err, &err->operands[i]);
        put(out, "]");
    }
    return i;
}

static void put_rule(line *out, const shapec_error *err)
{
    if (err->fault_ == SHAPEC_FAULT_IN_) {
        put(out, err->rule);
        put(out, ": ");
        put(out, err->message);
    } else if (err->message && err->status != SHAPEC_UNKNOWN) {
        put(out, err->message);
    } else {
        put(out, err->rule);
        put(out, err->status == SHAPEC_UNKNOWN ? " cannot be decided" : " does not hold");
    }

    const size_t places = put_places(out, err);
    for (size_t i = places; i < err->operand_count; i++) {
        put(out, i > places ? ", " : " (");
        put(out, err->operands[i].label + 1);
        put(out, " = ");
        if (err->unknown_ >> i & 1)
            put(out, "unknown");
        else
            put_operand(out, err, &err->operands[i]);
    }
    put(out, err->operand_count > places ? ")" : "");
}

size_t shapec_error_format(const shapec_error *err, char *buf, size_t size)
{
    line out = {buf, size, 0};

    if (err->line) {
        put_unsigned(&out, err->line);
        put(&out, ":");
        put_unsigned(&out, err->column);
        put(&out, ": ");
    }
    if (err->path[0]) {
        put(&out, err->path);
        put(&out, ": ");
    }
    if (!SHAPEC_HAS_MESSAGES_ || err->fault_ == SHAPEC_FAULT_NONE_)
        put(&out, shapec_status_name(err->status));
    else if (err->fault_ == SHAPEC_FAULT_RULE_ || err->fault_ == SHAPEC_FAULT_IN_)
        put_rule(&out, err);
    else if (err->fault_ == SHAPEC_FAULT_WORDED_)
        put_wording(&out, err, err->message);
    else
        put_wording(&out, err, wording_of(err->fault_));
    if (SHAPEC_HAS_MESSAGES_)
        put(&out, err->hint_);
    if (size)
        buf[shapec_clamp_(out.length, size - 1)] = '\0';
    return out.length;
}
