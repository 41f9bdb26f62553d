/* `unique` over stored lists.
 *
 * A rising list takes one pass, and a long one goes into a search tree on the heap. Any other, or
 * any at all with no heap, is taken a block at a time: the block goes into a hash table in 2 KiB of
 * stack, and each later element is sought there. That compares count * count / 1024 pairs.
 */
#include "core/private.h"

enum {
    FEW = 12,
    BLOCK = 512,
    LONG_LIST = 4 * BLOCK,
    SLOT_BITS = 10,
    SLOTS = 1 << SLOT_BITS
};

typedef enum {
    BITS_8,
    BITS_16,
    BITS_32,
    BITS_64,
    DIMS,
    STRINGS,
    BYTES
} element_kind;

static shapec_bytes text_at(const void *items, size_t i, element_kind kind)
{
    if (kind == BYTES)
        return ((const shapec_bytes *)items)[i];

    const shapec_str text = ((const shapec_str *)items)[i];
    const shapec_bytes bytes = {(const uint8_t *)text.data, text.size};
    return bytes;
}

/* A number's bits, or the hash of a text. */
SHAPEC_HOT_INLINE uint64_t key_at(const void *items, size_t i, element_kind kind)
{
    switch (kind) {
    case BITS_8:
        return ((const uint8_t *)items)[i];
    case BITS_16:
        return ((const uint16_t *)items)[i];
    case BITS_32:
        return ((const uint32_t *)items)[i];
    case BITS_64:
    case DIMS:
        return ((const uint64_t *)items)[i];
    case STRINGS:
    case BYTES:
        break;
    }
    const shapec_bytes text = text_at(items, i, kind);
    return shapec_hash_bytes_(SHAPEC_HASH_SEED, text.data, text.size);
}

SHAPEC_HOT_INLINE bool is_left_out(const void *items, size_t i, element_kind kind)
{
    return kind == DIMS && !shapec_dim_known(((const shapec_dim *)items)[i]);
}

SHAPEC_HOT_INLINE bool are_equal_at(const void *items, size_t i, size_t j, element_kind kind)
{
    if (kind == STRINGS || kind == BYTES)
        return shapec_bytes_equal(text_at(items, i, kind), text_at(items, j, kind));
    return key_at(items, i, kind) == key_at(items, j, kind) && !is_left_out(items, i, kind);
}

SHAPEC_HOT_INLINE bool is_rising(const void *items, size_t count, element_kind kind)
{
    for (size_t i = 1; i < count; i++)
        if (key_at(items, i - 1, kind) >= key_at(items, i, kind))
            return false;
    return true;
}

/* Whether no element of the block at `start` is met again. */
SHAPEC_HOT_INLINE bool is_block_unique(const void *items, size_t start, size_t count,
                                       element_kind kind)
{
    uint16_t table[SLOTS]; /* An element's place in the block, from 1. */

    shapec_zero_(table, sizeof table);
    for (size_t i = start; i < count; i++) {
        if (is_left_out(items, i, kind))
            continue;

        size_t bucket =
            (size_t)(key_at(items, i, kind) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS));
        for (; table[bucket]; bucket = (bucket + 1) % SLOTS)
            if (are_equal_at(items, start + table[bucket] - 1, i, kind))
                return false;
        if (i - start < BLOCK)
            table[bucket] = (uint16_t)(i - start + 1);
    }
    return true;
}

/* SHAPEC_UNDECIDED if there is not the memory. */
static shapec_truth repeats_by_tree(const void *items, size_t count, element_kind kind)
{
    shapec_seen *seen = shapec_seen_begin(count);
    shapec_truth repeats = SHAPEC_FALSE;

    for (size_t i = 0; i < count && repeats == SHAPEC_FALSE; i++) {
        if (kind == STRINGS || kind == BYTES) {
            const shapec_bytes text = text_at(items, i, kind);

            repeats = shapec_seen_text(seen, text.data, text.size);
        } else if (!is_left_out(items, i, kind)) {
            repeats = shapec_seen_u64(seen, key_at(items, i, kind));
        }
    }
    shapec_seen_end(seen);
    return repeats;
}

SHAPEC_HOT_INLINE bool is_unique(const void *items, size_t count, element_kind kind)
{
    if (count <= FEW) {
        for (size_t i = 1; i < count; i++)
            for (size_t j = 0; j < i; j++)
                if (are_equal_at(items, i, j, kind))
                    return false;
        return true;
    }
    if (is_rising(items, count, kind))
        return true;
    if (SHAPEC_HAS_HEAP_ && count > LONG_LIST) {
        const shapec_truth repeats = repeats_by_tree(items, count, kind);

        if (repeats != SHAPEC_UNDECIDED)
            return repeats == SHAPEC_FALSE;
    }
    for (size_t start = 0; start < count; start += BLOCK)
        if (!is_block_unique(items, start, count, kind))
            return false;
    return true;
}

bool shapec_unique_integers(const void *items, size_t count, size_t size)
{
    if (size == sizeof(uint64_t))
        return is_unique(items, count, BITS_64);
    if (size == sizeof(uint32_t))
        return is_unique(items, count, BITS_32);
    return is_unique(items, count, size == sizeof(uint16_t) ? BITS_16 : BITS_8);
}

bool shapec_unique_str(const shapec_str *items, size_t count)
{
    return is_unique(items, count, STRINGS);
}

bool shapec_unique_bytes(const shapec_bytes *items, size_t count)
{
    return is_unique(items, count, BYTES);
}

shapec_truth shapec_unique_dims(const shapec_dim *items, size_t count)
{
    if (!is_unique(items, count, DIMS))
        return SHAPEC_FALSE;
    for (size_t i = 0; i < count && count > 1; i++)
        if (!shapec_dim_known(items[i]))
            return SHAPEC_UNDECIDED;
    return SHAPEC_TRUE;
}

/* Bisects for the longest prefix that is unique. Only the wording of a failure needs it. */
SHAPEC_COLD static size_t first_repeat(const void *items, size_t count, element_kind kind)
{
    size_t distinct = 1;

    while (distinct + 1 < count) {
        const size_t middle = distinct + (count - distinct) / 2;

        if (is_unique(items, middle, kind))
            distinct = middle;
        else
            count = middle;
    }
    return distinct;
}

size_t shapec_repeat_in_integers(const void *items, size_t count, size_t size)
{
    if (size == sizeof(uint64_t))
        return first_repeat(items, count, BITS_64);
    if (size == sizeof(uint32_t))
        return first_repeat(items, count, BITS_32);
    return first_repeat(items, count, size == sizeof(uint16_t) ? BITS_16 : BITS_8);
}

size_t shapec_repeat_in_str(const shapec_str *items, size_t count)
{
    return first_repeat(items, count, STRINGS);
}

size_t shapec_repeat_in_bytes(const shapec_bytes *items, size_t count)
{
    return first_repeat(items, count, BYTES);
}

size_t shapec_repeat_in_dims(const shapec_dim *items, size_t count)
{
    return first_repeat(items, count, DIMS);
}
