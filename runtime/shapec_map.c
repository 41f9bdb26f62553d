/* Searches and sorts a map's entries. */
#include "shapec_layout.h"

static shapec_str key_of(const unsigned char *entry)
{
    shapec_str key;

    SHAPEC_LOAD(key, entry);
    return key;
}

bool shapec_map_search_(size_t *at, const void *items, size_t count, size_t stride, shapec_str key)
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

const void *shapec_map_find_(const void *items, size_t count, size_t stride, shapec_str key)
{
    size_t at;

    if (!shapec_map_search_(&at, items, count, stride, key))
        return NULL;
    return (const unsigned char *)items + at * stride;
}

static bool is_before(const unsigned char *a, const unsigned char *b)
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
        memcpy(a + i, b + i, sizeof word);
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

/* Heapsort: it needs no memory, and no order of keys makes it slow. */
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
    for (size_t i = count / 2; i--;)
        sift_down(entries, count, stride, i);
    for (size_t i = count; --i;) {
        swap(entries, entries + i * stride, stride);
        sift_down(entries, i, stride, 0);
    }
    return is_ascending(entries, count, stride) ? SHAPEC_OK : SHAPEC_INVALID;
}
