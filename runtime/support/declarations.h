/* What shapec.h and the declarations in a generated header are made of. */
#ifndef SHAPEC_DECLARATIONS_H
#define SHAPEC_DECLARATIONS_H

/* So that `const` and `*` apply to these as they do to any other type. */
typedef const char *shapec_cstring;
typedef void *shapec_pointer;

/* The view of a named type. */
/* clang-format off */
#define SHAPEC_LIST_OF(T) struct T##_list { const T *items; size_t count; }
#define SHAPEC_NAMED_LIST(name, T) struct name { const T *items; size_t count; }

/* Many elements of an initializer, all alike. */
#define SHAPEC_TIMES_4(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define SHAPEC_TIMES_16(...) SHAPEC_TIMES_4(SHAPEC_TIMES_4(__VA_ARGS__))
#define SHAPEC_TIMES_64(...) SHAPEC_TIMES_4(SHAPEC_TIMES_16(__VA_ARGS__))
#define SHAPEC_TIMES_256(...) SHAPEC_TIMES_4(SHAPEC_TIMES_64(__VA_ARGS__))
#define SHAPEC_TIMES_1024(...) SHAPEC_TIMES_4(SHAPEC_TIMES_256(__VA_ARGS__))
#define SHAPEC_TIMES_4096(...) SHAPEC_TIMES_4(SHAPEC_TIMES_1024(__VA_ARGS__))
#define SHAPEC_TIMES_16384(...) SHAPEC_TIMES_4(SHAPEC_TIMES_4096(__VA_ARGS__))

/* A type that a member of the same name would hide in C++. */
#ifdef __cplusplus
#define SHAPEC_GLOBAL(T) ::T
#else
#define SHAPEC_GLOBAL(T) T
#endif

/* A number or pointer as the type that another header gave `member`. */
#define SHAPEC_IN(T, member) (((T *)0)->member)
#if defined(__GNUC__)
#define SHAPEC_LIKE(member, value) ((__typeof__(member))(value))
#elif defined(__cplusplus)
extern "C++" template <typename T> T shapec_like_(T member);
#define SHAPEC_LIKE(member, value) ((decltype(shapec_like_(member)))(value))
#else
#define SHAPEC_LIKE(member, value) (value)
#endif

/* A constant that stops the build where size_t cannot hold it. */
#define SHAPEC_USIZE(n) (sizeof(char[(n) / 2 <= SIZE_MAX / 2 ? 1 : -1]) * SHAPEC_CAST(size_t, n))
/* clang-format on */

/* What an optional view points to when it is there but empty, since NULL says that it is absent. */
SHAPEC_API extern const uint64_t shapec_no_items_;
#define SHAPEC_NO_ITEMS ((void *)(uintptr_t)&shapec_no_items_)

SHAPEC_API bool shapec_memequal_(const void *a, const void *b, size_t size);

SHAPEC_BEGIN_MEMORY_

/* Whether memcmp would give 0. A pointer may be NULL if `size` is 0. */
static inline bool shapec_same_(const void *a, const void *b, size_t size)
{
#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS
    return size == 0 || __builtin_memcmp(a, b, size) == 0;
#else
    return shapec_memequal_(a, b, size);
#endif
}

SHAPEC_END_MEMORY_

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
