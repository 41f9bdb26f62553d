/* What generated code needs for the types that another header declares. */
#ifndef SHAPEC_EXTERN_H
#define SHAPEC_EXTERN_H

/* ---- Storing in a member whose exact type is the header's choice ----------------------------- */

/* A header may leave out the const of a view, though nothing here writes through one. */
static inline void *shapec_unconst_(const void *pointer)
{
    union {
        const void *in;
        void *out;
    } both = {pointer};

    return both.out;
}

/* `pointer`, by way of a call that no compiler can see into, even as it links. So it must have
 * finished each store to that memory, and can assume nothing of the type that it holds. */
static inline void *shapec_launder_(const void *pointer)
{
    void *(*volatile unseen)(const void *) = shapec_unconst_;

    return unseen(pointer);
}

/* clang-format off */

/* An array's address as a pointer to V. Its own elements may be of another type of that size, such
 * as `long long` for an int64_t that is `long`, which the optimizer takes for other memory. */
#define SHAPEC_LEND(V, items) ((const V *)SHAPEC_FOR_(*(V *)0, items))
/* The other way: points a header's member at `items`. */
#define SHAPEC_BORROW(member, items) SHAPEC_ASSIGN(member, SHAPEC_FOR_(*(member), items))
#define SHAPEC_FOR_(element, items) \
    (sizeof(element) == 1 || SHAPEC_MAY_ALIAS_(element, *(items)) ? shapec_unconst_(items) \
                                                                  : shapec_launder_(items))
#ifdef __cplusplus
extern "C++" template <typename V> char shapec_match_(const V *, const V *);
extern "C++" long shapec_match_(const void *, const void *);
#define SHAPEC_MAY_ALIAS_(x, y) (sizeof(shapec_match_(&(x), &(y))) == 1)
#elif defined(__GNUC__)
#define SHAPEC_MAY_ALIAS_(x, y) SHAPEC_IS_EXACTLY_(x, __typeof__(y))
#else
#define SHAPEC_MAY_ALIAS_(x, y) 0
#endif

#define SHAPEC_MOVE(to, from) shapec_move_(&(to), &(from), sizeof(to))
#define SHAPEC_ASSIGN(member, number) ((member) = SHAPEC_LIKE(member, number))
#define SHAPEC_POINT(member, pointer) SHAPEC_ASSIGN(member, shapec_unconst_(pointer))

/* A pointer to V for a member that may be packed: its address if that is aligned, and otherwise
 * that of a copy, which lasts for the call that it is passed to. */
#ifdef __cplusplus
extern "C++" template <typename V> struct shapec_temporary_ {
    V copy;
    const V *address() const { return &copy; }
};
#define SHAPEC_TEMPORARY_(V, member) shapec_temporary_<V>{member}.address()
#else
#define SHAPEC_TEMPORARY_(V, member) (const V[]){member}
#endif
#define SHAPEC_ADDRESS(V, member) ((const V *)shapec_unconst_(&(member)))
#define SHAPEC_MISALIGNED(V, pointer) ((uintptr_t)(pointer) % SHAPEC_ALIGNOF_(V) != 0)
#define SHAPEC_ALIGNED(V, member) \
    (SHAPEC_MISALIGNED(V, &(member)) ? SHAPEC_TEMPORARY_(V, member) : SHAPEC_ADDRESS(V, member))

/* The address of a member of `*v`, which is a T; or NULL if packing leaves it misaligned. */
#define SHAPEC_IF_ALIGNED(V, T, v, member) \
    ((SHAPEC_ALIGNOF_(T) | offsetof(T, member)) % SHAPEC_ALIGNOF_(V) == 0 || \
             !SHAPEC_MISALIGNED(V, &(v)->member) \
         ? SHAPEC_ADDRESS(V, (v)->member) : NULL)

