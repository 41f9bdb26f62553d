/* What differs between compilers, and the settings that shapec cannot work under. */
#ifndef SHAPEC_COMPILER_H
#define SHAPEC_COMPILER_H

/* Starts the declaration of a call whose status must be looked at, or cast to (void). GCC ignores
 * that cast for warn_unused_result, but honours it for [[nodiscard]]. */
#if defined(__clang__)
#define SHAPEC_NODISCARD __attribute__((warn_unused_result))
#elif defined(__GNUC__) && __GNUC__ >= 11
#define SHAPEC_NODISCARD __extension__ [[__nodiscard__]]
#else
#define SHAPEC_NODISCARD
#endif

/* Marks each runtime symbol that callers and inline functions link against. */
#ifndef SHAPEC_API
#if defined(SHAPEC_EXPORT_RUNTIME) && defined(_WIN32) && defined(SHAPEC_IN_RUNTIME_)
#define SHAPEC_API __declspec(dllexport)
#elif defined(SHAPEC_EXPORT_RUNTIME) && !defined(_WIN32) && defined(__GNUC__)
#define SHAPEC_API __attribute__((visibility("default")))
#else
#define SHAPEC_API
#endif
#endif

/* `typedef SHAPEC_ENUM(name) {...} name;` is 32 bits wide even under -fshort-enums, and may hold
 * any number in C++ too. */
#if defined(__cplusplus)
#define SHAPEC_ENUM(name) enum name : int32_t
#elif defined(__GNUC__)
#define SHAPEC_ENUM(name) enum __attribute__((mode(SI))) name
#else
#define SHAPEC_ENUM(name) enum name
#endif

#if defined(__GNUC__) && !defined(SHAPEC_PORTABLE)
#define SHAPEC_BUILTINS 1
#define SHAPEC_COLD __attribute__((cold))
#define SHAPEC_NOINLINE __attribute__((noinline))
#define SHAPEC_LIKELY(x) __builtin_expect(!!(x), 1)
#define SHAPEC_UNLIKELY(x) __builtin_expect(!!(x), 0)
#else
#define SHAPEC_BUILTINS 0
#define SHAPEC_COLD
#define SHAPEC_NOINLINE
#define SHAPEC_LIKELY(x) (x)
#define SHAPEC_UNLIKELY(x) (x)
#endif

/* A build for size leaves out the short cuts, which only make the general code faster. */
#ifdef __OPTIMIZE_SIZE__
#define SHAPEC_SHORT_CUTS 0
#else
#define SHAPEC_SHORT_CUTS 1
#endif

#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS
#define SHAPEC_HOT_INLINE static inline __attribute__((always_inline))
#else
#define SHAPEC_HOT_INLINE static inline
#endif

/* Goes before a loop that runs at most eight times, as a rule. */
#if SHAPEC_BUILTINS && SHAPEC_SHORT_CUTS
#define SHAPEC_UNROLL _Pragma("GCC unroll 8")
#else
#define SHAPEC_UNROLL
#endif

/* Around a function that passes memory to a built-in. Once that is inlined, GCC may warn of a NULL
 * or a size on a path that the caller's checks rule out. */
/* clang-format off */
#if SHAPEC_BUILTINS && !defined(__clang__)
#define SHAPEC_BEGIN_MEMORY_ \
    _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic ignored \"-Wpragmas\"") \
    _Pragma("GCC diagnostic ignored \"-Wnonnull\"") \
    _Pragma("GCC diagnostic ignored \"-Warray-bounds\"") \
    _Pragma("GCC diagnostic ignored \"-Wstringop-overflow\"") \
    _Pragma("GCC diagnostic ignored \"-Wstringop-overread\"")
#define SHAPEC_END_MEMORY_ _Pragma("GCC diagnostic pop")
#else
#define SHAPEC_BEGIN_MEMORY_
#define SHAPEC_END_MEMORY_
#endif
/* clang-format on */

/* The floats that have no literal. The NAN of some <math.h> is no constant expression. */
#if defined(__clang__) && __clang_major__ >= 18
/* They are only stored, or read as bits, so -ffast-math does them no harm. */
/* clang-format off */
#define SHAPEC_NOT_FINITE_(value) \
    _Pragma("clang diagnostic push") \
    _Pragma("clang diagnostic ignored \"-Wunknown-warning-option\"") \
    _Pragma("clang diagnostic ignored \"-Wnan-infinity-disabled\"") \
    value _Pragma("clang diagnostic pop")
