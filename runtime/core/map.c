/* Searches and sorts a map's entries. */
#include "core/layout.h"

static shapec_str key_of(const unsigned char *entry)
{
    shapec_str key;

    SHAPEC_LOAD(key, entry);
    return key;
}

SHAPEC_HOT_INLINE bool search(size_t *at, const void *items, size_t count, size_t stride,
                              shapec_str key)
{
    size_t low = 0;

    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        const int order =
            shapec_order_(key, key_of((const unsigned char *)items + middle * stride));

        if (order == 0) {
            *at = middle;
            return true;
        }
        if (order < 0)
            count = middle;
        else
            low = middle + 1;
    }
    *at = low;
    return false;
}

bool shapec_map_search_(size_t *at, const void *items, size_t count, size_t stride, shapec_str key)
{
    return search(at, items, count, stride, key);
}

const void *shapec_map_find_(const void *items, size_t count, size_t stride, shapec_str key)
{
    size_t at;

    if (!search(&at, items, count, stride, key))
        return NULL;
    return (const unsigned char *)items + at * stride;
}

SHAPEC_HOT_INLINE bool is_before(const unsigned char *a, const unsigned char *b)
{
    return shapec_order_(key_of(a), key_of(b)) < 0;
}

static bool is_ascending(const unsigned char *items, size_t count, size_t stride)
{
    for (size_t i = 1; i < count; i++, items += stride)
        if (!is_before(items, items + stride))
            return false;
    return true;
}

/* An entry holds a size_t, so it is a whole number of them. */
static void swap(unsigned char *a, unsigned char *b, size_t stride)
{
    for (size_t i = 0; i < stride; i += sizeof(size_t)) {
        size_t word;

        SHAPEC_LOAD(word, a + i);
        memmove(a + i, b + i, sizeof word);
        SHAPEC_STORE(b + i, word);
    }
}

static void sift_down(unsigned char *items, size_t count, size_t stride, size_t parent)
{
    while (parent < count / 2) {
        size_t child = parent * 2 + 1;

        if (child + 1 < count && is_before(items + child * stride, items + (child + 1) * stride))
            child++;
        if (!is_before(items + parent * stride, items + child * stride))
            return;
        swap(items + parent * stride, items + child * stride, stride);
        parent = child;
    }
}

static void heapsort_entries(unsigned char *items, size_t count, size_t stride)
{
    for (size_t i = count / 2; i--;)
        sift_down(items, count, stride, i);
    while (count-- > 1) {
        swap(items, items + count * stride, stride);
        sift_down(items, count, stride, 0);
    }
}

/* Moves the middle entry to its place in the order, and says where that is. */
static size_t partition(unsigned char *items, size_t count, size_t stride)
{
    size_t low = 0;
    size_t high = count;

    swap(items, items + count / 2 * stride, stride);
    for (;;) {
        while (++low < high && is_before(items + low * stride, items)) {
        }
        while (--high >= low && is_before(items, items + high * stride)) {
        }
        if (low >= high)
            break;
        swap(items + low * stride, items + high * stride, stride);
    }
    swap(items, items + (low - 1) * stride, stride);
    return low - 1;
}

/* Quicksort, until the patience for uneven splits runs out; then heapsort, which no order of keys
 * makes slow. Neither needs memory. */
static void sort(unsigned char *items, size_t count, size_t stride, size_t patience)
{
    if (count < 2)
        return;
    if (!SHAPEC_SHORT_CUTS || patience == 0) {
        heapsort_entries(items, count, stride);
        return;
    }

    const size_t middle = partition(items, count, stride);

    patience -= patience / 4 + 1;
    sort(items, middle, stride, patience);
    sort(items + (middle + 1) * stride, count - middle - 1, stride, patience);
}

shapec_status shapec_map_sort_(void *items, size_t count, size_t stride)
{
    unsigned char *entries = items;

    for (size_t i = 0; i < count; i++) {
        const shapec_str key = key_of(entries + i * stride);

        if (!shapec_is_utf8_(key.data, key.size))
            return SHAPEC_INVALID;
    }
    if (is_ascending(entries, count, stride))
        return SHAPEC_OK;
    sort(entries, count, stride, count);
    return is_ascending(entries, count, stride) ? SHAPEC_OK : SHAPEC_INVALID;
}
