/* Built-ins over lists that lie in memory. */
#ifndef SHAPEC_LISTS_H
#define SHAPEC_LISTS_H

/* Goes before a loop over some of an array of at most eight. GCC takes the bound from the array,
 * and Clang, which does not, is faster without unrolling. */
#ifdef __clang__
#define SHAPEC_UNROLL_ARRAY
#else
#define SHAPEC_UNROLL_ARRAY SHAPEC_UNROLL
#endif

/* ---- Products of extents --------------------------------------------------------------------- */

/* Always sets `out`: to the product if it gives SHAPEC_OK, else SHAPEC_UNKNOWN or SHAPEC_OVERFLOW.
 * A zero extent makes the product 0, whatever the others are. */
static inline shapec_status shapec_slice_prod(uint64_t *out, const shapec_dim *dims, size_t count)
{
    shapec_status status = SHAPEC_OK;
    uint64_t product = 1;

    *out = 0;
    for (size_t i = 0; i < count; i++) {
        if (dims[i] == 0)
            return SHAPEC_OK;
        if (dims[i] < 0)
            status = SHAPEC_UNKNOWN;
        else if (!status && !shapec_u64_mul(&product, product, (uint64_t)dims[i]))
            status = SHAPEC_OVERFLOW;
    }
    if (!status)
        *out = product;
    return status;
}

/* The same, unrolled. Not for a slice, of which GCC would warn that it may pass the array's end. */
SHAPEC_HOT_INLINE shapec_status shapec_dims_prod(uint64_t *out, const shapec_dim *dims,
                                                 size_t count)
{
    uint64_t product = 1;

    SHAPEC_UNROLL
    for (size_t i = 0; i < count; i++)
        if (SHAPEC_UNLIKELY(dims[i] < 0 || !shapec_u64_mul(&product, product, (uint64_t)dims[i])))
            return shapec_slice_prod(out, dims, count);
    *out = product;
    return SHAPEC_OK;
}

/* ---- Row-major offsets ----------------------------------------------------------------------- */

/* Moves an offset in by one axis. */
static inline bool shapec_ravel_step(uint64_t *offset, uint64_t index, uint64_t extent)
{
    return SHAPEC_LIKELY(shapec_u64_mul(offset, *offset, extent)) &&
           SHAPEC_LIKELY(shapec_u64_add(offset, *offset, index));
}

/* The offset, which wraps unless one of the next two functions says otherwise. */
SHAPEC_HOT_INLINE uint64_t shapec_ravel(const uint64_t *index, const uint64_t *extents, size_t rank)
{
    uint64_t offset = 0;

    SHAPEC_UNROLL
    for (size_t i = 0; i < rank; i++)
        offset = offset * extents[i] + index[i];
    return offset;
}

/* The common case: each index is within its extent, and no offset within them can overflow.
 * There is no branch, so a compiler lifts all but the last comparison out of the innermost loop. */
SHAPEC_HOT_INLINE bool shapec_ravel_is_plain(const uint64_t *index, const uint64_t *extents,
                                             size_t rank)
{
    uint64_t elements = extents[rank - 1];
    bool outer = true;

    SHAPEC_UNROLL
    for (size_t i = 0; i < rank - 1; i++) {
        outer &= shapec_u64_mul(&elements, elements, extents[i]);
        outer &= index[i] < extents[i];
    }
    outer &= elements <= INT64_MAX; /* So no extent was negative or unknown. */
    return index[rank - 1] < (extents[rank - 1] & (0 - (uint64_t)outer));
}

/* Whether the offset of this one index fits. */
SHAPEC_HOT_INLINE bool shapec_ravel_fits(const uint64_t *index, const uint64_t *extents,
                                         size_t rank)
{
    uint64_t offset = 0;

    SHAPEC_UNROLL
    for (size_t i = 0; i < rank; i++)
        if (!shapec_ravel_step(&offset, index[i], extents[i]))
            return false;
    return true;
}

/* ---- Whether no two elements are equal ------------------------------------------------------- */

