/* What the runtime's own files share. */
#ifndef SHAPEC_PRIVATE_H
#define SHAPEC_PRIVATE_H

#include "core/words.h"
#include "shapec_bind.h"
#include "shapec_descriptor.h"

#if __STDC_HOSTED__ && !defined(SHAPEC_NO_HEAP)
#define SHAPEC_HAS_HEAP_ 1
#define SHAPEC_ANY_HEAP_ (&shapec_system_heap_)
#else
#define SHAPEC_HAS_HEAP_ 0
#define SHAPEC_ANY_HEAP_ NULL
#endif

#define SHAPEC_ALIGN 8 /* enough for any generated type */

static inline size_t shapec_round_up_(size_t size, size_t align)
{
    return (size + align - 1) & ~(align - 1);
}

/* count × size, or SIZE_MAX if that does not fit. Everyday numbers need no division to tell. */
static inline size_t shapec_times_(size_t count, size_t size)
{
    const bool is_small = (count | size) >> sizeof(size_t) * 4 == 0;

    if (sizeof(size_t) < sizeof(uint64_t))
        return shapec_clamp_((uint64_t)count * size, SIZE_MAX);
    return is_small || size == 0 || count <= SIZE_MAX / size ? count * size : SIZE_MAX;
}

/* Divides `value`, and gives the remainder. On a small processor, a build for size is spared the
 * compiler's own 64-bit division, which takes 500 bytes.
 * `divisor` is at most 2^31. */
static inline uint32_t shapec_divide_(uint64_t *value, uint32_t divisor)
{
    uint64_t bits = *value;
    uint32_t rest = 0;

    if (SHAPEC_SHORT_CUTS || sizeof(size_t) >= sizeof(uint64_t)) {
        *value = bits / divisor;
        return (uint32_t)(bits % divisor);
    }
    for (int bit = 0; bit < 64; bit++) {
        rest = rest << 1 | (uint32_t)(bits >> 63);
        bits <<= 1;
        if (rest >= divisor) {
            rest -= divisor;
            bits |= 1;
        }
    }
    *value = bits;
    return rest;
}

static inline char shapec_lower_(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool shapec_is_digit_(char c)
{
    return c >= '0' && c <= '9';
}

/* -1 if it is none. */
static inline int shapec_hex_digit_(char c)
{
    const char letter = shapec_lower_(c);

    return shapec_is_digit_(c) ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

/* ---- core/text.c ----------------------------------------------------------------------------- */

/* Whether `text` is the lower-case `word`, in any letter case. */
bool shapec_is_word_(shapec_str text, const char *word);

/* 1 for true, yes and on; 0 for false, no and off; else -1. */
int shapec_truth_of_(shapec_str text);

/* The size of the character that starts `bytes`, or 0 if it is not UTF-8. */
size_t shapec_decode_(uint32_t *code, const uint8_t *bytes, size_t size);

/* Takes a character from `text` and writes it as it stands between double quotes. */
#define SHAPEC_ESCAPE_SIZE 6
char *shapec_escape_(char *out, shapec_str *text);

/* At most `room` bytes of `text`, not ending within a character. */
shapec_str shapec_shorten_(shapec_str text, size_t room);

/* Writes up to 20 digits. Like the other writers, returns the end. */
char *shapec_write_u64_(char *out, uint64_t value);
char *shapec_write_i64_(char *out, int64_t value);

/* ---- core/arena.c ---------------------------------------------------------------------------- */

/* realloc and free, reached only through here so that the core links without them. */
struct shapec_heap_ {
    void *(*resize)(void *block, size_t size);
    void (*release)(void *block);
};
extern const struct shapec_heap_ shapec_system_heap_;

void *shapec_arena_take_(shapec_arena *arena, size_t size, size_t align);

/* Gives back all that was taken since `mark` was copied from the arena. */
void shapec_arena_rewind_(shapec_arena *arena, const shapec_arena *mark);

/* A copy that ends in NUL. Its `data` is NULL if there is no room. */
shapec_str shapec_arena_text_(shapec_arena *arena, shapec_str text);

/* A stack may move as it grows, so what is on it is known by offset. */
bool shapec_stack_grow_(shapec_stack_ *stack, size_t more);
void shapec_stack_free_(shapec_stack_ *stack);

/* Gives the arena the elements from `start` to the top, and says where they are; NULL if there are
 * none or there is no room. The stack may move. */
void *shapec_stack_move_out_(shapec_stack_ *stack, size_t start, size_t stride,
                             shapec_arena *arena);

static inline bool shapec_stack_push_(shapec_stack_ *stack, size_t size)
{
    if (size > stack->size - stack->used && !shapec_stack_grow_(stack, size))
        return false;
    stack->used += size;
    return true;
}

/* ---- core/tree.c: a search tree on a stack. Unlike a hash table, no input makes it slow ------ */

typedef struct shapec_node_ {
    size_t left, right; /* offsets; 0 for none */
    uint32_t level;
    uint32_t mark;  /* for the tree's user */
    shapec_str key; /* last, so that with the value that follows it is a map's entry */
} shapec_node_;

static inline shapec_node_ *shapec_node_at_(const shapec_stack_ *stack, size_t offset)
{
    return (void *)(stack->base + offset);
}

/* Adds the node at `node`, whose key is set, unless one has that key. Returns the one that has. */
size_t shapec_tree_add_(const shapec_stack_ *stack, size_t *root, size_t node);
size_t shapec_tree_find_(const shapec_stack_ *stack, size_t root, shapec_str key);

/* Copies out the entries in key order, and returns the end. */
unsigned char *shapec_tree_flatten_(const shapec_stack_ *stack, size_t root, size_t stride,
                                    unsigned char *out);

/* ---- core/descriptor.c ----------------------------------------------------------------------- */

/* The name of a field, variant or member, by its index in the descriptor. */
shapec_str shapec_name_at_(const shapec_type *type, size_t index);

/* Each gives an index, or `type->count` if there is none. A former name counts. */
size_t shapec_index_of_name_(const shapec_type *type, shapec_str name);
size_t shapec_index_of_value_(const shapec_type *type, int64_t value);

/* ---- core/map.c ------------------------------------------------------------------------------ */

/* Whether `key` is there. `at` is where it is, or would go. */
bool shapec_map_search_(size_t *at, const void *items, size_t count, size_t stride, shapec_str key);

/* ---- json/read.c ----------------------------------------------------------------------------- */

/* Whether T_from_json would find no fault in the text itself. */
bool shapec_is_json_(shapec_str text);

#endif
