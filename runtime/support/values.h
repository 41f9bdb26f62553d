/* What generated code calls. */
#ifndef SHAPEC_SUPPORT_H
#define SHAPEC_SUPPORT_H

/* ---- Preconditions --------------------------------------------------------------------------- */

/* What a `_trusted` function assumes. Define it yourself to report a breach in another way. */
#ifndef SHAPEC_ASSERT
#if defined(NDEBUG)
#define SHAPEC_ASSERT(condition) ((void)0)
#elif __STDC_HOSTED__
#ifndef assert
#include <assert.h>
#endif
#define SHAPEC_ASSERT(condition) assert(condition)
#elif defined(__GNUC__)
#define SHAPEC_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define SHAPEC_ASSERT(condition) ((void)0)
#endif
#endif

/* ---- Outputs --------------------------------------------------------------------------------- */

/* 0, which the compiler of an inline function does not know. */
SHAPEC_API extern const unsigned char shapec_no_bits_;

/* Starts an inline function that leaves `*out` unchanged if it fails. GCC would otherwise warn a
 * caller that reads it after a check that does not return, such as a test's assertion. To GCC this
 * writes `*out`, but the value stays as it is. */
#if SHAPEC_BUILTINS && !defined(__clang__) && defined(__OPTIMIZE__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
static inline __attribute__((always_inline)) void shapec_output_(void *out, size_t size)
{
    uint64_t bits = 0;

    if (size > sizeof bits) {
        ((unsigned char *)out)[shapec_no_bits_] |= shapec_no_bits_;
        return;
    }
    __builtin_memcpy(&bits, out, size);
    bits |= shapec_no_bits_;
    __builtin_memcpy(out, &bits, size);
}
#pragma GCC diagnostic pop
#define SHAPEC_OUTPUT(out) shapec_output_(out, sizeof *(out))
#else
#define SHAPEC_OUTPUT(out) (void)0
#endif

/* ---- Memory and text ------------------------------------------------------------------------- */

SHAPEC_API void shapec_memmove_(void *to, const void *from, size_t size);
SHAPEC_API void shapec_memzero_(void *to, size_t size);

SHAPEC_BEGIN_MEMORY_

/* Assigns a large struct. On x86, GCC would use string instructions, which are slow to start. */
#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS && !defined(__clang__) && defined(__x86_64__)
#define SHAPEC_COPY(to, from) shapec_memmove_(to, from, sizeof *(to))
#else
#define SHAPEC_COPY(to, from) ((void)(*(to) = *(from)))
#endif

/* memmove and memset, where a pointer may be NULL if `size` is 0. A small constant size needs no
 * call. */
static inline void shapec_move_(void *to, const void *from, size_t size)
{
#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS
    if (size)
        __builtin_memmove(to, from, size);
#else
    shapec_memmove_(to, from, size);
#endif
}

static inline void shapec_zero_(void *to, size_t size)
{
#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS
    if (size)
        __builtin_memset(to, 0, size);
#else
    shapec_memzero_(to, size);
#endif
}

SHAPEC_END_MEMORY_

static inline shapec_str shapec_str_view_(const char *data, size_t size)
{
    const shapec_str view = {data, size};

    return view;
}

static inline shapec_bytes shapec_bytes_view_(const uint8_t *data, size_t size)
{
    const shapec_bytes view = {data, size};

    return view;
}

/* Hides the range of a 32-bit size_t from warnings about comparisons that are always false. */
static inline uint64_t shapec_count_(uint64_t count)
{
    return count;
}

SHAPEC_API bool shapec_is_utf8_(const char *data, size_t size);

static inline bool shapec_is_past_size_(uint64_t number)
{
    return number != (size_t)number;
}

/* An inline count, made safe to index with. */
static inline size_t shapec_clamp_(uint64_t count, size_t capacity)
{
    return count < capacity ? (size_t)count : capacity;
}

/* The count of a bare pointer, made safe to index with: 0 if it is negative or there is no memory.
 */
static inline size_t shapec_extent_(const void *items, int64_t count)
{
    return items && count > 0 && (uint64_t)count == (size_t)count ? (size_t)count : 0;
}

/* The length of the text in an array of `room` characters, which is `room` if it has no NUL. */
static inline size_t shapec_length_in_(const void *array, size_t room)
{
    const char *text = (const char *)array;
    size_t length = 0;

    while (length < room && text[length])
        length++;
    return length;
}

/* The same array as a C string, or NULL if it has no NUL. */
static inline const char *shapec_cstring_in_(const void *array, size_t room)
{
    return shapec_length_in_(array, room) < room ? (const char *)array : NULL;
}

/* strlen, and equality, for C strings of any kind of char. Each may be NULL. */
static inline size_t shapec_length_of_(const void *text)
{
    return shapec_str_of((const char *)text).size;
}

