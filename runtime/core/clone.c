/* Deep copies. A first walk measures a value and finds its faults; then one allocation is made, and
 * a second walk, which cannot fail, fills it. */
#include "core/layout.h"

/* What measuring one struct or union added. Nodes may be shared, and each path to one copies it, so
 * a small value can have a copy that no memory holds, and that no walk could finish measuring. */
typedef struct measurement {
    const void *v;
    const shapec_type *type;
    unsigned depth;
    size_t tables, text;
} measurement;

typedef struct survey {
    size_t tables, text; /* bytes; each stops at TOO_MUCH */
    bool clamped, bad_kind;
    bool views_out; /* the output is part of what is to be copied */
    uintptr_t out, out_end;
    size_t limit;        /* of `tables`, past which the walk stops; 0 for none */
    measurement *recent; /* NULL, or RECENT of them, by address */
} survey;

enum {
    /* Measured even where there is no room for it, so that a cycle is found to be too deep. */
    LEAST_LIMIT = 1 << 20,
    RECENT_BITS = 12,
    RECENT = 1 << RECENT_BITS
};

typedef struct cursor {
    unsigned char *tables;
    char *text;
} cursor;

/* 512 GiB, or 1 GiB with 32 bits. */
#define TOO_MUCH (SIZE_MAX >> (SIZE_MAX > UINT32_MAX ? 25 : 2))

/* Whether measurements are kept. With 32 bits, a walk reaches TOO_MUCH soon enough without. */
#define REMEMBERS (SHAPEC_SHORT_CUTS || SIZE_MAX > UINT32_MAX)

/* Most fields are one number, bool or enum, which neither walk need visit. */
static inline bool is_simple(const shapec_field *field)
{
    return !field->is_list && !field->is_map && !shapec_is_text_(field->type) &&
           !shapec_has_parts_(field->type);
}

typedef struct field_run {
    const shapec_field *first;
    size_t count;
} field_run;

/* A struct's fields, or the variant that a union holds, if it holds one. */
static inline field_run fields_in(const shapec_type *type, const unsigned char *v)
{
    if (type->form == SHAPEC_FORM_STRUCT)
        return (field_run){type->fields, type->count};

    const shapec_field *variant = shapec_variant_of_(type, v);

    return (field_run){variant, variant != NULL};
}

/* ---- Measuring. Each function is false if the value is too deep, or past the limit ----------- */

static bool measure_compound(survey *found, const shapec_type *type, const unsigned char *v,
                             unsigned depth);

static inline void note_view(survey *found, const void *data, size_t size)
{
    found->views_out |= (uintptr_t)data < found->out_end && (uintptr_t)data + size > found->out;
}

static inline void add_text(survey *found, shapec_str text)
{
    if (text.size) {
        found->text = shapec_clamp_(found->text + shapec_clamp_(text.size, TOO_MUCH) + 1, TOO_MUCH);
        note_view(found, text.data, text.size);
    }
}

static inline void add_table(survey *found, shapec_span_ span, size_t stride)
{
    const size_t size = shapec_clamp_(shapec_times_(span.count, stride), TOO_MUCH);

    found->tables = shapec_clamp_(found->tables + shapec_round_up_(size, SHAPEC_ALIGN), TOO_MUCH);
    note_view(found, span.items, size);
}

SHAPEC_HOT_INLINE bool measure_item(survey *found, const shapec_type *type,
                                    const shapec_limits *limits, const unsigned char *item,
                                    unsigned depth)
{
    if (shapec_is_text_(type)) {
        const shapec_str text = shapec_any_text_of_(type, limits, item, &found->clamped);

        if (!limits->text.is_inline)
            add_text(found, text);
    }
    if (type->form == SHAPEC_FORM_FLAGS)
        return depth < SHAPEC_MAX_DEPTH;
    return !shapec_is_compound_(type) || measure_compound(found, type, item, depth);
}

