/* What a project that wrote its types by hand would share between them, and the inputs' makers. */
#ifndef BENCH_FAMILY_BY_HAND_H
#define BENCH_FAMILY_BY_HAND_H

#include "harness.h"
#include "shapec_bind.h"

#include <string.h>

/* ---- By hand --------------------------------------------------------------------------------- */

static inline bool is_utf8(const char *text, size_t size)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};

    for (size_t i = 0; i < size;) {
        uint32_t code = (uint8_t)text[i++];

        if (code < 0x80)
            continue;

        const size_t more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;

        if (code < 0xc0 || code > 0xf4 || more > size - i)
            return false;
        code &= 0x3fU >> more;
        for (const size_t end = i + more; i < end; i++) {
            if ((text[i] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (text[i] & 0x3fU);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            return false;
    }
    return true;
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return value == value ? bits : 0x7fc00000;
}

/* FNV-1a, taking a whole number at a step. */
static inline uint64_t mix(uint64_t hash, uint64_t word)
{
    return (hash ^ word) * UINT64_C(0x100000001b3);
}

/* A product's low bits are poor, and a table is indexed by those. */
static inline uint64_t fold(uint64_t hash)
{
    return hash ^ hash >> 32;
}

static inline uint64_t mix_text(uint64_t hash, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = mix(hash, (uint8_t)text[i]);
    return mix(hash, size);
}

typedef struct pool {
    char *next, *end;
} pool;

static inline void *take(pool *room, size_t size)
{
    char *taken = room->next;

    size = (size + 7) & ~(size_t)7;
    if (size > (size_t)(room->end - taken))
        return NULL;
    room->next += size;
    return taken;
}

static inline void *keep(pool *room, const void *data, size_t size)
{
    void *copy = take(room, size);

    return copy ? memcpy(copy, data, size) : NULL;
}

static inline bool keep_text(pool *room, shapec_str *text)
{
    char *copy = take(room, text->size + 1);

    if (!copy)
        return false;
    memcpy(copy, text->data, text->size);
    copy[text->size] = '\0';
    text->data = copy;
    return true;
}

/* ---- Inputs ---------------------------------------------------------------------------------- */

enum {
    VALUES = 32,
    MOST_PAIRS = 400
};

static const char *const mode_names[] = {"same", "valid", "reflect", "edge"};

static uint64_t inputs_memory[1 << 18];
static pool inputs = {(char *)inputs_memory, (char *)inputs_memory + sizeof inputs_memory};

static uint64_t scratch[1 << 13];

static inline pool empty_scratch(void)
{
    return (pool){(char *)scratch, (char *)scratch + sizeof scratch};
}

/* Whether the next number or text that is drawn is to be invalid. */
static bool spoil;

static inline uint32_t draw(uint32_t low, uint32_t high)
{
    const uint32_t value = spoil ? high + 1 : low + bench_random(high - low + 1);

    spoil = false;
    return value;
}

static inline size_t draw_letters(char *text, uint32_t most)
{
    const size_t size = 3 + bench_random(most - 2);

    for (size_t i = 0; i < size; i++)
        text[i] = (char)('a' + bench_random(26));
    if (spoil)
        text[0] = (char)0xff;
    spoil = false;
    text[size] = '\0';
    return size;
}

/* A named value, as a model's node or a command line gives it. */
typedef struct pair {
    shapec_str name;
    enum {
        INTEGER,
        FLOAT,
        TEXT,
        INTEGERS,
        OPEN,
        OPEN_LIST,
        CLOSE
    } kind;
    int64_t integer;
    double real;
    shapec_str text;
    int64_t items[8];
    size_t count; /* of `items`, or of a list that opens */
} pair;

static inline bool bind_pairs(const shapec_type *type, void *out, const pair *p, const pair *end,
                              shapec_arena *arena)
{
    shapec_binder binder;

    shapec_bind_begin(&binder, type, arena, NULL);
    for (; p < end; p++) {
        if (p->kind == INTEGER)
            shapec_bind_i64(&binder, p->name, p->integer);
        else if (p->kind == FLOAT)
            shapec_bind_f64(&binder, p->name, p->real);
        else if (p->kind == TEXT)
            shapec_bind_text(&binder, p->name, p->text);
        else if (p->kind == INTEGERS)
            shapec_bind_i64s(&binder, p->name, p->items, p->count);
        else if (p->kind == OPEN)
            shapec_bind_open(&binder, p->name);
        else if (p->kind == OPEN_LIST)
            shapec_bind_open_list(&binder, p->name);
        else
            shapec_bind_close(&binder);
    }
    return !shapec_bind_end(&binder, out);
}

#endif
