/* The binder: fills a struct or union from (name, value) pairs that come from anywhere, with the
 * defaults, checks and messages of T_from_yaml.
 *
 *     shapec_binder binder;
 *
 *     shapec_bind_begin(&binder, &onnx_Conv_descriptor, &arena, &err);
 *     shapec_bind_i64(&binder, SHAPEC_STR("group"), 2);
 *     shapec_bind_i64s(&binder, SHAPEC_STR("strides"), strides, 2);
 *     status = shapec_bind_end(&binder, &conv);
 *
 * The first fault is kept, and the calls after it do nothing, so only shapec_bind_end has a status
 * to check. Names and values are copied. Inside a list, names are ignored.
 */
#ifndef SHAPEC_BIND_H
#define SHAPEC_BIND_H

#include "shapec.h"

SHAPEC_BEGIN_DECLS

SHAPEC_CHECK_LAYOUT(shapec_bind_h);

/** The name of a list's element. */
#define SHAPEC_NO_NAME SHAPEC_STR("")

/** Working memory that is used from the bottom up. Private. */
typedef struct shapec_stack_ {
    unsigned char *base;
    size_t size, used;
    const struct shapec_heap_ *heap; /**< NULL if it cannot grow. */
    bool on_heap;
} shapec_stack_;

/** A value that is being filled. Its members are private, and it must not be copied. */
typedef struct shapec_binder {
    const shapec_type *type_;
    shapec_arena *arena_;
    shapec_error *err_;
    shapec_status status_;
    unsigned depth_;
    unsigned skipped_;
    uint64_t position_;
    size_t top_;
    shapec_arena mark_;
    shapec_stack_ stack_;
    uint64_t room_[128];
} shapec_binder;

/** Starts a struct, whose pairs are its fields, or a union, whose one pair is its variant. Views go
 * into `arena`, which nothing else may use until shapec_bind_end. `err` may be NULL. Working memory
 * past 1 KiB comes from the heap. */
SHAPEC_API void shapec_bind_begin(shapec_binder *binder, const shapec_type *type,
                                  shapec_arena *arena, shapec_error *err);

/** The same with no heap: the working memory is `scratch`. */
SHAPEC_API void shapec_bind_begin_fixed(shapec_binder *binder, const shapec_type *type,
                                        shapec_arena *arena, shapec_error *err, void *scratch,
                                        size_t size);

/** A number suits any numeric field that can hold it; only a whole one suits an integer. */
SHAPEC_API void shapec_bind_i64(shapec_binder *binder, shapec_str name, int64_t value);
SHAPEC_API void shapec_bind_u64(shapec_binder *binder, shapec_str name, uint64_t value);
SHAPEC_API void shapec_bind_f64(shapec_binder *binder, shapec_str name, double value);
SHAPEC_API void shapec_bind_bool(shapec_binder *binder, shapec_str name, bool value);

/** Text is read as the field's type expects, like a quoted YAML scalar: "0x1F", "on", "half". */
SHAPEC_API void shapec_bind_text(shapec_binder *binder, shapec_str name, shapec_str value);
SHAPEC_API void shapec_bind_bytes(shapec_binder *binder, shapec_str name, shapec_bytes value);

/** Leaves an optional field absent, makes a dim unknown, or chooses a void variant. It also stands
 * for an empty list or map, and for a struct that is all defaults. */
SHAPEC_API void shapec_bind_null(shapec_binder *binder, shapec_str name);

/** A whole list at once. */
SHAPEC_API void shapec_bind_i64s(shapec_binder *binder, shapec_str name, const int64_t *items,
                                 size_t count);
SHAPEC_API void shapec_bind_f32s(shapec_binder *binder, shapec_str name, const float *items,
                                 size_t count);

/** Opens a struct, union or map, or a list. The pairs up to shapec_bind_close go into it. */
SHAPEC_API void shapec_bind_open(shapec_binder *binder, shapec_str name);
SHAPEC_API void shapec_bind_open_list(shapec_binder *binder, shapec_str name);
SHAPEC_API void shapec_bind_close(shapec_binder *binder);

/** Closes all that is open, and stores the value in `out`. On failure `out` is unchanged, and the
 * arena is as it was. It must be called once for each begin. */
SHAPEC_NODISCARD SHAPEC_API shapec_status shapec_bind_end(shapec_binder *binder, void *out);

SHAPEC_END_DECLS

#endif