SHAPEC_HOT_INLINE bool measure_elements(survey *found, const shapec_field *field,
                                        const unsigned char *owner, unsigned depth)
{
    const shapec_limits *limits = shapec_limits_of_(field);
    const shapec_span_ span = shapec_elements_of_(field, owner, &found->clamped);
    const size_t stride = shapec_stride_(field);

    if (++depth > SHAPEC_MAX_DEPTH)
        return false;
    if (!limits->list.is_inline)
        add_table(found, span, stride);
    if (!field->is_map && !shapec_is_text_(field->type) && !shapec_has_parts_(field->type))
        return true;
    for (size_t i = 0; i < span.count; i++) {
        const unsigned char *item = span.items + i * stride;

        if (field->is_map) {
            add_text(found, shapec_text_of_(&shapec_no_limits_, item, &found->clamped));
            item += sizeof(shapec_str);
        }
        if (!measure_item(found, field->type, limits, item, depth))
            return false;
    }
    return true;
}

SHAPEC_HOT_INLINE bool measure_field(survey *found, const shapec_field *field,
                                     const unsigned char *owner, unsigned depth)
{
    const unsigned char *item = owner + field->offset;

    if (!shapec_is_present_(field, owner))
        return true;
    if (field->is_list || field->is_map)
        return measure_elements(found, field, owner, depth);
    if (field->is_pointer) {
        SHAPEC_LOAD(item, owner + field->offset);
        if (!item)
            return true;
        add_table(found, (shapec_span_){item, 1}, field->type->size);
    }
    return measure_item(found, field->type, shapec_limits_of_(field), item, depth);
}

static inline bool is_past_limit(const survey *found)
{
    return found->limit && found->tables >= found->limit;
}

SHAPEC_HOT_INLINE bool measure_fields(survey *found, const shapec_type *type,
                                      const unsigned char *v, unsigned depth)
{
    const field_run run = fields_in(type, v);

    if (!type->is_transparent && ++depth > SHAPEC_MAX_DEPTH)
        return false;
    found->bad_kind |= type->form == SHAPEC_FORM_UNION && !run.count;
    for (size_t i = 0; i < run.count; i++)
        if (!is_simple(&run.first[i]) && !measure_field(found, &run.first[i], v, depth))
            return false;
    return !is_past_limit(found);
}

SHAPEC_NOINLINE static bool measure_once(survey *found, const shapec_type *type,
                                         const unsigned char *v, unsigned depth)
{
    measurement *known = &found->recent[shapec_hash_(0, (uintptr_t)v) >> (64 - RECENT_BITS)];
    const size_t tables = found->tables;
    const size_t text = found->text;

    if (known->v == v && known->type == type && known->depth >= depth) {
        found->tables = shapec_clamp_(tables + known->tables, TOO_MUCH);
        found->text = shapec_clamp_(text + known->text, TOO_MUCH);
        return !is_past_limit(found);
    }
    if (!measure_fields(found, type, v, depth))
        return false;
    if (found->tables - tables >= RECENT) /* a small one is as quick to measure again */
        *known = (measurement){v, type, depth, found->tables - tables, found->text - text};
    return true;
}

static bool measure_compound(survey *found, const shapec_type *type, const unsigned char *v,
                             unsigned depth)
{
    const bool clamped = found->clamped;
    const bool bad_kind = found->bad_kind;
    const bool is_whole = REMEMBERS && found->recent ? measure_once(found, type, v, depth)
                                                     : measure_fields(found, type, v, depth);

    /* A struct with no view is copied as it is, as its own T_clone would. */
    if (type->form == SHAPEC_FORM_STRUCT && !type->has_view) {
        found->clamped = clamped;
        found->bad_kind = bad_kind;
    }
    return is_whole;
}

