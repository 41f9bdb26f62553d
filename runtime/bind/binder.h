/* The binder's own interface: keys, scalars, openings and closings, in the order of a YAML text.
 * shapec_bind.h and both readers stand on it.
 *
 * The value is built on the binder's stack, with a frame above it for each open struct, union, list
 * or map. A view's elements gather after its frame, and move to the arena once their number is
 * known. A function that returns bool has recorded a fault if it returns false.
 */
#ifndef SHAPEC_BINDER_H
#define SHAPEC_BINDER_H

#include "core/layout.h"

/* clang-format off */
typedef SHAPEC_ENUM(shapec_input_kind_) {
    SHAPEC_INPUT_NULL,
    SHAPEC_INPUT_TEXT,
    SHAPEC_INPUT_BASE64,
    SHAPEC_INPUT_INTEGER,
    SHAPEC_INPUT_FLOAT,
    SHAPEC_INPUT_BOOL,
    SHAPEC_INPUT_LIST,
    SHAPEC_INPUT_MAPPING,
} shapec_input_kind_;
/* clang-format on */

/* A scalar, or the opening of a list or mapping. */
typedef struct shapec_input_ {
    shapec_input_kind_ kind;
    bool negative;        /* of an integer */
    bool may_be_null;     /* text that is null wherever null is allowed, as NULL is in YAML */
    bool is_bare;         /* YAML's unquoted text, in which NaN and Infinity are no numbers */
    bool is_utf8;         /* its reader has seen to that */
    shapec_str text;      /* of text and base64, and of a null as it was typed */
    shapec_number number; /* an integer's magnitude, a float or a bool */
    /* Set where text means other bytes than its own. Gives their number, or SIZE_MAX after a
     * fault. With `out` NULL, only counts. */
    size_t (*decode)(shapec_binder *binder, char *out, shapec_str text);
} shapec_input_;

static inline bool shapec_says_null_(const shapec_input_ *input)
{
    return input->kind == SHAPEC_INPUT_NULL || input->may_be_null;
}

static inline bool shapec_opens_(const shapec_input_ *input)
{
    return input->kind == SHAPEC_INPUT_LIST || input->kind == SHAPEC_INPUT_MAPPING;
}

/* A line and a column are one word, since they are copied with every event. */
static inline uint64_t shapec_position_(size_t line, size_t column)
{
    return (uint64_t)line << 32 | (uint32_t)column;
}

static inline void shapec_place_error_(shapec_error *err, uint64_t position)
{
    if (err) {
        err->line = (uint32_t)(position >> 32);
        err->column = (uint32_t)position;
    }
}

/* An open struct, union, set of flags, list or map. Each size_t that is no count is an offset on
 * the stack. */
typedef struct shapec_frame_ {
    const shapec_type *type;   /* NULL for a list or map */
    const shapec_field *field; /* the one being filled, if any; a list's or map's own */
    size_t parent;             /* 0 for none */
    size_t floor;              /* where the stack ended before */
    size_t value;              /* the struct or union; of a list or map, its owner */
    size_t count;              /* of elements, entries or variants; a struct's likely next field */
    size_t tree;               /* a map's entries */
    size_t item; /* the element or entry being filled, if any; a union's variant; how many of a
                    struct's fields are present */
    uint64_t position;
    bool is_implicit; /* a transparent struct or a broadcast list: nothing opens or closes it */
    bool is_level;    /* counts towards the depth */
    /* For each field of a struct, or a union's one variant: the source of its key, or 0. */
    uint32_t sources[];
} shapec_frame_;

/* The frame is valid until the stack next grows. */
static inline shapec_frame_ *shapec_frame_at_(const shapec_binder *binder, size_t offset)
{
    return (void *)(binder->stack_.base + offset);
}

static inline shapec_frame_ *shapec_top_(const shapec_binder *binder)
{
    return shapec_frame_at_(binder, binder->top_);
}

/* ---- bind/frames.c and bind/keys.c ----------------------------------------------------------- */

/* Where a key comes from: the mapping itself, or, counting on from there, one merged into it. */
#define SHAPEC_OWN_KEY 1

/* clang-format off */
typedef SHAPEC_ENUM(shapec_key_use_) {
    SHAPEC_KEY_FAILED,
    SHAPEC_KEY_TAKEN,
    SHAPEC_KEY_SKIPPED, /* another source gave it, or it is ignored: its value is not to be bound */
} shapec_key_use_;
/* clang-format on */

static inline void shapec_take_field_(shapec_frame_ *top, size_t index, uint32_t source)
{
    top->sources[index] = source;
    top->field = &top->type->fields[index];
    top->count = index + 1;
    top->item += SHAPEC_SHORT_CUTS;
}

static inline void shapec_take_variant_(shapec_binder *binder, shapec_frame_ *top, size_t index,
                                        uint32_t source)
{
    top->sources[0] = source;
    top->field = &top->type->fields[index];
    top->count = 1;
    top->item = index;
    shapec_store_bits_(binder->stack_.base + top->value, sizeof(uint32_t), index);
}

/* `scratch` is NULL for the binder's own room. The stack grows on `heap`, unless that is NULL. */
void shapec_bind_start_(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                        shapec_error *err, const struct shapec_heap_ *heap, void *scratch,
                        size_t size);

