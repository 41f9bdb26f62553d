/* The shapec runtime: values, errors and arenas. Every generated header includes this one.
 *
 * Nothing here has mutable global state, and only the heap and loading YAML need a C library.
 *
 * The API starts at "Values", after what differs between compilers.
 *
 * Options. Define them alike for the runtime and for the generated code.
 *
 *   SHAPEC_NO_HEAP         Saves malloc and free. There is no shapec_arena_heap, and the binder
 *                          has only the memory that it is given. -ffreestanding implies it.
 *   SHAPEC_NO_MESSAGES     Saves the text of rules and messages, and the code that records it.
 *                          An error has only its status, line and column.
 *   SHAPEC_PORTABLE        Saves nothing: it selects plain C in place of the compiler's built-ins.
 *   SHAPEC_EXPORT_RUNTIME  Exports the runtime from a shared library that hides its symbols. A
 *                          schema's `export` sets it. SHAPEC_API may give an attribute of your own.
 *
 * -Os leaves out the fast paths, and -ffunction-sections -fdata-sections with --gc-sections leaves
 * out all that a program does not call.
 */
#ifndef SHAPEC_H
#define SHAPEC_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "support/compiler.h"

/** Changes whenever generated code and the runtime would no longer fit together. */
#define SHAPEC_ABI 2

/** The most mappings and lists that may lie around a value, counted as in its YAML form. */
#define SHAPEC_MAX_DEPTH 64

SHAPEC_BEGIN_DECLS

SHAPEC_CHECK_LAYOUT(shapec_h);

/* ---- Values ---------------------------------------------------------------------------------- */

/** An extent of 0 or more, or SHAPEC_DIM_UNKNOWN. */
typedef int64_t shapec_dim;
#define SHAPEC_DIM_UNKNOWN (-1)

/** A view of UTF-8 text, which need not end in NUL. */
typedef struct shapec_str {
    const char *data;
    size_t size;
} shapec_str;

/** A view of bytes. */
typedef struct shapec_bytes {
    const uint8_t *data;
    size_t size;
} shapec_bytes;

/* Views of built-in types. The view of a named type, T_list, is defined beside that type. */
/* clang-format off */
typedef struct shapec_u8_list     { const uint8_t *items;      size_t count; } shapec_u8_list;
typedef struct shapec_u16_list    { const uint16_t *items;     size_t count; } shapec_u16_list;
typedef struct shapec_u32_list    { const uint32_t *items;     size_t count; } shapec_u32_list;
typedef struct shapec_u64_list    { const uint64_t *items;     size_t count; } shapec_u64_list;
typedef struct shapec_i8_list     { const int8_t *items;       size_t count; } shapec_i8_list;
typedef struct shapec_i16_list    { const int16_t *items;      size_t count; } shapec_i16_list;
typedef struct shapec_i32_list    { const int32_t *items;      size_t count; } shapec_i32_list;
typedef struct shapec_i64_list    { const int64_t *items;      size_t count; } shapec_i64_list;
typedef struct shapec_f32_list    { const float *items;        size_t count; } shapec_f32_list;
typedef struct shapec_f64_list    { const double *items;       size_t count; } shapec_f64_list;
typedef struct shapec_bool_list   { const bool *items;         size_t count; } shapec_bool_list;
typedef struct shapec_dim_list    { const shapec_dim *items;   size_t count; } shapec_dim_list;
typedef struct shapec_string_list { const shapec_str *items;   size_t count; } shapec_string_list;
typedef struct shapec_bytes_list  { const shapec_bytes *items; size_t count; } shapec_bytes_list;
typedef struct shapec_usize_list  { const size_t *items;       size_t count; } shapec_usize_list;
typedef struct shapec_cstring_list { const char *const *items; size_t count; } shapec_cstring_list;
typedef struct shapec_pointer_list { void *const *items;       size_t count; } shapec_pointer_list;
typedef shapec_string_list shapec_str_list;

