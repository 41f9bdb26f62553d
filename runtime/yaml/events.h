/* A YAML text as events, with its aliases resolved and its limits enforced.
 *
 * No tree is built. Only what may be needed again is logged: anchored nodes, and the values of
 * merge keys. A function that returns bool has recorded a fault of the text if it returns false.
 */
#ifndef SHAPEC_YAML_EVENTS_H
#define SHAPEC_YAML_EVENTS_H

#include "bind/binder.h"
#include "yaml/parser.h"

typedef enum shapec_event_kind_ {
    SHAPEC_EVENT_NODE, /* a scalar, or the start of a list or mapping */
    SHAPEC_EVENT_ALIAS,
    SHAPEC_EVENT_END
} shapec_event_kind_;

typedef struct shapec_event_ {
    shapec_event_kind_ kind;
    shapec_input_ input;
    uint64_t position;
    bool is_merge_key; /* a plain <<, or an alias of one */
    bool can_merge;    /* a mapping, or a list of them */
    uint8_t height;    /* of a whole node: how deep it nests */
    size_t weight;     /* of a whole node: its size with aliases written out */
    /* In the log: an alias's node; the event after a node's last, or 0 while it is open. */
    size_t link;
} shapec_event_;

/* An open list or mapping. */
typedef struct shapec_level_ {
    size_t logged_at; /* or SHAPEC_NOT_LOGGED */
    uint64_t weight_before;
    int depth;      /* of the value, in which merged pairs lie beside the mapping's own */
    int lowest;     /* the greatest depth within it */
    unsigned nodes; /* so far; it may wrap, since only its parity matters */
    bool is_mapping;
    bool at_merge; /* the next node is to be merged */
    bool can_merge;
} shapec_level_;

#define SHAPEC_NOT_LOGGED SIZE_MAX

typedef struct shapec_events_ {
    shapec_parser_ parser;
    bool has_document;
    shapec_event_ event; /* the latest; its text lasts until the next */
    shapec_str text;
    shapec_error *err;
    shapec_status status;
    uint64_t weight;
    size_t open; /* levels[0] is the document */
    shapec_level_ levels[SHAPEC_MAX_DEPTH + 1];
    shapec_stack_ log, anchors;
    size_t anchor_tree;
    shapec_arena texts; /* of the log and the anchors */
} shapec_events_;

/* Reads the first event. shapec_events_end_ must follow, whatever comes of it. */
bool shapec_events_begin_(shapec_events_ *events, shapec_str text, shapec_error *err);

/* Reads the next event, of any kind. */
bool shapec_events_read_(shapec_events_ *events);

/* Reads all that is left, frees everything, and returns the text's status. */
shapec_status shapec_events_end_(shapec_events_ *events);

static inline uint64_t shapec_position_of_(const yaml_mark_t *mark)
{
    return shapec_position_(mark->line + 1, mark->column + 1);
}

static inline size_t shapec_log_count_(const shapec_events_ *events)
{
    return events->log.used / sizeof(shapec_event_);
}

/* Valid until the next event is read from the text. */
static inline shapec_event_ *shapec_logged_(const shapec_events_ *events, size_t index)
{
    return (shapec_event_ *)(void *)events->log.base + index;
}

/* Whether plain text could be null, a merge key or bytes in hex. */
static inline bool shapec_may_be_special_(shapec_str text)
{
    return text.size == 0 || text.data[0] == '~' || text.data[0] == '<' ||
           ((text.data[0] | 0x20) == 'n' && text.size == sizeof "null" - 1) ||
           (text.size > 2 && text.data[0] == '0');
}

/* shapec_events_read_, with a short cut for most of a text: scalars that are just text, and that
 * nothing will need again. */
SHAPEC_HOT_INLINE bool shapec_events_next_(shapec_events_ *events)
{
    const yaml_event_t *raw = events->parser.next;
    shapec_level_ *parent = &events->levels[events->open];
    shapec_event_ *event = &events->event;

    if (raw == events->parser.end || raw->type != YAML_SCALAR_EVENT || raw->data.scalar.anchor ||
        raw->data.scalar.tag || parent->at_merge || parent->logged_at != SHAPEC_NOT_LOGGED)
        return shapec_events_read_(events);
    event->input.text = (shapec_str){(const char *)raw->data.scalar.value, raw->data.scalar.length};
    if (SHAPEC_UNLIKELY(shapec_may_be_special_(event->input.text)))
        return shapec_events_read_(events);
    event->kind = SHAPEC_EVENT_NODE;
    event->input.kind = SHAPEC_INPUT_TEXT;
    event->input.is_bare = raw->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    event->input.may_be_null = event->is_merge_key = false;
    event->input.decode = NULL;
    event->position = shapec_position_of_(&raw->start_mark);
    events->weight += event->input.text.size + 1;
    events->parser.next++;
    parent->nodes++;
    return true;
}

/* ---- yaml/bytes.c: what a shapec_input_ decodes with ----------------------------------------- */

size_t shapec_yaml_base64_(shapec_binder *binder, char *out, shapec_str text);

/* Refuses 0x1F, which could be one byte or four. */
size_t shapec_yaml_hex_(shapec_binder *binder, char *out, shapec_str text);

/* ---- yaml/text.c ----------------------------------------------------------------------------- */

/* Refuses the raw characters that libyaml would take for line breaks. */
shapec_status shapec_yaml_check_breaks_(shapec_str text, shapec_error *err);

/* Refuses a great many %TAG directives, since libyaml compares each with all before it. */
shapec_status shapec_yaml_check_directives_(bool *defines_tags, shapec_str text, shapec_error *err);

/* Records why the parser stopped. */
shapec_status shapec_yaml_explain_(const yaml_parser_t *parser, shapec_str text, shapec_error *err);

/* ---- yaml/hints.c ---------------------------------------------------------------------------- */

/* The likely cause of a fault, from the text around it, or NULL. */
const char *shapec_yaml_hint_(shapec_str text, const shapec_error *err);

#endif