/* Measures `v` as far as `arena` might hold it. */
static shapec_status measure(survey *found, const shapec_type *type, const void *v, unsigned depth,
                             const shapec_arena *arena)
{
    const struct shapec_heap_ *heap = arena ? arena->heap_ : NULL;
    const survey blank = *found;

    found->limit = LEAST_LIMIT + shapec_clamp_(arena ? arena->size_ : 0, TOO_MUCH - LEAST_LIMIT);
    if (heap && !REMEMBERS)
        found->limit = TOO_MUCH;

    bool is_whole = measure_item(found, type, &shapec_no_limits_, v, depth);

    if (REMEMBERS && heap && !is_whole && is_past_limit(found)) {
        *found = blank;
        found->limit = TOO_MUCH;
        found->recent = heap->resize(NULL, RECENT * sizeof *found->recent);
        if (!found->recent)
            return SHAPEC_NO_MEMORY;
        memset(found->recent, 0, RECENT * sizeof *found->recent);
        is_whole = measure_item(found, type, &shapec_no_limits_, v, depth);
        heap->release(found->recent);
    }
    return is_whole ? SHAPEC_OK : is_past_limit(found) ? SHAPEC_NO_MEMORY : SHAPEC_INVALID;
}

bool shapec_is_vast_(const shapec_type *type, const void *v, const shapec_arena *arena)
{
    survey found = {0};

    return measure(&found, type, v, 1, arena) == SHAPEC_NO_MEMORY;
}

bool shapec_too_deep_(const shapec_type *type, const void *v, unsigned depth)
{
    return !measure_item(&(survey){0}, type, &shapec_no_limits_, v, depth);
}

bool shapec_field_too_deep_(const shapec_field *field, const void *owner, unsigned depth)
{
    const shapec_type only_it = {
        .fields = field, .count = 1, .form = SHAPEC_FORM_STRUCT, .is_transparent = true};

    return shapec_too_deep_(&only_it, owner, depth);
}

/* ---- Copying. Each function points the views of a shallow copy at copies of their own -------- */

static void detach_compound(cursor *room, const shapec_type *type, unsigned char *v);

static inline unsigned char *copy_table(cursor *room, const void *items, size_t size)
{
    unsigned char *copy = room->tables;

    shapec_copy_(copy, items, size);
    room->tables += shapec_round_up_(size, SHAPEC_ALIGN);
    return copy;
}

static inline void detach_text(cursor *room, unsigned char *view)
{
    shapec_str text;
    shapec_str copy = SHAPEC_STR_INIT("");

    SHAPEC_LOAD(text, view);
    if (text.size) {
        copy = (shapec_str){room->text, text.size};
        shapec_copy_(room->text, text.data, text.size);
        room->text[text.size] = '\0';
        room->text += text.size + 1;
    }
    SHAPEC_STORE(view, copy);
}

static void detach_cstring(cursor *room, unsigned char *item)
{
    const char *pointer = shapec_load_pointer_(item);
    shapec_str text = shapec_str_of(pointer);

    if (pointer) {
        detach_text(room, (unsigned char *)&text);
        SHAPEC_STORE(item, text.data);
    }
}

static bool item_has_view(const shapec_type *type, const shapec_limits *limits)
{
    return shapec_is_text_(type) ? !limits->text.is_inline : type->has_view;
}

SHAPEC_HOT_INLINE void detach_item(cursor *room, const shapec_type *type, unsigned char *item)
{
    if (type->form == SHAPEC_FORM_CSTRING)
        detach_cstring(room, item);
    else if (shapec_is_text_(type))
        detach_text(room, item);
    else
        detach_compound(room, type, item);
}

SHAPEC_HOT_INLINE void detach_elements(cursor *room, const shapec_field *field,
                                       unsigned char *owner)
{
    const shapec_limits *limits = shapec_limits_of_(field);
    const bool has_view = item_has_view(field->type, limits);
    const size_t stride = shapec_stride_(field);
    shapec_span_ span = shapec_elements_of_(field, owner, &(bool){false});
    unsigned char *items = owner + field->offset;

    if (!limits->list.is_inline) {
        items = span.count ? copy_table(room, span.items, span.count * stride) : NULL;
        span.items = items;
        shapec_store_view_(field, owner, span);
    }
    for (size_t i = 0; (has_view || field->is_map) && i < span.count; i++, items += stride) {
        if (field->is_map)
            detach_text(room, items);
        if (has_view)
            detach_item(room, field->type, field->is_map ? items + sizeof(shapec_str) : items);
    }
}

