/* How generated code reports a failure.
 *
 * Each SHAPEC_FAIL macro is an expression whose value the compiler can see to be the status. It
 * writes nothing if `err` is NULL. With SHAPEC_NO_MESSAGES defined it records only the status, and
 * leaves no text in the program.
 */
#ifndef SHAPEC_FAIL_H
#define SHAPEC_FAIL_H

/* ---- Rules and expressions ------------------------------------------------------------------- */

/* SHAPEC_FAIL(err, status, "rule", "message" or NULL, up to six operands) */
#define SHAPEC_FAIL(err, status, ...) SHAPEC_RECORD_(err, status, SHAPEC_FAULT_RULE_, __VA_ARGS__)

/* SHAPEC_FAIL_IN(err, status, "expression", "cause", up to six operands) */
#define SHAPEC_FAIL_IN(err, status, ...) SHAPEC_RECORD_(err, status, SHAPEC_FAULT_IN_, __VA_ARGS__)

/* Operands. Each name is a string literal. */
#define SHAPEC_U64(name, value) "u" name, (uint64_t)(value)
#define SHAPEC_I64(name, value) "i" name, (uint64_t)(int64_t)(value)
#define SHAPEC_DIM(name, value) "d" name, (uint64_t)(int64_t)(value)
#define SHAPEC_F32(name, value) "f" name, shapec_f32_to_f64((float)(value))
#define SHAPEC_F64(name, value) "g" name, (double)(value)
#define SHAPEC_BOOL(name, value) "b" name, (uint64_t)(value)
#define SHAPEC_MEMBER(name, member) "m" name, (const char *)(member)
#define SHAPEC_TEXT(name, data, size) "t" name, (const char *)(data), (size_t)(size)
#define SHAPEC_WIDE(name, wide) \
    (wide).negative ? "i" name : "u" name, (wide).negative ? 0 - (wide).magnitude : (wide).magnitude

/* An operand that may be unknown. */
#define SHAPEC_IF_KNOWN(known, ...) (known) ? "!" : "?", __VA_ARGS__

/* The element at fault, as the first operands. */
#define SHAPEC_INDEX(list, index) SHAPEC_I64(list "[", index)
#define SHAPEC_KEY(map, data, size) SHAPEC_TEXT(map "[", data, size)

/* ---- A field's own constraints --------------------------------------------------------------- */

/* The place `at` of a fault. `key` is an lvalue of type shapec_str. Each kind of place has its own
 * functions, so that a program with no map holds no code to quote a key. */
#define SHAPEC_FIELD(name) (shapec_at_field_, name)
#define SHAPEC_ITEM(name, index) (shapec_at_item_, name, index)
#define SHAPEC_ENTRY(name, key) (shapec_at_entry_, name, &(key))
#define SHAPEC_HERE SHAPEC_FIELD(NULL)

/* Passes on a failure that is already recorded, with `at` put in front of its path. `status` is a
 * variable. */
#define SHAPEC_FAIL_AT(err, at, status) \
    (SHAPEC_IF_MESSAGES_(err, SHAPEC_PREPEND_(err, SHAPEC_UNPACK_ at)), (shapec_status)(status))

/* `kind` is U64, I64, F32 or F64; a dim is I64. A NaN fails each. */
#define SHAPEC_FAIL_MIN(err, at, kind, value, min) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_MIN_, SHAPEC_AS_##kind##_, \
                  SHAPEC_BITS_##kind##_(min), SHAPEC_BITS_##kind##_(value))
#define SHAPEC_FAIL_MAX(err, at, kind, value, max) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_MAX_, SHAPEC_AS_##kind##_, \
                  SHAPEC_BITS_##kind##_(max), SHAPEC_BITS_##kind##_(value))
#define SHAPEC_FAIL_ABOVE(err, at, kind, value, bound) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_ABOVE_, SHAPEC_AS_##kind##_, \
                  SHAPEC_BITS_##kind##_(bound), SHAPEC_BITS_##kind##_(value))
#define SHAPEC_FAIL_BELOW(err, at, kind, value, bound) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_BELOW_, SHAPEC_AS_##kind##_, \
                  SHAPEC_BITS_##kind##_(bound), SHAPEC_BITS_##kind##_(value))

/* SHAPEC_FAIL_ONE_OF(err, at, "[1, 2, 4]", SHAPEC_U64("", value)) */
#define SHAPEC_FAIL_ONE_OF(err, at, choices, ...) \
    ((void)SHAPEC_RECORD_(err, SHAPEC_INVALID, SHAPEC_FAULT_ONE_OF_, NULL, choices, __VA_ARGS__), \
     SHAPEC_FAIL_AT(err, at, SHAPEC_INVALID))

