/* Descriptors: constant tables from which the runtime clones, binds, reads and writes any type.
 *
 * After them comes all that generated function bodies are made of, which is no API.
 *
 * Only a field's offset is recorded. The rest follows from these layouts, where N is a capacity:
 *
 *     inline text    struct { char data[N + 1]; size_t size; }    with `size` too; bytes likewise
 *     inline list    struct { V items[N]; size_t count; }         V items[1] if N is 0
 *     sized list     V name[N]                                    with `size`; V name[1] if N is 0
 *     cstring        const char *name; or inline, char name[N + 1]
 *     counted view   const V *name                                its count is a field of its own
 *     view           struct { const V *items; size_t count; }     lists and maps
 *     map entry      struct { shapec_str key; V value; }
 *     union          struct { 32-bit kind; union { ... } as; }
 *
 * A generated table reads like this:
 *
 *     static const shapec_field app_pool_fields_[] = {
 *         {SHAPEC_AT("mode", app_pool, mode), &app_mode_descriptor, SHAPEC_DEFAULT},
 *         {SHAPEC_AT("size", app_pool, size), &shapec_u32_descriptor,
 *          SHAPEC_LIMITS(SHAPEC_MIN(u64, 1))},
 *         {SHAPEC_AT("axes", app_pool, axes), &shapec_i64_descriptor, SHAPEC_LIST,
 *          SHAPEC_OPTIONAL(app_pool, has_axes), SHAPEC_LIMITS(.list = {SHAPEC_ROOM(8)})},
 *     };
 *     SHAPEC_DEFINE_INVARIANTS(app_pool)
 *     const shapec_type app_pool_descriptor = {
 *         SHAPEC_STRUCT("pool", app_pool), SHAPEC_FIELDS(app_pool_fields_),
 *         .initial = &(const app_pool)APP_POOL_INIT, SHAPEC_INVARIANTS(app_pool),
 *     };
 */
#ifndef SHAPEC_DESCRIPTOR_H
#define SHAPEC_DESCRIPTOR_H

#include "shapec.h"

SHAPEC_BEGIN_DECLS

SHAPEC_CHECK_LAYOUT(shapec_descriptor_h);

/** The numbers come first, up to SHAPEC_FORM_FLOAT; from SHAPEC_FORM_STRUCT on, each has parts. */
typedef enum shapec_form {
    SHAPEC_FORM_UNSIGNED,
    SHAPEC_FORM_SIGNED,
    SHAPEC_FORM_DIM,
    SHAPEC_FORM_FLOAT,
    SHAPEC_FORM_BOOL,
    SHAPEC_FORM_ENUM,
    SHAPEC_FORM_VOID,
    SHAPEC_FORM_POINTER,
    SHAPEC_FORM_STRING,
    SHAPEC_FORM_BYTES,
    SHAPEC_FORM_CSTRING,
    SHAPEC_FORM_STRUCT,
    SHAPEC_FORM_UNION,
    SHAPEC_FORM_FLAGS
} shapec_form;

/** u64 for an unsigned type, i64 for a signed one or a dim, and f64 for a float of either size. */
typedef union shapec_number {
    uint64_t u64;
    int64_t i64;
    double f64;
} shapec_number;

/** What is said of the length of a text, list or map. All zero for a view of any length. */
typedef struct shapec_length {
    uint64_t min, max;
    uint32_t capacity; /**< Also limits the length. */
    bool has_max, is_exact, is_inline;
} shapec_length;

/** A field's constraints, with those of its alias. */
typedef struct shapec_limits {
    shapec_number min, max;
    shapec_length text; /**< Of the field's text, or of each element's. */
    shapec_length list; /**< Of its list or map. */
    /** The count field that holds the list's length. Lists that share it share this pointer. */
    const struct shapec_field *counter;
    const void *one_of;      /**< Of the value's own C type; of shapec_str for any text. */
    const char *one_of_text; /**< As a message shows them: "[1, 2, 4]". */
    uint32_t one_of_count;
    bool has_min, has_max;
    bool excludes_min, excludes_max;
} shapec_limits;

/** A struct's field or a union's variant. */
typedef struct shapec_field {
    const char *name;
    uint32_t name_size;
    uint32_t offset;
    const shapec_type *type;     /**< Of the value, or of each element. */
    const shapec_limits *limits; /**< NULL if there are none. */
    uint32_t has_offset;         /**< Of an optional field's `has_` flag. */
    bool is_optional : 1, has_default : 1, is_list : 1, is_map : 1, is_pointer : 1;
    bool is_null_if_absent : 1; /**< An optional field that has no `has_` flag. */
    bool is_broadcast : 1;      /**< A list that one element may stand for. */
    bool is_implied : 1;        /**< An array of addresses that is all NULL if left out. */
    bool is_unwritten : 1;      /**< An array of addresses that is never written. */
} shapec_field;

/** An enum's member, or a flag. */
typedef struct shapec_member {
    const char *name;
    uint32_t name_size;
    int64_t value; /**< One past INT64_MAX is held as its bits. */
} shapec_member;

