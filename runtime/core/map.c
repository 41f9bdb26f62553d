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

/* ---- Sorting --------------------------------------------------------------------------------- */

/* While entries are sorted, the high bits of each key's size hold the entry's first place, so that
 * a sort which finds a repeated key can be undone, with no memory. */
typedef struct entry_table {
    unsigned char *items;
    size_t count, stride;
    unsigned size_bits; /* the low bits, which hold the size itself */
} entry_table;

static size_t *size_at(const entry_table *table, size_t i)
{
    return (size_t *)(void *)(table->items + i * table->stride + offsetof(shapec_str, size));
}

SHAPEC_HOT_INLINE shapec_str key_in(const entry_table *table, size_t i)
{
    shapec_str key = key_of(table->items + i * table->stride);

    key.size &= ((size_t)1 << table->size_bits) - 1;
    return key;
}

SHAPEC_HOT_INLINE bool is_before(const entry_table *table, size_t i, size_t j)
{
    return shapec_order_(key_in(table, i), key_in(table, j)) < 0;
}

static bool is_ascending(const entry_table *table)
{
    for (size_t i = 1; i < table->count; i++)
        if (!is_before(table, i - 1, i))
            return false;
    return true;
}

/* An entry holds a size_t, so it is a whole number of them. */
SHAPEC_HOT_INLINE void swap_entries(const entry_table *table, size_t i, size_t j)
{
    unsigned char *a = table->items + i * table->stride;
    unsigned char *b = table->items + j * table->stride;

    for (const unsigned char *end = a + table->stride; a < end;) {
        size_t word;

        SHAPEC_LOAD(word, a);
        memmove(a, b, sizeof word);
        SHAPEC_STORE(b, word);
        a += sizeof word;
        b += sizeof word;
    }
}

static void sift_down(const entry_table *table, size_t count, size_t parent)
{
    while (parent < count / 2) {
        size_t child = parent * 2 + 1;

        child += child + 1 < count && is_before(table, child, child + 1);
        if (!is_before(table, parent, child))
            return;
        swap_entries(table, parent, child);
        parent = child;
    }
}

static void heapsort_entries(const entry_table *table)
{
    for (size_t i = table->count / 2; i--;)
        sift_down(table, table->count, i);
    for (size_t count = table->count; count-- > 1;) {
        swap_entries(table, 0, count);
        sift_down(table, count, 0);
    }
}

/* Moves the middle entry to its place in the order, and says where that is. */
static size_t partition(const entry_table *table)
{
    size_t low = 0;
    size_t high = table->count;

    swap_entries(table, 0, table->count / 2);
    for (;;) {
        while (++low < high && is_before(table, low, 0)) {
        }
        while (--high >= low && is_before(table, 0, high)) {
        }
        if (low >= high)
            break;
        swap_entries(table, low, high);
    }
    swap_entries(table, 0, low - 1);
    return low - 1;
}

/* Quicksort, until the patience for uneven splits runs out; then heapsort, which takes three times
 * as long, but which no order of keys makes slow. Neither needs memory. */
static void sort_entries(entry_table table, size_t patience)
{
    while (SHAPEC_SHORT_CUTS && table.count > 1 && patience) {
        entry_table before = table;

        before.count = partition(&table);
        patience -= patience / 4 + 1;
        if (before.count > 1)
            sort_entries(before, patience);
        table.items += (before.count + 1) * table.stride;
        table.count -= before.count + 1;
    }
    heapsort_entries(&table);
}

static void unsort_entries(const entry_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        while (*size_at(table, i) >> table->size_bits != i)
            swap_entries(table, i, *size_at(table, i) >> table->size_bits);
}

static bool has_repeated_key(const entry_table *table)
{
    for (size_t i = 1; i < table->count; i++)
        for (size_t j = 0; j < i; j++)
            if (shapec_str_equal(key_in(table, i), key_in(table, j)))
                return true;
    return false;
}

/* Sets `size_bits`. False if a key is not UTF-8. */
static bool measure_keys(entry_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const shapec_str key = key_of(table->items + i * table->stride);

        if (key.size > SIZE_MAX / 2 || !shapec_is_utf8_(key.data, key.size))
            return false;
        while (key.size >> table->size_bits)
            table->size_bits++;
    }
    return true;
}

/* False if there is no room, as with a 32-bit size_t there may not be beside a very long key. */
static bool mark_places(const entry_table *table)
{
    const bool has_room = table->count - 1 <= SIZE_MAX >> table->size_bits;

    for (size_t i = 0; has_room && i < table->count; i++)
        *size_at(table, i) |= i << table->size_bits;
    return has_room;
}

static void clear_places(const entry_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        *size_at(table, i) = key_in(table, i).size;
}

shapec_status shapec_map_sort_(void *items, size_t count, size_t stride)
{
    entry_table table = {items, count, stride, 0};

    if (!measure_keys(&table))
        return SHAPEC_INVALID;
    if (is_ascending(&table))
        return SHAPEC_OK;
    if (!mark_places(&table) && has_repeated_key(&table))
        return SHAPEC_INVALID;
    sort_entries(table, count);

    const bool is_map = is_ascending(&table);

    if (!is_map)
        unsort_entries(&table);
    clear_places(&table);
    return is_map ? SHAPEC_OK : SHAPEC_INVALID;
}

void shapec_map_try_sort_(shapec_map_undo_ *undo, void *items, size_t count, size_t stride)
{
    entry_table table = {items, count, stride, 0};

    undo->places = NULL;
    if (!measure_keys(&table) || is_ascending(&table))
        return;

    const bool is_marked = mark_places(&table);

    if (is_marked) {
        undo->places = count <= SHAPEC_COUNT_(undo->few) ? undo->few : NULL;
#if SHAPEC_HAS_HEAP_
        if (!undo->places)
            undo->places = shapec_system_heap_.resize(NULL, count * sizeof *undo->places);
#endif
    }
    sort_entries(table, count);
    if (is_marked && !undo->places && !is_ascending(&table))
        unsort_entries(&table); /* a key is repeated, so validation will fail in any order */
    for (size_t i = 0; undo->places && i < count; i++)
        undo->places[i] = *size_at(&table, i) >> table.size_bits;
    clear_places(&table);
    undo->items = items;
    undo->count = count;
    undo->stride = stride;
}

void shapec_map_settle_(shapec_map_undo_ *undo, shapec_status status)
{
    size_t *places = undo->places;

    for (size_t i = 0; status && places && i < undo->count; i++) {
        for (size_t to = places[i]; to != i; to = places[i]) {
            swap_entries(&(entry_table){undo->items, undo->count, undo->stride, 0}, i, to);
            places[i] = places[to];
            places[to] = to;
        }
    }
#if SHAPEC_HAS_HEAP_
    if (places != undo->few)
        shapec_system_heap_.release(places);
#endif
}