/* clang-format on */
#define SHAPEC_INFINITY SHAPEC_NOT_FINITE_(__builtin_inff())
#define SHAPEC_NAN SHAPEC_NOT_FINITE_(__builtin_nanf(""))
#elif defined(__GNUC__) || defined(__clang__)
#define SHAPEC_INFINITY __builtin_inff()
#define SHAPEC_NAN __builtin_nanf("")
#else
#define SHAPEC_INFINITY ((float)(1e300 * 1e300))
#define SHAPEC_NAN (SHAPEC_INFINITY * 0.0f)
#endif

/* ---- C++ callers ----------------------------------------------------------------------------- */

/* A header's contents are C, so between SHAPEC_BEGIN_DECLS and SHAPEC_END_DECLS they have C's
 * linkage, and C's casts and NULL draw no warning. Macros are expanded in the caller's own code, so
 * they use SHAPEC_CAST and SHAPEC_NULL. */
/* clang-format off */
#if defined(__cplusplus) && defined(__GNUC__)
#ifdef __clang__
#define SHAPEC_ALLOW_USELESS_CASTS_
#else
#define SHAPEC_ALLOW_USELESS_CASTS_ _Pragma("GCC diagnostic ignored \"-Wuseless-cast\"")
#endif
#define SHAPEC_BEGIN_DECLS \
    _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic ignored \"-Wold-style-cast\"") \
    _Pragma("GCC diagnostic ignored \"-Wzero-as-null-pointer-constant\"") \
    SHAPEC_ALLOW_USELESS_CASTS_ \
    extern "C" {
#define SHAPEC_END_DECLS } _Pragma("GCC diagnostic pop")
#elif defined(__cplusplus)
#define SHAPEC_BEGIN_DECLS extern "C" {
#define SHAPEC_END_DECLS }
#else
#define SHAPEC_BEGIN_DECLS
#define SHAPEC_END_DECLS
#endif

#ifdef __cplusplus
/* Unlike static_cast itself, this is not called useless where `value` has the type already. */
extern "C++" template <typename To, typename From> constexpr To shapec_cast_(From value)
{
    return static_cast<To>(value);
}
#define SHAPEC_CAST(T, value) shapec_cast_<T>(value)
#define SHAPEC_AS_BYTES_(text) reinterpret_cast<const uint8_t *>(text)
#define SHAPEC_NULL nullptr
#else
#define SHAPEC_CAST(T, value) ((T)(value))
#define SHAPEC_AS_BYTES_(text) ((const uint8_t *)(text))
#define SHAPEC_NULL NULL
#endif
/* clang-format on */

/* ---- Settings that stop the build ------------------------------------------------------------ */

/* C99 cannot show `message`, so `name` is an identifier that says the same. */
#if defined(__cplusplus)
#define SHAPEC_STATIC_ASSERT(condition, name, message) static_assert(condition, message)
#define SHAPEC_ALIGNOF_(T) alignof(T)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define SHAPEC_STATIC_ASSERT(condition, name, message) _Static_assert(condition, message)
#define SHAPEC_ALIGNOF_(T) _Alignof(T)
#else
#define SHAPEC_STATIC_ASSERT(condition, name, message) extern char name[(condition) ? 1 : -1]
#if defined(__GNUC__)
#define SHAPEC_ALIGNOF_(T) (__extension__ _Alignof(T))
#else
#define SHAPEC_ALIGNOF_(T) sizeof(void *)
#endif
#endif

/* Stops the build if structs that are declared here would be packed, or have their bytes reversed.
 * The runtime finds fields by the usual layout. GCC takes no address in a reversed struct. */
#define SHAPEC_CHECK_LAYOUT(tag) \
    struct shapec_layout_in_##tag { \
        char first; \
        uint64_t second; \
    }; \
    SHAPEC_STATIC_ASSERT(sizeof(&((struct shapec_layout_in_##tag *)0)->second) && \
                             sizeof(struct shapec_layout_in_##tag) >= \
                                 SHAPEC_ALIGNOF_(uint64_t) + sizeof(uint64_t), \
                         shapec_types_must_not_be_packed_in_##tag, \
                         "shapec types must not be packed: include this header outside " \
                         "#pragma pack, and build without -fpack-struct")

/* For a file that has a double constant which no float equals. */
#define SHAPEC_CHECK_DOUBLE_CONSTANTS \
    SHAPEC_STATIC_ASSERT( \
        sizeof(0.1) == sizeof(double), shapec_needs_fno_single_precision_constant, \
        "-fsingle-precision-constant would round the f64 constants of this schema")

#if SIZE_MAX < 0xffffffff || (defined(__SIZEOF_INT__) && __SIZEOF_INT__ < 4)
#error "shapec needs an int of 32 bits: 8-bit and 16-bit targets, such as AVR, are not supported"
#endif
#if FLT_RADIX != 2 || FLT_MANT_DIG != 24 || DBL_MANT_DIG != 53
#error "shapec needs IEEE 754 floats, with a float of 32 bits and a double of 64"
#endif

#endif