static inline bool shapec_same_cstring_(const void *a, const void *b)
{
    return a && b ? shapec_text_equal_(a, shapec_length_of_(a), b, shapec_length_of_(b)) : a == b;
}

/* Whether `*v`, with `depth` mappings and lists around it, nests past SHAPEC_MAX_DEPTH. */
SHAPEC_API bool shapec_too_deep_(const shapec_type *type, const void *v, unsigned depth);
SHAPEC_API bool shapec_field_too_deep_(const shapec_field *field, const void *owner,
                                       unsigned depth);

/* shapec_to_yaml, for a type that holds no float at any depth. */
SHAPEC_API size_t shapec_to_yaml_no_float_(const shapec_type *type, const void *v, char *buf,
                                           size_t size);

/* The same, for a struct with no float, cstring, flags, map, struct or union in it. */
SHAPEC_API size_t shapec_to_flat_yaml_(const shapec_type *type, const void *v, char *buf,
                                       size_t size);

/* ---- Hashes ---------------------------------------------------------------------------------- */

/* A hash starts as SHAPEC_HASH_SEED, takes in each part, and ends with shapec_hash_spread_. */
#define SHAPEC_HASH_SEED UINT64_C(0x243f6a8885a308d3)

/* Takes in a number of up to 32 bits, a length, another hash, or what shapec_fold_ gives. */
static inline uint64_t shapec_mix_(uint64_t hash, uint64_t value)
{
    return (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
}

/* A product spreads bits only upwards, so a number's high half must first reach its low half. */
static inline uint64_t shapec_fold_(uint64_t value)
{
    return value ^ value >> 32;
}

/* The shift mixes the low bits, and the product the high ones: a table may index by either. */
static inline uint64_t shapec_hash_spread_(uint64_t hash)
{
    return shapec_mix_(hash, hash >> 29);
}

/* Takes in any word. */
static inline uint64_t shapec_hash_(uint64_t hash, uint64_t value)
{
    return shapec_fold_(shapec_mix_(hash, value));
}

/* Takes in the size as well as the bytes. */
SHAPEC_API uint64_t shapec_hash_bytes_(uint64_t hash, const void *data, size_t size);

/* Stands in for the T_hash of a type that omits it. */
SHAPEC_API uint64_t shapec_hash_of_(const shapec_type *type, const void *v);

/* Ends the hash of a deep type. Never 0, which stands for a value that is too deep. */
static inline uint64_t shapec_hash_end_(uint64_t hash)
{
    hash = shapec_hash_(hash, 0);
    return hash + (hash == 0);
}

/* ---- Maps: arrays of entries that start with a shapec_str key -------------------------------- */

typedef struct shapec_map_ {
    const void *items;
    size_t count;
} shapec_map_;

/* The entry with this key, or NULL. */
SHAPEC_API const void *shapec_map_find_(const void *items, size_t count, size_t stride,
                                        shapec_str key);

/* Sorts by key. SHAPEC_INVALID, with the entries as they were, if a key is repeated or is not
 * UTF-8. */
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_map_sort_(void *items, size_t count,
                                                           size_t stride);

/* For T_make, which must sort before it can validate. */
typedef struct shapec_map_undo_ {
    void *items;
    size_t count, stride;
    size_t *places; /* where each entry was; NULL if that is not known, or none has moved */
    size_t few[32];
} shapec_map_undo_;

/* Sorts by key, and leaves a bad key for validation to name. shapec_map_settle_ must follow, and
 * puts the entries back unless `status` is SHAPEC_OK. Past 32 entries, that takes the heap. */
SHAPEC_API void shapec_map_try_sort_(shapec_map_undo_ *undo, void *items, size_t count,
                                     size_t stride);
SHAPEC_API void shapec_map_settle_(shapec_map_undo_ *undo, shapec_status status);

/* Whether a copy of `*v` is far more than `arena` could hold. That may be so of a few shared nodes,
 * and then validating them would not end. */
SHAPEC_API bool shapec_is_vast_(const shapec_type *type, const void *v, const shapec_arena *arena);

/* Gives `map`, an {items, count} pair, a new table in which `key` has a deep copy of `*value`.
 * `type` is the value's descriptor if it is or holds a view, and otherwise NULL. SHAPEC_INVALID if
 * the key is not UTF-8. */
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_map_put_(void *map, shapec_str key,
                                                          const void *value, size_t value_size,
                                                          const shapec_type *type,
                                                          shapec_arena *arena);

/* ---- Enums, or the kinds of a union, by descriptor ------------------------------------------- */

/* NULL for no member. */
SHAPEC_API const char *shapec_enum_name_(const shapec_type *type, int64_t value);

/* `out` points to the enum. SHAPEC_INVALID for no member. */
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_enum_parse_(const shapec_type *type, void *out,
                                                             shapec_str name);

#endif