/** Initializers for views of a string literal, fit for static storage. */
#define SHAPEC_STR_INIT(literal)   {"" literal, sizeof(literal) - 1}
#define SHAPEC_BYTES_INIT(literal) {SHAPEC_AS_BYTES_("" literal), sizeof(literal) - 1}
/* clang-format on */

/** The same, as expressions. */
#ifdef __cplusplus
#define SHAPEC_STR(literal) (shapec_str SHAPEC_STR_INIT(literal))
#define SHAPEC_BYTES(literal) (shapec_bytes SHAPEC_BYTES_INIT(literal))
#else
#define SHAPEC_STR(literal) ((shapec_str)SHAPEC_STR_INIT(literal))
#define SHAPEC_BYTES(literal) ((shapec_bytes)SHAPEC_BYTES_INIT(literal))
#endif

/** A view of a C string, without its NUL. NULL gives empty text. */
SHAPEC_API shapec_str shapec_str_of(const char *c_string);

/** Whether two texts have the same bytes. */
static inline bool shapec_str_equal(shapec_str a, shapec_str b);
static inline bool shapec_bytes_equal(shapec_bytes a, shapec_bytes b);

/** Orders texts by their bytes, as a map's keys are: negative, zero or positive. */
SHAPEC_API int shapec_str_compare(shapec_str a, shapec_str b);

static inline bool shapec_dim_known(shapec_dim extent)
{
    return SHAPEC_LIKELY(extent >= 0);
}

static inline bool shapec_dim_valid(shapec_dim extent)
{
    return extent >= SHAPEC_DIM_UNKNOWN;
}

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef SHAPEC_ENUM(shapec_status){
    SHAPEC_OK,           /**< Zero, so `if (status)` tests for failure. */
    SHAPEC_INVALID,      /**< A rule or a constraint is broken. */
    SHAPEC_OVERFLOW,     /**< A number does not fit its type. */
    SHAPEC_UNKNOWN,      /**< The answer depends on an unknown extent. */
    SHAPEC_OUT_OF_RANGE, /**< An index is outside its list, or a length is past its limit. */
    SHAPEC_WRONG_KIND,   /**< Another variant is held, or a value has the wrong form. */
    SHAPEC_MISSING,      /**< A required field, an optional one or a key is not there. */
    SHAPEC_NO_MEMORY,    /**< The arena is full or NULL, or the heap is exhausted. */
    SHAPEC_SYNTAX        /**< The text is not YAML, or not JSON. */
} shapec_status;

/** A stretch of an error's `quote`. */
typedef struct shapec_quotation {
    uint8_t start, size;
    bool cut; /**< The text went on. */
} shapec_quotation;

/** A value that took part in a failure. */
typedef struct shapec_operand {
    /** A letter that says which member of `as` is set, then the operand's name, if it has one:
     * u, b (a bool): u64; i, d (a dim): i64; f (an f32), g: f64; m, q: member; t: text.
     * A name that ends in `[` is that of a list or map, and the value says which element failed. */
    const char *label;
    union {
        uint64_t u64;
        int64_t i64;
        double f64;
        const char *member; /**< Static. */
        shapec_quotation text;
    } as;
} shapec_operand;

#define SHAPEC_MAX_OPERANDS 6

/** Why a call failed. It needs no set-up, is written only on failure, copies with `=`, and
 * outlives the text and the arena that it speaks of. */
typedef struct shapec_error {
    shapec_status status;
    uint32_t line, column; /**< From 1, in characters; 0 where there is no text. */
    uint8_t fault_;        /**< Chooses the wording. */
    uint8_t operand_count;
    uint8_t unknown_;    /**< A bit for each operand that has no value. */
    bool path_cut;       /**< The path has lost its start to "...". */
    const char *hint_;   /**< A likely cause, found in the text near the fault; or NULL. Static. */
    const char *rule;    /**< The rule or expression that failed, or NULL. Static. */
    const char *message; /**< The schema's message for it, or the cause, or NULL. Static. */
    shapec_operand operands[SHAPEC_MAX_OPERANDS];
    char path[96];  /**< Such as `attrs["T"].type`; empty for the value as a whole. */
    char quote[48]; /**< Holds the text operands. */
} shapec_error;