/* A dim below -1; a number that is no member of its enum; a union's kind that is no variant. */
#define SHAPEC_FAIL_DIM(err, at, value) SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_DIM_, value)
#define SHAPEC_FAIL_ENUM(err, at, value) \
    SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_ENUM_, (int32_t)(value))
#define SHAPEC_FAIL_MEMBER(err, at, kind, value) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_ENUM_, SHAPEC_AS_##kind##_, \
                  SHAPEC_BITS_##kind##_(value), 0)
#define SHAPEC_FAIL_FLAGS(err, at, bits) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_FLAGS_, SHAPEC_AS_U64_, bits, 0)
#define SHAPEC_FAIL_KIND(err, value) \
    SHAPEC_NUMBER_FAULT_(err, SHAPEC_HERE, SHAPEC_FAULT_KIND_, (int32_t)(value))

/* Lengths. A count field past its `max` is SHAPEC_FAIL_MAX_SIZE too. */
#define SHAPEC_FAIL_SIZE(err, at, length, size) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_SIZE_, SHAPEC_AS_U64_, size, length)
#define SHAPEC_FAIL_MIN_SIZE(err, at, length, min) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, SHAPEC_FAULT_MIN_SIZE_, SHAPEC_AS_U64_, min, length)
#define SHAPEC_FAIL_MAX_SIZE(err, at, length, max) \
    SHAPEC_FAULT_(err, at, SHAPEC_OUT_OF_RANGE, SHAPEC_FAULT_MAX_SIZE_, SHAPEC_AS_U64_, max, length)

/* Text that is not UTF-8; a map's key that is not after the one before; a pointer that is NULL;
 * nesting past SHAPEC_MAX_DEPTH. */
#define SHAPEC_FAIL_UTF8(err, at) SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_UTF8_, 0)
#define SHAPEC_FAIL_ORDER(err, at) SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_ORDER_, 0)
#define SHAPEC_FAIL_NULL(err, at) SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_NULL_, 0)
#define SHAPEC_FAIL_DEPTH(err) SHAPEC_NUMBER_FAULT_(err, SHAPEC_HERE, SHAPEC_FAULT_DEPTH_, 0)

/* Inline text whose size does not lead to its NUL. */
#define SHAPEC_FAIL_END(err, at) SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_END_, 0)

/* Text that cannot be a cstring; a cstring that is required, but NULL. */
#define SHAPEC_FAIL_NUL(err, at) SHAPEC_NUMBER_FAULT_(err, at, SHAPEC_FAULT_NUL_, 0)
#define SHAPEC_FAIL_ABSENT(err, at) \
    SHAPEC_FAULT_(err, at, SHAPEC_MISSING, SHAPEC_FAULT_NULL_, SHAPEC_AS_U64_, 0, 0)

/* Shows the compiler that a cold call's status is not SHAPEC_OK, so that it leaves the loop. */
static inline shapec_status shapec_failed_(shapec_status status)
{
    return status ? status : SHAPEC_INVALID;
}

/* ---- What the macros are made of ------------------------------------------------------------- */

/* The wording of each is in core/error_text.c, so a program that formats no error holds none. */
enum {
    SHAPEC_FAULT_NONE_,
    SHAPEC_FAULT_RULE_,
    SHAPEC_FAULT_IN_,
    SHAPEC_FAULT_WORDED_, /* the error's `message` is the wording */
    SHAPEC_FAULT_MIN_,
    SHAPEC_FAULT_MAX_,
    SHAPEC_FAULT_ABOVE_,
    SHAPEC_FAULT_BELOW_,
    SHAPEC_FAULT_ONE_OF_,
    SHAPEC_FAULT_DIM_,
    SHAPEC_FAULT_ENUM_,
    SHAPEC_FAULT_FLAGS_,
    SHAPEC_FAULT_KIND_,
    SHAPEC_FAULT_SIZE_,
    SHAPEC_FAULT_MIN_SIZE_,
    SHAPEC_FAULT_MAX_SIZE_,
    SHAPEC_FAULT_UTF8_,
    SHAPEC_FAULT_ORDER_,
    SHAPEC_FAULT_NUL_,
    SHAPEC_FAULT_END_,
    SHAPEC_FAULT_NULL_,
    SHAPEC_FAULT_DEPTH_
};
enum {
    SHAPEC_AS_U64_,
    SHAPEC_AS_I64_,
    SHAPEC_AS_F32_,
    SHAPEC_AS_F64_
};

