/* Walks a text that has a fault, to find its line and column. Both readers use it. */
#ifndef SHAPEC_WALKER_H
#define SHAPEC_WALKER_H

#include "bind/binder.h"

/* Reads the units of UTF-8, or of UTF-16 if a byte-order mark says so. */
typedef struct shapec_walker_ {
    const uint8_t *bytes;
    size_t size, at;
    bool is_utf16, is_big_endian;
    uint32_t line, column; /* of the next unit, as far as shapec_walker_step_ has counted */
    unsigned previous;     /* the unit before */
} shapec_walker_;

/* Starts after any byte-order mark. */
static inline shapec_walker_ shapec_walker_of_(shapec_str text)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    const unsigned mark = text.size >= 2 ? (unsigned)bytes[0] << 8 | bytes[1] : 0;
    const size_t start = mark == 0xefbb && text.size > 2 && bytes[2] == 0xbf ? 3 : 0;

    if (mark == 0xfeff || mark == 0xfffe)
        return (shapec_walker_){bytes, text.size - text.size % 2, 2, true, mark == 0xfeff, 1, 1, 0};
    return (shapec_walker_){bytes, text.size, start, false, false, 1, 1, 0};
}

/* The next unit, or 0 at the end. */
static inline unsigned shapec_walker_take_(shapec_walker_ *text)
{
    if (text->at >= text->size)
        return 0;

    const unsigned first = text->bytes[text->at++];

    if (!text->is_utf16)
        return first;
    return text->is_big_endian ? first << 8 | text->bytes[text->at++]
                               : first | (unsigned)text->bytes[text->at++] << 8;
}

/* The same, counting lines and characters. */
static inline unsigned shapec_walker_step_(shapec_walker_ *text)
{
    const unsigned unit = shapec_walker_take_(text);

    if (unit == '\r' || unit == '\n') {
        text->line += unit == '\r' || text->previous != '\r';
        text->column = 1;
    } else {
        text->column += text->is_utf16 ? (unit & 0xfc00) != 0xdc00 : (unit & 0xc0) != 0x80;
    }
    text->previous = unit;
    return unit;
}

/* Places an error at an offset in bytes. */
static inline void shapec_locate_(shapec_error *err, shapec_str whole, size_t offset)
{
    shapec_walker_ text = shapec_walker_of_(whole);

    while (err && text.at < offset && text.at < text.size)
        shapec_walker_step_(&text);
    shapec_place_error_(err, shapec_position_(text.line, text.column));
}

#endif