SHAPEC_HOT_INLINE void detach_field(cursor *room, const shapec_field *field, unsigned char *owner)
{
    unsigned char *item = owner + field->offset;

    if (!shapec_is_present_(field, owner))
        return;
    if (field->is_list || field->is_map) {
        detach_elements(room, field, owner);
        return;
    }
    if (field->is_pointer) {
        SHAPEC_LOAD(item, owner + field->offset);
        if (!item)
            return;
        item = copy_table(room, item, field->type->size);
        SHAPEC_STORE(owner + field->offset, item);
    }
    if (item_has_view(field->type, shapec_limits_of_(field)))
        detach_item(room, field->type, item);
}

static void detach_compound(cursor *room, const shapec_type *type, unsigned char *v)
{
    const field_run run = fields_in(type, v);

    for (size_t i = 0; i < run.count; i++)
        if (!is_simple(&run.first[i]))
            detach_field(room, &run.first[i], v);
}

/* ---- Both ------------------------------------------------------------------------------------ */

/* `nothing` stands in for an allocation of no bytes, so that `arena` may then be NULL. */
static shapec_status reserve(cursor *room, const survey *found, shapec_arena *arena,
                             unsigned char *nothing)
{
    const size_t size = found->tables + found->text;

    if (found->bad_kind)
        return SHAPEC_INVALID;
    if (found->clamped)
        return SHAPEC_OUT_OF_RANGE;
    if (found->tables == TOO_MUCH || found->text == TOO_MUCH)
        return SHAPEC_NO_MEMORY;
    room->tables =
        size ? shapec_arena_take_(arena, size, found->tables ? SHAPEC_ALIGN : 1) : nothing;
    if (!room->tables)
        return SHAPEC_NO_MEMORY;
    room->text = (char *)room->tables + found->tables;
    return SHAPEC_OK;
}

shapec_status shapec_clone(const shapec_type *type, void *out, const void *v, shapec_arena *arena)
{
    survey found = {.out = (uintptr_t)out, .out_end = (uintptr_t)out + type->size};
    unsigned char *copy = out;
    cursor room;
    shapec_status status = measure(&found, type, v, 0, arena);

    if (status)
        return status;
    if (found.views_out)
        add_table(&found, (shapec_span_){v, 1}, type->size);
    status = reserve(&room, &found, arena, copy);
    if (status)
        return status;
    if (found.views_out)
        copy = copy_table(&room, v, type->size);
    else
        memmove(copy, v, type->size);
    if (item_has_view(type, &shapec_no_limits_))
        detach_item(&room, type, copy);
    if (found.views_out)
        memcpy(out, copy, type->size);
    return SHAPEC_OK;
}

shapec_status shapec_map_put_(void *map, shapec_str key, const void *value, size_t value_size,
                              const shapec_type *type, shapec_arena *arena)
{
    const size_t stride = shapec_entry_size_(value_size);
    const unsigned depth = 1; /* the map's own level */
    survey found = {0};
    shapec_span_ old;
    cursor room;
    size_t at;

    SHAPEC_LOAD(old, map);
    if (!shapec_is_utf8_(key.data, key.size))
        return SHAPEC_INVALID;

    shapec_status status = type ? measure(&found, type, value, depth, arena) : SHAPEC_OK;

    if (status)
        return status;

    const bool replaces = shapec_map_search_(&at, old.items, old.count, stride, key);
    const size_t after = old.count - at - replaces;
    shapec_span_ table = {NULL, at + 1 + after};

    add_text(&found, key);
    add_table(&found, table, stride);
    status = reserve(&room, &found, arena, NULL);
    if (status)
        return status;

    unsigned char *entry = room.tables + at * stride;

    table.items = room.tables;
    shapec_move_(room.tables, old.items, at * stride);
    if (after)
        memcpy(entry + stride, old.items + (at + replaces) * stride, after * stride);
    room.tables += shapec_round_up_(table.count * stride, SHAPEC_ALIGN);
    SHAPEC_STORE(entry, key);
    detach_text(&room, entry);
    memcpy(entry + sizeof key, value, value_size);
    if (type && item_has_view(type, &shapec_no_limits_))
        detach_item(&room, type, entry + sizeof key);
    SHAPEC_STORE(map, table);
    return SHAPEC_OK;
}