/* As SHAPEC_DEFINE_INVARIANTS, for a type that the binder may not hold at its own alignment. */
#define SHAPEC_DEFINE_INVARIANTS_ON_COPY(id, T) \
    SHAPEC_COLD static shapec_status id##_any_invariants_(const void *v_, shapec_error *err_) \
    { \
        T copy_; \
        shapec_move_(&copy_, v_, sizeof copy_); \
        return id##_invariants_(&copy_, err_); \
    }

/* ---- That a header agrees with the schema ---------------------------------------------------- */

/* In each of these, `id` makes the name that C99 shows in place of a message. */

/* Stops the build unless a member of T is as the last arguments say. Those are one of:
 *
 *     EXACTLY, V               V itself: a float, a bool or a struct
 *     INTEGER, V               any integer of the size and sign of V; a plain char has both signs
 *     ENUM, V, E, least, most  E or a plain integer, of the size of V, that holds those numbers
 *     POINTER, void *          any pointer
 *     CSTRING, char            a pointer to any of the three kinds of char
 *     TEXT, length             an array of those
 *     ARRAY_OF, length, ...    an array of one of the above
 *     POINTER_TO, ...          a pointer to one of the above
 *
 * Without GCC's built-ins, and in C++, only sizes are compared. */
#define SHAPEC_EXPECT(id, T, member, kind, ...) \
    SHAPEC_STATIC_ASSERT(SHAPEC_IS_##kind##_(SHAPEC_IN(T, member), __VA_ARGS__), \
                         id##_##member##_has_another_type_in_the_schema_, \
                         #T "." #member " has another type in the schema")

#define SHAPEC_EXPECT_NUMBER(enumerator, number) \
    SHAPEC_STATIC_ASSERT((uint64_t)(enumerator) == (uint64_t)(number), \
                         enumerator##_has_another_number_in_the_schema_, \
                         #enumerator " has another number in the schema")

/* That T is an integer or enum with room for the numbers from `least` to `most`. */
#define SHAPEC_EXPECT_ENUM(id, T, least, most) \
    SHAPEC_STATIC_ASSERT(SHAPEC_HOLDS_(*(T *)0, least, most), \
                         id##_cannot_hold_the_numbers_in_the_schema_, \
                         #T " cannot hold the numbers in the schema")

/* That an arena, and the entries of a map, can hold a T. */
#define SHAPEC_EXPECT_ALIGNMENT(id, T) \
    SHAPEC_STATIC_ASSERT(SHAPEC_ALIGNOF_(T) <= 8, id##_is_aligned_too_strictly_for_a_view_, \
                         #T " is aligned too strictly for a view")

/* NOLINTBEGIN(bugprone-macro-parentheses): `sign` and `V` are parts of types */
#if defined(__GNUC__) && !defined(__cplusplus)
#define SHAPEC_IS_EXACTLY_(x, V) __builtin_types_compatible_p(__typeof__(x), V)
#define SHAPEC_IS_WHOLE_(x, sign) \
    (SHAPEC_IS_EXACTLY_(x, char) | SHAPEC_IS_EXACTLY_(x, sign char) | \
     SHAPEC_IS_EXACTLY_(x, sign short) | SHAPEC_IS_EXACTLY_(x, sign int) | \
     SHAPEC_IS_EXACTLY_(x, sign long) | SHAPEC_IS_EXACTLY_(x, sign long long))
#define SHAPEC_HAS_ELEMENTS_(x) (__builtin_classify_type(x) == __builtin_classify_type(""))
#define SHAPEC_DECAYS_(x) (!SHAPEC_IS_EXACTLY_(x, __typeof__((void)0, (x))))
#define SHAPEC_IS_POINTER_(x, V) (SHAPEC_HAS_ELEMENTS_(x) && !SHAPEC_DECAYS_(x))
#define SHAPEC_IS_ARRAY_(x) (SHAPEC_HAS_ELEMENTS_(x) && SHAPEC_DECAYS_(x))
#define SHAPEC_FIRST_(x) __builtin_choose_expr(SHAPEC_HAS_ELEMENTS_(x), x, "")[0]

/* An enum is compatible with its integer type, but with no other enum. */
enum shapec_unsigned_enum_ { SHAPEC_UNSIGNED_ENUM_ = 0x7fffffff };
enum shapec_signed_enum_ { SHAPEC_SIGNED_ENUM_ = -0x7fffffff };
#define SHAPEC_IS_ENUM_OF_(x, sign) \
    (SHAPEC_IS_EXACTLY_(x, sign int) && !SHAPEC_IS_EXACTLY_(x, enum shapec_##sign##_enum_) && \
     __builtin_types_compatible_p(sign int, enum shapec_##sign##_enum_))
#define SHAPEC_IS_OTHER_ENUM_(x, E) \
    (!SHAPEC_IS_EXACTLY_(x, E) && (SHAPEC_IS_ENUM_OF_(x, signed) | SHAPEC_IS_ENUM_OF_(x, unsigned)))
#else
#define SHAPEC_IS_EXACTLY_(x, V) (sizeof(x) == sizeof(V))
#define SHAPEC_IS_WHOLE_(x, sign) 1
#define SHAPEC_IS_POINTER_(x, V) (sizeof(x) == sizeof(V))
#define SHAPEC_IS_ARRAY_(x) 1
#define SHAPEC_FIRST_(x) (x)[0]
#define SHAPEC_IS_OTHER_ENUM_(x, E) 0
#endif

#define SHAPEC_IS_INTEGER_(x, V) \
    (sizeof(x) == sizeof(V) && \
     ((V)-1 > 0 ? SHAPEC_IS_WHOLE_(x, unsigned) : SHAPEC_IS_WHOLE_(x, signed)))
#define SHAPEC_IS_ENUM_(x, V, E, least, most) \
    (sizeof(x) == sizeof(V) && SHAPEC_HOLDS_(x, least, most) && !SHAPEC_IS_OTHER_ENUM_(x, E))
#define SHAPEC_IS_CHAR_(x) \
    (sizeof(x) == 1 && (SHAPEC_IS_WHOLE_(x, signed) | SHAPEC_IS_WHOLE_(x, unsigned)))
#define SHAPEC_IS_CSTRING_(x, V) (SHAPEC_IS_POINTER_(x, V *) && SHAPEC_IS_CHAR_(SHAPEC_FIRST_(x)))
#define SHAPEC_IS_TEXT_(x, length) \
    (SHAPEC_IS_ARRAY_(x) && sizeof(x) == (length) && SHAPEC_IS_CHAR_(SHAPEC_FIRST_(x)))
#define SHAPEC_IS_ARRAY_OF_(x, length, kind, ...) \
    (SHAPEC_IS_ARRAY_(x) && sizeof(x) == (length) * sizeof(SHAPEC_FIRST_(x)) && \
     SHAPEC_IS_##kind##_(SHAPEC_FIRST_(x), __VA_ARGS__))
#define SHAPEC_IS_POINTER_TO_(x, kind, ...) \
    (SHAPEC_IS_POINTER_(x, void *) && SHAPEC_IS_##kind##_(SHAPEC_FIRST_(x), __VA_ARGS__))

/* `least` is 0 or below, and `most` is 0 or above. */
#define SHAPEC_HIGHEST_(x) (UINT64_MAX >> (sizeof(x) < 8 ? 64 - 8 * sizeof(x) : 0))
#define SHAPEC_FITS_(number, highest) (((uint64_t)(number) | (highest)) == (highest))
#define SHAPEC_HOLDS_(x, least, most) \
    ((SHAPEC_IS_WHOLE_(x, unsigned) && (least) == 0 && SHAPEC_FITS_(most, SHAPEC_HIGHEST_(x))) || \
     (SHAPEC_IS_WHOLE_(x, signed) && SHAPEC_FITS_(most, SHAPEC_HIGHEST_(x) / 2) && \
      SHAPEC_FITS_((least) == 0 ? 0 : -1 - (least), SHAPEC_HIGHEST_(x) / 2)))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