SHAPEC_API SHAPEC_COLD void shapec_record_status_(shapec_error *err, shapec_status status);
SHAPEC_API SHAPEC_COLD void shapec_record_(shapec_error *err, unsigned code, const char *rule,
                                           const char *message, ...);

/* Each puts a step in front of the path, unless `name` is NULL. */
SHAPEC_API SHAPEC_COLD void shapec_at_field_(shapec_error *err, const char *name);
SHAPEC_API SHAPEC_COLD void shapec_at_item_(shapec_error *err, const char *name, size_t index);
SHAPEC_API SHAPEC_COLD void shapec_at_entry_(shapec_error *err, const char *name,
                                             const shapec_str *key);

/* Each records a fault, then does the same. */
SHAPEC_API SHAPEC_COLD void shapec_at_field_fail_(shapec_error *err, unsigned code, uint64_t a,
                                                  uint64_t b, const char *name);
SHAPEC_API SHAPEC_COLD void shapec_at_item_fail_(shapec_error *err, unsigned code, uint64_t a,
                                                 uint64_t b, const char *name, size_t index);
SHAPEC_API SHAPEC_COLD void shapec_at_entry_fail_(shapec_error *err, unsigned code, uint64_t a,
                                                  uint64_t b, const char *name,
                                                  const shapec_str *key);

/* A call is dropped if the compiler can see that `err` is NULL. */
#if SHAPEC_BUILTINS
/* Stands in for it, so that GCC still lays out the failure as the unlikely path. */
SHAPEC_COLD static inline void shapec_unlikely_(void)
{
}

#define SHAPEC_IF_WANTED_(err, call) \
    (__builtin_constant_p(!(err)) && !(err) ? shapec_unlikely_() : (call))
#else
#define SHAPEC_IF_WANTED_(err, call) (call)
#endif

/* A call that is compiled out still counts as a use of its arguments. */
#ifdef SHAPEC_NO_MESSAGES
#define SHAPEC_HAS_MESSAGES_ false
#define SHAPEC_IF_MESSAGES_(err, call) (0 ? (call) : (void)0)
#define SHAPEC_REPORT_(err, status, call) \
    (0 ? (call) : SHAPEC_IF_WANTED_(err, shapec_record_status_(err, status)), \
     (shapec_status)(status))
#else
#define SHAPEC_HAS_MESSAGES_ true
#define SHAPEC_IF_MESSAGES_(err, call) SHAPEC_IF_WANTED_(err, call)
#define SHAPEC_REPORT_(err, status, call) (SHAPEC_IF_WANTED_(err, call), (shapec_status)(status))
#endif

/* The first of each pair only lets an unpacked place become several arguments. */
#define SHAPEC_UNPACK_(...) __VA_ARGS__
#define SHAPEC_PREPEND_(...) SHAPEC_PREPEND_AT_(__VA_ARGS__)
#define SHAPEC_PREPEND_AT_(err, step, ...) step(err, __VA_ARGS__)
#define SHAPEC_CODED_(...) SHAPEC_CODED_AT_(__VA_ARGS__)
#define SHAPEC_CODED_AT_(err, code, a, b, step, ...) step##fail_(err, code, a, b, __VA_ARGS__)

#define SHAPEC_BITS_U64_(value) (value)
#define SHAPEC_BITS_I64_(value) ((int64_t)(value))
#define SHAPEC_BITS_F32_(value) shapec_f64_raw_(shapec_f32_to_f64((float)(value)))
#define SHAPEC_BITS_F64_(value) shapec_f64_raw_(value)

/* Status, fault and kind share one argument: these calls are most of a validator's code. */
#define SHAPEC_CODE_(status, fault) ((unsigned)(fault) << 6 | (unsigned)(status) << 2)

#define SHAPEC_RECORD_(err, status, fault, ...) \
    SHAPEC_REPORT_(err, status, \
                   shapec_record_(err, SHAPEC_CODE_(status, fault), __VA_ARGS__, (const char *)0))
#define SHAPEC_FAULT_(err, at, status, fault, kind, a, b) \
    SHAPEC_REPORT_(err, status, \
                   SHAPEC_CODED_(err, SHAPEC_CODE_(status, fault) | (kind), (uint64_t)(a), \
                                 (uint64_t)(b), SHAPEC_UNPACK_ at))
#define SHAPEC_NUMBER_FAULT_(err, at, fault, value) \
    SHAPEC_FAULT_(err, at, SHAPEC_INVALID, fault, SHAPEC_AS_I64_, (int64_t)(value), 0)

#endif