/* Spares a long list the comparisons of each element with those before it:
 *
 *     shapec_seen *seen = shapec_seen_begin(count);
 *     for (i ...) {
 *         shapec_truth repeats = shapec_seen_u64(seen, item);
 *         if (repeats == SHAPEC_UNDECIDED)
 *             compare item with the earlier elements
 *     }
 *     shapec_seen_end(seen);
 *
 * Each answer is SHAPEC_UNDECIDED for a short list, with no heap, and once a struct has held an
 * unknown extent. */
typedef struct shapec_seen shapec_seen;

SHAPEC_API shapec_seen *shapec_seen_new_(void);
SHAPEC_API void shapec_seen_delete_(shapec_seen *seen);
SHAPEC_API shapec_truth shapec_seen_add_(shapec_seen *seen, const void *key, size_t size);

/* For a struct or union, by the `==` of rules. */
SHAPEC_API shapec_truth shapec_seen_value(shapec_seen *seen, const shapec_type *type,
                                          const void *v);

static inline shapec_seen *shapec_seen_begin(uint64_t count)
{
    return count > 128 ? shapec_seen_new_() : NULL;
}

static inline shapec_truth shapec_seen_text(shapec_seen *seen, const void *data, size_t size)
{
    return seen ? shapec_seen_add_(seen, data, size) : SHAPEC_UNDECIDED;
}

static inline shapec_truth shapec_seen_u64(shapec_seen *seen, uint64_t item)
{
    return shapec_seen_text(seen, &item, sizeof item);
}

static inline shapec_truth shapec_seen_wide(shapec_seen *seen, shapec_wide item)
{
    const uint64_t key[] = {item.magnitude, item.negative};

    return shapec_seen_text(seen, key, sizeof key);
}

static inline shapec_truth shapec_seen_f64(shapec_seen *seen, double item)
{
    if (shapec_f64_nan(item))
        return SHAPEC_FALSE;
    return shapec_seen_u64(seen, shapec_f64_eq(item, 0.0) ? 0 : shapec_f64_raw_(item));
}

static inline void shapec_seen_end(shapec_seen *seen)
{
    if (seen)
        shapec_seen_delete_(seen);
}

/* Lists that lie in memory. Integers or enums have `size` bytes each. */
SHAPEC_API bool shapec_unique_integers(const void *items, size_t count, size_t size);
SHAPEC_API bool shapec_unique_str(const shapec_str *items, size_t count);
SHAPEC_API bool shapec_unique_bytes(const shapec_bytes *items, size_t count);
SHAPEC_API shapec_truth shapec_unique_dims(const shapec_dim *items, size_t count);

/* The index of the first item that equals an earlier one, in a list that has such an item. */
SHAPEC_API size_t shapec_repeat_in_integers(const void *items, size_t count, size_t size);
SHAPEC_API size_t shapec_repeat_in_str(const shapec_str *items, size_t count);
SHAPEC_API size_t shapec_repeat_in_bytes(const shapec_bytes *items, size_t count);
SHAPEC_API size_t shapec_repeat_in_dims(const shapec_dim *items, size_t count);

/* ---- Views and text ---------------------------------------------------------------------------
 */

/* The items of a view that is present, for an optional parameter. */
static inline const void *shapec_present_(const void *items)
{
    return items ? items : &shapec_no_items_;
}

/* Whether `sought` lies in `text`, and if so and `at` is not NULL, where it first does. */
static inline bool shapec_text_find_(size_t *at, const void *text, size_t size, const void *sought,
                                     size_t length)
{
    const unsigned char *const have = (const unsigned char *)text;
    const unsigned char *const want = (const unsigned char *)sought;

    for (size_t start = 0; length <= size && start <= size - length; start++) {
        size_t same = 0;

        while (same < length && have[start + same] == want[same])
            same++;
        if (same == length) {
            if (at)
                *at = start;
            return true;
        }
    }
    return false;
}

/* How often `sought` lies in `text` without overlap. Empty text lies around each byte. */
static inline size_t shapec_text_count_(const void *text, size_t size, const void *sought,
                                        size_t length)
{
    size_t count = 0;
    size_t at = 0;

    if (length == 0)
        return size + 1;
    for (; shapec_text_find_(&at, text, size, sought, length); count++) {
        text = (const unsigned char *)text + at + length;
        size -= at + length;
    }
    return count;
}

#endif