/** "OK", "INVALID" and so on; "?" for a number that is no status. */
SHAPEC_API const char *shapec_status_name(shapec_status status);

/** Writes the error as one line. Like snprintf, returns the length that the whole line has. */
SHAPEC_API size_t shapec_error_format(const shapec_error *err, char *buf, size_t size);

/* ---- Arenas ---------------------------------------------------------------------------------- */

/** Owns the memory that views point into. Its members are private. One thread at a time. */
typedef struct shapec_arena {
    unsigned char *base_;
    size_t size_, used_;
    size_t held_;
    union shapec_block_ *blocks_;
    const struct shapec_heap_ *heap_;
} shapec_arena;

/** An arena within the caller's buffer, which may have any alignment. */
SHAPEC_API shapec_arena shapec_arena_fixed(void *buffer, size_t size);

/** An arena that grows with malloc. It takes nothing until it is used. */
SHAPEC_API shapec_arena shapec_arena_heap(void);

/** Room for `count` objects of `size` bytes, aligned for any generated type of that size. NULL if
 * there is none, or if nothing is asked for. */
SHAPEC_API void *shapec_arena_alloc(shapec_arena *arena, size_t count, size_t size);

/** The bytes that the arena has used of its buffer, or holds of the heap. */
SHAPEC_API size_t shapec_arena_size(const shapec_arena *arena);

/** Releases all that the arena handed out. It may be used again. */
SHAPEC_API void shapec_arena_free(shapec_arena *arena);

/* ---- Any type, by its descriptor ------------------------------------------------------------- */

/** What T_descriptor is. shapec_descriptor.h has the layout, and shapec_bind.h the binder. */
typedef struct shapec_type shapec_type;

SHAPEC_API extern const shapec_type shapec_u8_descriptor, shapec_u16_descriptor,
    shapec_u32_descriptor, shapec_u64_descriptor, shapec_i8_descriptor, shapec_i16_descriptor,
    shapec_i32_descriptor, shapec_i64_descriptor, shapec_f32_descriptor, shapec_f64_descriptor,
    shapec_bool_descriptor, shapec_dim_descriptor, shapec_string_descriptor,
    shapec_bytes_descriptor, shapec_usize_descriptor, shapec_cstring_descriptor,
    shapec_pointer_descriptor, shapec_void_descriptor;

/** T_clone, T_from_yaml, T_to_yaml, T_from_json and T_to_json, for any struct or union. */
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_clone(const shapec_type *type, void *out,
                                                       const void *v, shapec_arena *arena);
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_from_yaml(const shapec_type *type, void *out,
                                                           const char *text, size_t size,
                                                           shapec_arena *arena, shapec_error *err);
SHAPEC_API size_t shapec_to_yaml(const shapec_type *type, const void *v, char *buf, size_t size);
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_from_json(const shapec_type *type, void *out,
                                                           const char *text, size_t size,
                                                           shapec_arena *arena, shapec_error *err);
SHAPEC_API size_t shapec_to_json(const shapec_type *type, const void *v, char *buf, size_t size);

/** T_to_yaml in block style, for a person to edit. Each line ends in a newline. */
SHAPEC_API size_t shapec_to_block_yaml(const shapec_type *type, const void *v, char *buf,
                                       size_t size);

/** T_from_json with no heap: the working memory is `scratch`, as for shapec_bind_begin_fixed. */
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_from_json_fixed(const shapec_type *type, void *out,
                                                                 const char *text, size_t size,
                                                                 shapec_arena *arena,
                                                                 shapec_error *err, void *scratch,
                                                                 size_t scratch_size);

#include "support/declarations.h"

SHAPEC_END_DECLS

#endif
