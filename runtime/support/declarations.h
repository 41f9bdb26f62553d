/* What shapec.h and the declarations in a generated header are made of. */
#ifndef SHAPEC_DECLARATIONS_H
#define SHAPEC_DECLARATIONS_H

/* The view of a named type. */
/* clang-format off */
#define SHAPEC_LIST_OF(T) struct T##_list { const T *items; size_t count; }
/* clang-format on */

SHAPEC_API bool shapec_memequal_(const void *a, const void *b, size_t size);

/* Whether memcmp would give 0. A pointer may be NULL if `size` is 0. */
static inline bool shapec_same_(const void *a, const void *b, size_t size)
{
#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS
    return size == 0 || __builtin_memcmp(a, b, size) == 0;
#else
    return shapec_memequal_(a, b, size);
#endif
}

/* For text of either kind, inline or not. */
static inline bool shapec_text_equal_(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return a_size == b_size && shapec_same_(a, b, a_size);
}

static inline bool shapec_str_equal(shapec_str a, shapec_str b)
{
    return shapec_text_equal_(a.data, a.size, b.data, b.size);
}

static inline bool shapec_bytes_equal(shapec_bytes a, shapec_bytes b)
{
    return shapec_text_equal_(a.data, a.size, b.data, b.size);
}

#endif