/* The same, and opens the outermost struct by its fields, even if it is transparent. */
void shapec_bind_begin_(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                        shapec_error *err, const struct shapec_heap_ *heap, void *scratch,
                        size_t size);
shapec_key_use_ shapec_bind_key_(shapec_binder *binder, shapec_str key, uint32_t source);
bool shapec_bind_value_(shapec_binder *binder, const shapec_input_ *input);
bool shapec_bind_close_(shapec_binder *binder);

/* Stores the value, or on failure gives back what it took; frees the stack. */
shapec_status shapec_bind_finish_(shapec_binder *binder, void *out);

/* ---- bind/checks.c --------------------------------------------------------------------------- */

/* Checks what only the end of the top frame shows. */
bool shapec_bind_check_struct_(shapec_binder *binder);
bool shapec_bind_check_elements_(shapec_binder *binder);
bool shapec_bind_check_flags_(shapec_binder *binder);
bool shapec_bind_check_invariants_(shapec_binder *binder);

/* For the list that the struct `owner` is filling: sets its count field, or agrees with it. */
bool shapec_bind_set_counter_(shapec_binder *binder, const shapec_frame_ *owner, size_t count);

/* Checks a number, bool or enum that is stored at `item`, or text, against bounds and one_of. */
bool shapec_bind_check_item_(shapec_binder *binder, const shapec_type *type,
                             const shapec_limits *limits, const void *item);
/* Whether a number is within its bounds, and has no one_of to meet. It records no fault. */
bool shapec_bind_meets_(const shapec_type *type, const shapec_limits *limits, const void *item);
bool shapec_bind_check_length_(shapec_binder *binder, const shapec_length *length, size_t count);

/* The most that a text, list or map may hold. */
static inline uint64_t shapec_longest_(const shapec_length *length)
{
    const uint64_t room = length->is_inline ? length->capacity : UINT64_MAX;

    return (length->has_max || length->is_exact) && length->max < room ? length->max : room;
}

/* ---- bind/scalar.c --------------------------------------------------------------------------- */

/* Converts and checks the input for a type that is no struct or union, and stores it at `item`.
 * `limits` may be NULL. */
bool shapec_bind_scalar_(shapec_binder *binder, const shapec_type *type,
                         const shapec_limits *limits, unsigned char *item,
                         const shapec_input_ *input);

/* Adds the flag that the input names to the set at `item`. */
bool shapec_bind_flag_(shapec_binder *binder, const shapec_type *type, unsigned char *item,
                       const shapec_input_ *input);

/* ---- bind/faults.c. Each returns false ------------------------------------------------------- */

/* Ends the binding over a fault that is recorded, and adds its path and position. */
SHAPEC_COLD bool shapec_bind_stop_(shapec_binder *binder, shapec_status status);

/* Each % of the wording stands for an operand. */
#define SHAPEC_WORDED(err, status, ...) \
    SHAPEC_RECORD_(err, status, SHAPEC_FAULT_WORDED_, NULL, __VA_ARGS__)
#define SHAPEC_REFUSE(binder, status, ...) \
    shapec_bind_stop_(binder, SHAPEC_WORDED((binder)->err_, status, __VA_ARGS__))

/* Operands: static text as it is, and any text in quotes. */
#define SHAPEC_WORDS(c_string) SHAPEC_MEMBER("", c_string)
#define SHAPEC_QUOTED(text) SHAPEC_TEXT("", (text).data, (text).size)

SHAPEC_COLD bool shapec_bind_no_memory_(shapec_binder *binder, bool in_arena);
SHAPEC_COLD bool shapec_bind_wrong_form_(shapec_binder *binder, const char *expected,
                                         const shapec_input_ *input, const char *hint);
SHAPEC_COLD bool shapec_bind_too_large_(shapec_binder *binder, const shapec_type *type,
                                        const shapec_input_ *input);
SHAPEC_COLD bool shapec_bind_too_many_(shapec_binder *binder, const shapec_length *length,
                                       size_t most);
SHAPEC_COLD bool shapec_bind_bad_key_(shapec_binder *binder, const shapec_input_ *input);

/* For a key that is given twice. `index` is its field's in `type`, which is NULL for a map. */
SHAPEC_COLD bool shapec_bind_repeated_(shapec_binder *binder, const shapec_type *type, size_t index,
                                       shapec_str key);

/* For a field, variant or enum member that `type` does not have. */
SHAPEC_COLD bool shapec_bind_unknown_name_(shapec_binder *binder, const shapec_type *type,
                                           shapec_str name);

/* ---- Room for more --------------------------------------------------------------------------- */

static inline bool shapec_bind_push_(shapec_binder *binder, size_t size)
{
    return shapec_stack_push_(&binder->stack_, size) || shapec_bind_no_memory_(binder, false);
}

/* Whether the list or map may have one more element. */
static inline bool shapec_bind_has_room_(shapec_binder *binder, const shapec_frame_ *top)
{
    const shapec_limits *limits = top->field->limits;

    return !limits || top->count < shapec_longest_(&limits->list) ||
           shapec_bind_too_many_(binder, &limits->list, top->count);
}

#endif