struct shapec_type {
    const char *name; /**< As the schema has it. */
    /** In the schema's order. Count fields are left out: each is a shapec_field of its own. */
    const shapec_field *fields;
    const shapec_member *members; /**< By ascending value. */
    /** Past 16 fields or members, and otherwise NULL: a struct's field indices, a union's kinds or
     * an enum's values, in the byte order of their names. */
    const int32_t *by_name;
    /** The names in `was`, each with the index of its field or member as its value. NULL if there
     * are none, and otherwise ended by one with no name. */
    const shapec_member *former_names;
    /** A struct's T_INIT. May be NULL if its optional and default fields are all zero bytes. */
    const void *initial;
    shapec_status (*invariants)(const void *v, shapec_error *err); /**< NULL if there are none. */
    /** Set only where a default has parts, so that other programs do not link the walk. */
    bool (*too_deep_)(const shapec_field *field, const void *owner, unsigned depth);
    uint32_t size;
    uint32_t count; /**< Of fields or members. */
    uint8_t form;   /**< A shapec_form. */
    bool is_transparent;
    bool ignores_unknown_keys;
    bool has_view; /**< Of a struct or union: anywhere within it. */
};

/* ---- For generated code only ----------------------------------------------------------------- */

#define SHAPEC_COUNT_(array) (sizeof(array) / sizeof((array)[0]))

/* In a shapec_type. An empty struct has no SHAPEC_FIELDS. */
#define SHAPEC_STRUCT(text, T) .name = (text), .size = sizeof(T), .form = SHAPEC_FORM_STRUCT
#define SHAPEC_UNION(text, T) .name = (text), .size = sizeof(T), .form = SHAPEC_FORM_UNION
#define SHAPEC_FIELDS(array) .fields = (array), .count = SHAPEC_COUNT_(array)
#define SHAPEC_MEMBERS(text, array) \
    .name = (text), .size = sizeof(int32_t), .form = SHAPEC_FORM_ENUM, .members = (array), \
    .count = SHAPEC_COUNT_(array)
#define SHAPEC_MEMBERS_OF(text, T, kind, array) \
    .name = (text), .size = sizeof(T), .form = SHAPEC_FORM_##kind, .members = (array), \
    .count = SHAPEC_COUNT_(array)
#define SHAPEC_NESTED_DEFAULTS .too_deep_ = shapec_field_too_deep_
#define SHAPEC_INVARIANTS(T) .invariants = T##_any_invariants_

/* Calling T_invariants_ through a pointer of another type would be undefined. */
#define SHAPEC_DEFINE_INVARIANTS(T) \
    SHAPEC_COLD static shapec_status T##_any_invariants_(const void *v_, shapec_error *err_) \
    { \
        return T##_invariants_(v_, err_); \
    }

/* Starts a shapec_member, whose value follows; or a void variant, whose type is set by name. */
#define SHAPEC_NAME(text) .name = (text), .name_size = sizeof(text) - 1

/* A former name, and the index of the field or member that it now means. */
#define SHAPEC_WAS(text, index) SHAPEC_NAME(text), .value = (index)

/* In a shapec_field. The type follows SHAPEC_AT; a variant's `member` is `as.NAME`. */
#define SHAPEC_AT(text, T, member) SHAPEC_NAME(text), .offset = offsetof(T, member)
#define SHAPEC_VOID(text) SHAPEC_NAME(text), .type = &shapec_void_descriptor
#define SHAPEC_LIST .is_list = true
#define SHAPEC_BROADCAST .is_broadcast = true
#define SHAPEC_MAP .is_map = true
#define SHAPEC_POINTER .is_pointer = true
#define SHAPEC_DEFAULT .has_default = true
#define SHAPEC_IMPLIED .has_default = true, .is_implied = true
#define SHAPEC_UNWRITTEN .is_unwritten = true
#define SHAPEC_OPTIONAL(T, flag) .is_optional = true, .has_offset = offsetof(T, flag)
#define SHAPEC_NULL_IF_ABSENT .is_optional = true, .is_null_if_absent = true
/* clang-format off */
#define SHAPEC_LIMITS(...) .limits = &(const shapec_limits){__VA_ARGS__}

/* In a shapec_limits. `as` is u64, i64 or f64. */
#define SHAPEC_MIN(as, value) .has_min = true, .min = {.as = (value)}
#define SHAPEC_MAX(as, value) .has_max = true, .max = {.as = (value)}
#define SHAPEC_ABOVE(as, value) SHAPEC_MIN(as, value), .excludes_min = true
#define SHAPEC_BELOW(as, value) SHAPEC_MAX(as, value), .excludes_max = true
#define SHAPEC_ONE_OF(V, text, ...)                                          \
    .one_of = (const V[]){__VA_ARGS__}, .one_of_text = (text),               \
    .one_of_count = sizeof((const V[]){__VA_ARGS__}) / sizeof(V)
/* clang-format on */

/* In a shapec_length, beside `.min = n`. SHAPEC_ROOM marks all that is inline, so it goes with
 * SHAPEC_SIZE and with `.counter` too. */
#define SHAPEC_ROOM(n) .is_inline = true, .capacity = (n)
#define SHAPEC_MAX_SIZE(n) .has_max = true, .max = (n)
#define SHAPEC_SIZE(n) .is_exact = true, .max = (n)

/* What function bodies are made of. Each part may use those before it. */
/* clang-format off */
#include "support/values.h"
#include "support/floats.h"
#include "support/fail.h"
#include "support/arithmetic.h"
#include "support/lists.h"
#include "support/room.h"
#include "support/extern.h"
/* clang-format on */

SHAPEC_END_DECLS

#endif
