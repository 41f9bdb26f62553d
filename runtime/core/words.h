/* Compares and copies bytes a word at a time. Names, keys and shapes are mostly too short to repay
 * a call of the C library, and two words that overlap cover any size from one word to two. */
#ifndef SHAPEC_WORDS_H
#define SHAPEC_WORDS_H

#include "shapec_descriptor.h"

/* Compilers require these four even of a freestanding program, which has no <string.h>. */
#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
#endif

static inline uint64_t shapec_word_at_(const void *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Big-endian, so that words order as their bytes do. */
static inline uint64_t shapec_ordered_word_at_(const char *data)
{
#if SHAPEC_BUILTINS && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return __builtin_bswap64(shapec_word_at_(data));
#else
    const uint8_t *b = (const uint8_t *)data;

    return (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 |
           (uint64_t)b[3] << 32 | (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 |
           (uint64_t)b[6] << 8 | b[7];
#endif
}

static inline bool shapec_same_ends_(const char *a, const char *b, size_t size, size_t end)
{
    return memcmp(a, b, end) == 0 && memcmp(a + size - end, b + size - end, end) == 0;
}

/* shapec_same_, inline. */
SHAPEC_HOT_INLINE bool shapec_same_bytes_(const char *a, const char *b, size_t size)
{
    if (SHAPEC_SHORT_CUTS && size - 4 <= 4)
        return shapec_same_ends_(a, b, size, 4);
    if (SHAPEC_SHORT_CUTS && size - 8 <= 8)
        return shapec_same_ends_(a, b, size, 8);
    if (SHAPEC_SHORT_CUTS && size - 16 <= 16)
        return shapec_same_ends_(a, b, size, 16);
    return size == 0 || memcmp(a, b, size) == 0;
}

static inline void shapec_copy_ends_(char *to, const char *from, size_t size, size_t end)
{
    memcpy(to, from, end);
    memcpy(to + size - end, from + size - end, end);
}

/* memcpy. A pointer may be NULL if `size` is 0. */
static inline void shapec_copy_(void *to, const void *from, size_t size)
{
    if (SHAPEC_SHORT_CUTS && size - 8 <= 8)
        shapec_copy_ends_(to, from, size, 8);
    else if (SHAPEC_SHORT_CUTS && size - 16 <= 16)
        shapec_copy_ends_(to, from, size, 16);
    else if (SHAPEC_SHORT_CUTS && size - 32 <= 32)
        shapec_copy_ends_(to, from, size, 32);
    else if (SHAPEC_SHORT_CUTS && size - 4 <= 4)
        shapec_copy_ends_(to, from, size, 4);
    else if (size)
        memcpy(to, from, size);
}

static inline void shapec_clear_ends_(char *bytes, size_t size, size_t end)
{
    memset(bytes, 0, end);
    memset(bytes + size - end, 0, end);
}

/* memset to zero. */
SHAPEC_HOT_INLINE void shapec_clear_(void *to, size_t size)
{
    if (SHAPEC_SHORT_CUTS && size - 8 <= 8)
        shapec_clear_ends_(to, size, 8);
    else if (SHAPEC_SHORT_CUTS && size - 16 <= 16)
        shapec_clear_ends_(to, size, 16);
    else if (SHAPEC_SHORT_CUTS && size - 32 <= 32)
        shapec_clear_ends_(to, size, 32);
    else if (size)
        memset(to, 0, size);
}

/* shapec_str_compare, inline. */
static inline int shapec_order_(shapec_str a, shapec_str b)
{
    const size_t common = a.size < b.size ? a.size : b.size;

    if (SHAPEC_SHORT_CUTS && common >= 8) {
        for (size_t i = 0;; i = shapec_clamp_(i + 8, common - 8)) {
            const uint64_t left = shapec_ordered_word_at_(a.data + i);
            const uint64_t right = shapec_ordered_word_at_(b.data + i);

            if (left != right)
                return left < right ? -1 : 1;
            if (i == common - 8)
                break;
        }
    } else {
        for (size_t i = 0; i < common; i++)
            if (a.data[i] != b.data[i])
                return (uint8_t)a.data[i] - (uint8_t)b.data[i];
    }
    return (a.size > b.size) - (a.size < b.size);
}

#endif
