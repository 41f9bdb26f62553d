/* Records failures. Putting them into words is left to core/error_text.c. */
#include "core/private.h"

#include <stdarg.h>

enum {
    KEY_ROOM = 32
};

const char *shapec_status_name(shapec_status status)
{
    static const char names[][sizeof "OUT_OF_RANGE"] = {
        "OK",         "INVALID", "OVERFLOW",  "UNKNOWN", "OUT_OF_RANGE",
        "WRONG_KIND", "MISSING", "NO_MEMORY", "SYNTAX",
    };

    return (uint32_t)status < SHAPEC_COUNT_(names) ? names[status] : "?";
}

void shapec_record_status_(shapec_error *err, shapec_status status)
{
    if (err) {
        memset(err, 0, sizeof *err);
        err->status = status;
    }
}

/* Copies the texts among the operands into the error, with an equal share of its room each. */
static void quote(shapec_error *err, const shapec_str *texts, size_t count)
{
    const size_t room = sizeof err->quote >> (count > 4 ? 3 : count > 2 ? 2 : count - 1);
    size_t start = 0;

    for (size_t i = 0; i < err->operand_count; i++) {
        if (texts[i].data) {
            const shapec_str kept = shapec_shorten_(texts[i], room);

            memcpy(err->quote + start, kept.data, kept.size);
            err->operands[i].as.text =
                (shapec_quotation){(uint8_t)start, (uint8_t)kept.size, kept.size < texts[i].size};
            start += kept.size;
        }
    }
}

static void record_code(shapec_error *err, unsigned code)
{
    shapec_record_status_(err, (shapec_status)(code >> 2 & 0xf));
    err->fault_ = (uint8_t)(code >> 6);
}

void shapec_record_(shapec_error *err, unsigned code, const char *rule, const char *message, ...)
{
    shapec_str texts[SHAPEC_MAX_OPERANDS] = {{NULL, 0}};
    size_t text_count = 0;
    va_list arguments;

    if (!err)
        return;
    record_code(err, code);
    err->rule = rule;
    err->message = message;

    va_start(arguments, message);
    for (size_t i = 0; i < SHAPEC_MAX_OPERANDS; i++, err->operand_count++) {
        shapec_operand *operand = &err->operands[i];

        operand->label = va_arg(arguments, const char *);
        if (!operand->label)
            break;
        if (operand->label[0] == '?')
            err->unknown_ = (uint8_t)(err->unknown_ | 1u << i);
        if (operand->label[0] == '?' || operand->label[0] == '!')
            operand->label = va_arg(arguments, const char *);
        switch (operand->label[0]) {
        case 'u':
        case 'b':
        case 'i':
        case 'd':
            operand->as.u64 = va_arg(arguments, uint64_t);
            break;
        case 'f':
        case 'g':
            operand->as.f64 = va_arg(arguments, double);
            break;
        case 'm':
        case 'q':
            operand->as.member = va_arg(arguments, const char *);
            break;
        default:
            texts[i].data = va_arg(arguments, const char *);
            texts[i].size = va_arg(arguments, size_t);
            text_count++;
        }
    }
    va_end(arguments);
    if (text_count)
        quote(err, texts, text_count);
}

static void record_fault(shapec_error *err, unsigned code, uint64_t a, uint64_t b)
{
    static const char labels[][2] = {"u", "i", "f", "g"};
    const unsigned fault = code >> 6;

    if (!err)
        return;
    record_code(err, code);
    if (fault < SHAPEC_FAULT_UTF8_)
        err->operand_count = fault >= SHAPEC_FAULT_DIM_ && fault <= SHAPEC_FAULT_KIND_ ? 1 : 2;
    err->operands[0] = (shapec_operand){labels[code & 3], {a}};
    err->operands[1] = (shapec_operand){labels[code & 3], {b}};
}

/* A path is built from its end, as the failure passes outwards. */
static void prepend(shapec_error *err, shapec_str step)
{
    const size_t length = shapec_str_of(err->path).size;
    const size_t room = sizeof err->path - sizeof "..." - length;
    size_t dots = 0;

    if (err->path_cut)
        return;
    if (step.size > room) {
        step = (shapec_str){step.data + step.size - room, room};
        while (step.size && ((*step.data & 0xc0) == 0x80 || *step.data == '.'))
            step = (shapec_str){step.data + 1, step.size - 1};
        err->path_cut = true;
        dots = step.size == 0 && err->path[0] == '.' ? 2 : 3;
    }
    memmove(err->path + dots + step.size, err->path, length + 1);
    memset(err->path, '.', dots);
    memcpy(err->path + dots, step.data, step.size);
}

static char *write_key(char *out, shapec_str key)
{
    shapec_str kept = shapec_shorten_(key, KEY_ROOM);
    const bool cut = kept.size < key.size;

    *out++ = '"';
    while (kept.size)
        out = shapec_escape_(out, &kept);
    for (int i = 0; cut && i < 3; i++)
        *out++ = '.';
    *out++ = '"';
    return out;
}

/* `index` is a subscript, with room for a dot after its `end`; it may be empty. */
static void prepend_step(shapec_error *err, const char *name, char *index, char *end)
{
    if (!err || !name)
        return;
    if (err->path[0])
        *end++ = '.';
    prepend(err, (shapec_str){index, (size_t)(end - index)});
    prepend(err, shapec_str_of(name));
}

void shapec_at_field_(shapec_error *err, const char *name)
{
    char dot = '.';

    prepend_step(err, name, &dot, &dot);
}

void shapec_at_item_(shapec_error *err, const char *name, size_t index)
{
    char subscript[sizeof "[18446744073709551615]."] = "[";
    char *end = shapec_write_u64_(subscript + 1, index);

    *end = ']';
    prepend_step(err, name, subscript, end + 1);
}

void shapec_at_entry_(shapec_error *err, const char *name, const shapec_str *key)
{
    char subscript[KEY_ROOM * sizeof "xNN" + sizeof "[\"...\"]."] = "[";
    char *end = write_key(subscript + 1, *key);

    *end = ']';
    prepend_step(err, name, subscript, end + 1);
}

void shapec_at_field_fail_(shapec_error *err, unsigned code, uint64_t a, uint64_t b,
                           const char *name)
{
    record_fault(err, code, a, b);
    shapec_at_field_(err, name);
}

void shapec_at_item_fail_(shapec_error *err, unsigned code, uint64_t a, uint64_t b,
                          const char *name, size_t index)
{
    record_fault(err, code, a, b);
    shapec_at_item_(err, name, index);
}

void shapec_at_entry_fail_(shapec_error *err, unsigned code, uint64_t a, uint64_t b,
                           const char *name, const shapec_str *key)
{
    record_fault(err, code, a, b);
    shapec_at_entry_(err, name, key);
}
