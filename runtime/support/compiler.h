/* What differs between compilers. */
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

/* `typedef SHAPEC_ENUM(name) {...} name;` is 32 bits wide even under -fshort-enums, and may hold
 * any number in C++ too. */
#if defined(__cplusplus)
#define SHAPEC_ENUM(name) enum name : int32_t
#elif defined(__GNUC__)
#define SHAPEC_ENUM(name) enum __attribute__((mode(SI))) name
#else
#define SHAPEC_ENUM(name) enum name
#endif

/* Define SHAPEC_PORTABLE to do without the compiler's built-ins. */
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

/* Constant expressions for the floats that have no literal. */
#if defined(__GNUC__)
#define SHAPEC_INFINITY __builtin_inff()
#define SHAPEC_NAN __builtin_nanf("")
#else
#include <math.h>
#define SHAPEC_INFINITY INFINITY
#define SHAPEC_NAN NAN
#endif

#endif
