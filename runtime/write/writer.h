/* Writes a value as text. write/walk.c follows the value, and a style spells what it finds.
 *
 * Text is put together in a small buffer, and copied out as that fills, so only one place has to
 * know how much room the caller gave. Each function takes the place to write at, and returns the
 * next. After shapec_make_room_, SHAPEC_SLACK bytes are free there.
 */
#ifndef SHAPEC_WRITER_H
#define SHAPEC_WRITER_H

#include "core/layout.h"
#include "number/number.h"

enum {
    SHAPEC_CHUNK = SHAPEC_SHORT_CUTS ? 1024 : 16,
    SHAPEC_SHORT_TEXT = SHAPEC_SHORT_CUTS ? 64 : SHAPEC_NUMBER_SIZE,
    /* a scalar, and all the punctuation after it */
    SHAPEC_SLACK = SHAPEC_SHORT_TEXT + SHAPEC_MAX_DEPTH + 32
};

typedef struct shapec_writer_ shapec_writer_;

/* Reached through pointers, so that a program links only the styles that it writes. */
typedef struct shapec_style_ {
    char *(*put_text)(shapec_writer_ *out, char *at, shapec_str text);
    char *(*put_key)(shapec_writer_ *out, char *at, shapec_str key); /* with its ": " */
    char *(*write_float)(char *at, uint64_t bits, bool single); /* NULL if the type holds none */
    /* Starts the line of an element or a pair. NULL for one line, with brackets and commas. */
    char *(*start_line)(shapec_writer_ *out, char *at, char bracket, bool is_first);
} shapec_style_;

/* The parts of the walk that a flat struct does without. */
typedef struct shapec_walk_ {
    char *(*put_item)(shapec_writer_ *out, char *at, const shapec_type *type,
                      const shapec_limits *limits, const unsigned char *item);
    char *(*put_key)(shapec_writer_ *out, char *at, const unsigned char *entry, shapec_str *before);
} shapec_walk_;

extern const shapec_walk_ shapec_whole_walk_;

struct shapec_writer_ {
    shapec_style_ style;
    const shapec_walk_ *walk;
    char *buf;
    size_t size, length;
    unsigned depth;
    bool too_deep;
    bool after_key; /* for start_line: the latest line is a pair's */
    char chunk[SHAPEC_CHUNK + SHAPEC_SLACK];
};

/* Like snprintf. Gives 0 for a value that is nested too deep. `walk` may be NULL for a flat
 * struct. */
size_t shapec_write_(const shapec_type *type, const void *v, char *buf, size_t size,
                     const shapec_style_ *style, const shapec_walk_ *walk);

char *shapec_flush_(shapec_writer_ *out, const char *at);

/* Text in double quotes. `escape` writes all but plain ASCII, as shapec_escape_ does. */
char *shapec_put_quoted_(shapec_writer_ *out, char *at, shapec_str text,
                         char *(*escape)(char *at, shapec_str *text));

static inline char *shapec_make_room_(shapec_writer_ *out, char *at)
{
    return SHAPEC_LIKELY(at <= out->chunk + SHAPEC_CHUNK) ? at : shapec_flush_(out, at);
}

static inline char *shapec_write_word_(char *at, shapec_str word)
{
    memcpy(at, word.data, word.size);
    return at + word.size;
}

/* A mark of punctuation, and the space after it. */
static inline char *shapec_write_mark_(char *at, char mark)
{
    at[0] = mark;
    at[1] = ' ';
    return at + 2;
}

static inline bool shapec_needs_no_escape_(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

#endif
