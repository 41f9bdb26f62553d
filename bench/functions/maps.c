/* A map's find, put and set. */
#include "parts.h"

#include <stdlib.h>
#include <string.h>

typedef net_index_places_entry entry;

net_index places;
static size_t key_count;

/* Every key here ends in a NUL. */
static int by_key(const void *a, const void *b)
{
    return strcmp(((const shapec_str *)a)->data, ((const shapec_str *)b)->data);
}

static uint64_t find_by_hand(shapec_str key)
{
    const entry *found =
        bsearch(&key, places.places.items, places.places.count, sizeof(entry), by_key);

    return found->value;
}

static uint64_t put_all(void)
{
    shapec_arena arena = shapec_arena_fixed(memory, MEMORY);
    net_index map = NET_INDEX_INIT;

    for (uint32_t i = 0; i < key_count; i++)
        BENCH_REQUIRE(!net_index_put_places(&map, names[i], i, &arena));
    return map.places.items[key_count / 2].value;
}

/* Like put, this leaves the old table whole, for any copy of the struct that still points to it. */
static uint64_t put_all_by_hand(void)
{
    char *next = (char *)memory;
    entry *table = (entry *)memory;

    for (uint32_t count = 0; count < key_count; count++) {
        const shapec_str key = names[count];
        const entry added = {{keep(&next, key.data, key.size + 1), key.size}, count};
        const entry *old = table;
        size_t low = 0;

        for (size_t high = count; low < high;) {
            const size_t middle = (low + high) / 2;

            if (by_key(&old[middle], &key) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        table = keep(&next, old, low * sizeof(entry));
        keep(&next, &added, sizeof added);
        keep(&next, old + low, (count - low) * sizeof(entry));
    }
    return table[key_count / 2].value;
}

static entry *unsorted(void)
{
    static entry entries[MOST_NAMES];

    for (uint32_t i = 0; i < key_count; i++)
        entries[i] = (entry){names[i], i};
    return entries;
}

static uint64_t set_all(void)
{
    BENCH_REQUIRE(!net_index_set_places(&places, unsorted(), key_count));
    return places.places.items[key_count / 2].value;
}

static uint64_t set_all_by_hand(void)
{
    entry *entries = unsorted();

    qsort(entries, key_count, sizeof(entry), by_key);
    for (size_t i = 1; i < key_count; i++)
        BENCH_REQUIRE(by_key(&entries[i - 1], &entries[i]) != 0);
    return entries[key_count / 2].value;
}

BENCH_SIDE(our_find, sum += *net_index_find_places(&places, names[round % key_count]))
BENCH_SIDE(their_find, sum += find_by_hand(names[round % key_count]))
BENCH_SIDE(our_put, sum += put_all())
BENCH_SIDE(their_put, sum += put_all_by_hand())
BENCH_SIDE(our_set, sum += set_all())
BENCH_SIDE(their_set, sum += set_all_by_hand())

void compare_maps(size_t count)
{
    key_count = count;
    set_all();
    bench_compare(bench_name("Find a key among %zu", count), 1, our_find, "bsearch", their_find);
    bench_compare(bench_name("Put %zu keys", count), 1, our_put, "C by hand", their_put);
    bench_compare(bench_name("Set %zu keys at once", count), 1, our_set, "qsort", their_set);
}
