/* T_from_yaml: hands a text's events to the binder, replaying aliases and merging mappings. */
#include "bind/quick.h"
#include "yaml/events.h"

typedef struct reader {
    shapec_events_ events;
    shapec_binder binder;
    shapec_stack_ merges; /* places in the log of what is still to be merged, the next on top */
} reader;

/* A cursor is the place in the log of the next event, or LIVE for the text itself. */
#define LIVE SIZE_MAX

static bool read_collection(reader *from, size_t *cursor, shapec_input_kind_ kind);

/* NULL on a fault. The event is valid until the next is read from the text. */
SHAPEC_HOT_INLINE const shapec_event_ *next(reader *from, size_t *cursor)
{
    if (*cursor != LIVE)
        return shapec_logged_(&from->events, (*cursor)++);
    return shapec_events_next_(&from->events) ? &from->events.event : NULL;
}

/* The node that an event starts or names, which is where a fault in it is placed. */
static inline const shapec_event_ *visit(reader *from, const shapec_event_ *event)
{
    if (event->kind == SHAPEC_EVENT_ALIAS)
        event = shapec_logged_(&from->events, event->link);
    from->binder.position_ = event->position;
    return event;
}

SHAPEC_HOT_INLINE bool read_node(reader *from, size_t *cursor, const shapec_event_ *event)
{
    size_t replay;

    if (!event)
        return false;
    if (event->kind == SHAPEC_EVENT_ALIAS) {
        replay = event->link + 1;
        cursor = &replay;
    }
    event = visit(from, event);

    const shapec_input_kind_ kind = event->input.kind;

    if (!shapec_bind_value_(&from->binder, &event->input))
        return false;
    if (kind != SHAPEC_INPUT_LIST && kind != SHAPEC_INPUT_MAPPING)
        return true;
    return read_collection(from, cursor, kind) && shapec_bind_close_(&from->binder);
}

static size_t place_after(const reader *from, size_t place)
{
    const shapec_event_ *event = shapec_logged_(&from->events, place);

    return event->kind == SHAPEC_EVENT_ALIAS ? place + 1 : event->link;
}

static bool skip_node(reader *from, size_t *cursor)
{
    const size_t open = from->events.open;

    if (*cursor != LIVE) {
        *cursor = place_after(from, *cursor);
        return true;
    }
    do {
        if (!shapec_events_next_(&from->events))
            return false;
    } while (from->events.open > open);
    return true;
}

static bool put_off(reader *from, size_t place)
{
    if (!shapec_stack_push_(&from->merges, sizeof place))
        return shapec_bind_no_memory_(&from->binder, false);
    SHAPEC_STORE(from->merges.base + from->merges.used - sizeof place, place);
    return true;
}

/* Turns over what was put off since `start`, so that the first comes next. */
static void reverse_merges(reader *from, size_t start)
{
    size_t *places = (void *)from->merges.base;

    for (size_t i = start / sizeof *places, end = from->merges.used / sizeof *places; i + 1 < end;
         i++) {
        const size_t first = places[i];

        places[i] = places[--end];
        places[end] = first;
    }
}

/* Reads to the end of a mapping, and puts off what its merge keys name. */
static bool read_pairs(reader *from, size_t *cursor, uint32_t source)
{
    const shapec_event_ *event;

    while ((event = next(from, cursor)) != NULL && event->kind != SHAPEC_EVENT_END) {
        shapec_key_use_ use = SHAPEC_KEY_SKIPPED;

        event = visit(from, event);
        if (shapec_opens_(&event->input))
            return shapec_bind_bad_key_(&from->binder, &event->input);
        if (!event->is_merge_key)
            use = shapec_bind_any_key_(&from->binder, event->input.text, source);
        else if (!put_off(from, *cursor == LIVE ? shapec_log_count_(&from->events) : *cursor))
            return false;
        if (use == SHAPEC_KEY_FAILED)
            return false;
        if (use == SHAPEC_KEY_TAKEN ? !read_node(from, cursor, next(from, cursor))
                                    : !skip_node(from, cursor))
            return false;
    }
    return event != NULL;
}

/* A loop, not recursion: a chain of merges may be far longer than the depth limit. */
static bool read_merges(reader *from, size_t floor)
{
    uint32_t source = SHAPEC_OWN_KEY;

    reverse_merges(from, floor);
    while (from->merges.used > floor) {
        const size_t start = from->merges.used -= sizeof(size_t);
        size_t place;

        SHAPEC_LOAD(place, from->merges.base + start);
        if (shapec_logged_(&from->events, place)->kind == SHAPEC_EVENT_ALIAS)
            place = shapec_logged_(&from->events, place)->link;
        if (shapec_logged_(&from->events, place++)->input.kind == SHAPEC_INPUT_MAPPING) {
            if (!read_pairs(from, &place, ++source))
                return false;
        } else {
            for (; shapec_logged_(&from->events, place)->kind != SHAPEC_EVENT_END;
                 place = place_after(from, place))
                if (!put_off(from, place))
                    return false;
        }
        reverse_merges(from, start);
    }
    return true;
}

static bool read_collection(reader *from, size_t *cursor, shapec_input_kind_ kind)
{
    const size_t floor = from->merges.used;
    const shapec_event_ *event;

    if (kind == SHAPEC_INPUT_MAPPING)
        return read_pairs(from, cursor, SHAPEC_OWN_KEY) &&
               (from->merges.used == floor || read_merges(from, floor));
    while ((event = next(from, cursor)) != NULL && event->kind != SHAPEC_EVENT_END)
        if (!read_node(from, cursor, event))
            return false;
    return event != NULL;
}

shapec_status shapec_from_yaml(const shapec_type *type, void *out, const char *text, size_t size,
                               shapec_arena *arena, shapec_error *err)
{
    size_t cursor = LIVE;
    reader from;

    from.merges = (shapec_stack_){.heap = &shapec_system_heap_};
    shapec_bind_start_(&from.binder, type, arena, err, &shapec_system_heap_, NULL, 0);
    if (shapec_events_begin_(&from.events, (shapec_str){size ? text : "", size}, err) &&
        !from.binder.status_)
        (void)read_node(&from, &cursor, &from.events.event);

    /* A fault of the text wins over one of the value, wherever it lies. */
    if (shapec_events_end_(&from.events))
        from.binder.status_ = from.events.status;
    if (SHAPEC_HAS_MESSAGES_ && err && from.binder.status_ &&
        from.binder.status_ != SHAPEC_NO_MEMORY)
        err->hint_ = shapec_yaml_hint_(from.events.text, err);
    if (SHAPEC_HAS_MESSAGES_ && err && from.binder.status_ == SHAPEC_WRONG_KIND &&
        !from.events.has_document && type->form == SHAPEC_FORM_STRUCT)
        err->hint_ = "; the file is empty, or all comments";
    shapec_stack_free_(&from.merges);
    return shapec_bind_finish_(&from.binder, out);
}
