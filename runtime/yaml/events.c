/* Turns libyaml's events into those of yaml/events.h. */
#include "yaml/events.h"

enum {
    EXPANSION = 100,
    EXPANSION_FLOOR = 1 << 20
};

/* An anchor is a tree node, followed by the place of its latest node in the log. */
typedef struct anchor {
    shapec_node_ node;
    size_t logged_at;
} anchor;

SHAPEC_COLD static bool stop(shapec_events_ *events, shapec_status status)
{
    events->status = status;
    shapec_place_error_(events->err, events->event.position);
    return false;
}

#define REFUSE(events, status, ...) stop(events, SHAPEC_WORDED((events)->err, status, __VA_ARGS__))

static bool no_memory(shapec_events_ *events)
{
    return REFUSE(events, SHAPEC_NO_MEMORY, "out of memory");
}

/* NULL on a fault. */
SHAPEC_HOT_INLINE const yaml_event_t *parse(shapec_events_ *events)
{
    const yaml_event_t *raw = shapec_parser_next_(&events->parser);

    if (raw)
        events->event.position = shapec_position_of_(&raw->start_mark);
    else
        events->status = shapec_yaml_explain_(&events->parser.yaml, events->text, events->err);
    return raw;
}

/* ---- The log and the anchors ----------------------------------------------------------------- */

static bool log_event(shapec_events_ *events)
{
    const size_t index = shapec_log_count_(events);
    const shapec_str text = shapec_arena_text_(&events->texts, events->event.input.text);

    if (!text.data || !shapec_stack_push_(&events->log, sizeof(shapec_event_)))
        return no_memory(events);
    *shapec_logged_(events, index) = events->event;
    shapec_logged_(events, index)->input.text = text;
    return true;
}

static anchor *anchor_at(const shapec_events_ *events, size_t offset)
{
    return (void *)(events->anchors.base + offset);
}

/* Names the event that is about to be logged. */
static bool define_anchor(shapec_events_ *events, const char *name)
{
    const shapec_str key = shapec_arena_text_(&events->texts, shapec_str_of(name));
    /* Offset 0 stands for none, so the first place is left empty. */
    const size_t at = events->anchors.used ? events->anchors.used : sizeof(anchor);

    if (!key.data ||
        !shapec_stack_push_(&events->anchors, at + sizeof(anchor) - events->anchors.used))
        return no_memory(events);
    anchor_at(events, at)->node.key = key;
    anchor_at(events, shapec_tree_add_(&events->anchors, &events->anchor_tree, at))->logged_at =
        shapec_log_count_(events);
    return true;
}

/* ---- One kind of event each ------------------------------------------------------------------ */

static bool is_core_tag(const char *tag, const char *name)
{
    static const char prefix[] = "tag:yaml.org,2002:";

    return strncmp(tag, prefix, sizeof prefix - 1) == 0 &&
           strcmp(tag + sizeof prefix - 1, name) == 0;
}

/* To ignore a tag such as !include would give a wrong value. */
static bool check_tag(shapec_events_ *events, const char *tag)
{
    static const char *const scalars[] = {"str", "int", "float", "bool", "null", "binary"};
    const shapec_input_kind_ node = events->event.input.kind;
    bool known = strcmp(tag, "!") == 0;

    if (node == SHAPEC_INPUT_LIST || node == SHAPEC_INPUT_MAPPING)
        known |= is_core_tag(tag, node == SHAPEC_INPUT_LIST ? "seq" : "map");
    else
        for (size_t i = 0; i < SHAPEC_COUNT_(scalars); i++)
            known |= is_core_tag(tag, scalars[i]);
    return known || REFUSE(events, SHAPEC_INVALID, "the tag % is not supported",
                           SHAPEC_QUOTED(shapec_str_of(tag)));
}

static void read_scalar(shapec_event_ *event, const yaml_event_t *raw, const char *tag)
{
    const shapec_str text = {(const char *)raw->data.scalar.value, raw->data.scalar.length};
    const bool is_plain = raw->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    const bool says_null = tag && is_core_tag(tag, "null");
    shapec_input_ *input = &event->input;

    input->kind = SHAPEC_INPUT_TEXT;
    input->text = text;
    input->is_bare = is_plain && (!tag || is_core_tag(tag, "int"));
    event->weight = text.size + 1;
    if (tag && is_core_tag(tag, "binary")) {
        input->kind = SHAPEC_INPUT_BASE64;
        input->decode = shapec_yaml_base64_;
    }
    if (!shapec_may_be_special_(text))
        return;
    if (input->is_bare && text.size > 2 && text.data[0] == '0' &&
        shapec_lower_(text.data[1]) == 'x' && shapec_hex_digit_(text.data[2]) >= 0)
        input->decode = shapec_yaml_hex_;
    if (!says_null && (tag || !is_plain))
        return;
    input->may_be_null =
        shapec_str_equal(text, SHAPEC_STR("NULL")) || shapec_str_equal(text, SHAPEC_STR("Null"));
    if (text.size == 0 || shapec_str_equal(text, SHAPEC_STR("~")) ||
        shapec_str_equal(text, SHAPEC_STR("null")) || (says_null && input->may_be_null))
        input->kind = SHAPEC_INPUT_NULL;
    event->is_merge_key = is_plain && shapec_str_equal(text, SHAPEC_STR("<<"));
}

static bool read_alias(shapec_events_ *events, const yaml_event_t *raw)
{
    const shapec_str name = shapec_str_of((const char *)raw->data.alias.anchor);
    const size_t found = shapec_tree_find_(&events->anchors, events->anchor_tree, name);
    shapec_event_ *event = &events->event;

    if (!found)
        return REFUSE(events, SHAPEC_SYNTAX, "the alias % has no anchor before it",
                      SHAPEC_QUOTED(name));

    const size_t logged_at = anchor_at(events, found)->logged_at;
    const shapec_event_ *node = shapec_logged_(events, logged_at);

    if (!node->link)
        return REFUSE(events, SHAPEC_INVALID, "the alias % lies inside its own anchor",
                      SHAPEC_QUOTED(name));
    event->kind = SHAPEC_EVENT_ALIAS;
    event->input.kind = node->input.kind;
    event->is_merge_key = node->is_merge_key;
    event->can_merge = node->can_merge;
    event->height = node->height;
    event->weight = node->weight;
    event->link = logged_at;
    return true;
}

static bool close_level(shapec_events_ *events)
{
    const shapec_level_ *level = &events->levels[events->open--];
    shapec_level_ *parent = &events->levels[events->open];

    events->event.kind = SHAPEC_EVENT_END;
    events->event.input.text.size = 0;
    if (parent->lowest < level->lowest)
        parent->lowest = level->lowest;
    if (level->logged_at == SHAPEC_NOT_LOGGED)
        return true;
    if (!log_event(events))
        return false;

    shapec_event_ *start = shapec_logged_(events, level->logged_at);

    start->link = shapec_log_count_(events);
    start->can_merge = level->can_merge;
    start->height = (uint8_t)(level->lowest - level->depth + 1);
    start->weight = shapec_clamp_(events->weight - level->weight_before, SIZE_MAX);
    return true;
}

/* ---- A node's place among the others --------------------------------------------------------- */

/* Whether the node suits a merge key, or a list that is written in place after one. */
static bool check_merge(shapec_events_ *events, const shapec_level_ *parent)
{
    const shapec_event_ *event = &events->event;

    if (event->input.kind == SHAPEC_INPUT_MAPPING || (parent->is_mapping && event->can_merge))
        return true;
    return REFUSE(events, SHAPEC_WRONG_KIND, "\"<<\" takes a mapping or a list of mappings");
}

/* For a list, a mapping or an alias, with `depth` levels of the value around it. */
static bool check_limits(shapec_events_ *events, shapec_level_ *parent, int depth)
{
    const shapec_event_ *event = &events->event;
    const int lowest = depth + event->height;

    if (lowest > SHAPEC_MAX_DEPTH ||
        (event->kind == SHAPEC_EVENT_NODE && events->open == SHAPEC_MAX_DEPTH))
        return stop(events, SHAPEC_FAIL_DEPTH(events->err));
    if (parent->lowest < lowest)
        parent->lowest = lowest;
    if (event->kind == SHAPEC_EVENT_ALIAS && events->weight > EXPANSION_FLOOR &&
        events->weight > (uint64_t)events->text.size * EXPANSION)
        return REFUSE(events, SHAPEC_INVALID,
                      "aliases expand the document more than 100-fold and past 1 MiB");
    return true;
}

static void count_node(shapec_events_ *events, shapec_level_ *parent)
{
    const shapec_event_ *event = &events->event;

    if (SHAPEC_UNLIKELY(event->is_merge_key) && parent->is_mapping && parent->nodes % 2 == 0)
        parent->at_merge = true;
    parent->nodes++;
    parent->can_merge &= parent->is_mapping || event->input.kind == SHAPEC_INPUT_MAPPING;
    events->weight += event->weight;
}

static bool place_node(shapec_events_ *events, const yaml_char_t *name, const yaml_char_t *tag)
{
    shapec_event_ *event = &events->event;
    shapec_level_ *parent = &events->levels[events->open];
    const bool is_merged = parent->at_merge;
    const bool is_logged = name || is_merged || parent->logged_at != SHAPEC_NOT_LOGGED;
    const bool opens = event->kind == SHAPEC_EVENT_NODE && shapec_opens_(&event->input);
    const size_t logged_at = is_logged ? shapec_log_count_(events) : SHAPEC_NOT_LOGGED;
    int depth = parent->depth;

    if (tag && !check_tag(events, (const char *)tag))
        return false;
    if (is_merged && !check_merge(events, parent))
        return false;
    if (is_merged && parent->is_mapping) {
        /* What is merged adds no level of its own, nor does a list of it. */
        depth -= event->input.kind == SHAPEC_INPUT_LIST ? 2 : 1;
        parent->at_merge = false;
    }
    count_node(events, parent);
    if (!opens && event->kind == SHAPEC_EVENT_NODE)
        event->link = logged_at + 1;
    else if (!check_limits(events, parent, depth))
        return false;
    if (opens)
        events->levels[++events->open] = (shapec_level_){
            .logged_at = logged_at,
            .weight_before = events->weight - 1,
            .depth = depth + 1,
            .lowest = depth + 1,
            .is_mapping = event->input.kind == SHAPEC_INPUT_MAPPING,
            .at_merge = is_merged && event->input.kind == SHAPEC_INPUT_LIST,
            .can_merge = true,
        };
    return (!name || define_anchor(events, (const char *)name)) &&
           (!is_logged || log_event(events));
}

static bool read_any_node(shapec_events_ *events, const yaml_event_t *raw)
{
    const bool is_list = raw->type == YAML_SEQUENCE_START_EVENT;
    shapec_event_ *event = &events->event;
    const yaml_char_t *name = NULL;
    const yaml_char_t *tag = NULL;

    event->kind = SHAPEC_EVENT_NODE;
    event->input = (shapec_input_){.is_utf8 = true};
    event->is_merge_key = event->can_merge = false;
    event->height = 0;
    event->link = 0;
    if (raw->type == YAML_SCALAR_EVENT) {
        name = raw->data.scalar.anchor;
        tag = raw->data.scalar.tag;
        read_scalar(event, raw, (const char *)tag);
    } else if (raw->type != YAML_ALIAS_EVENT) {
        name = is_list ? raw->data.sequence_start.anchor : raw->data.mapping_start.anchor;
        tag = is_list ? raw->data.sequence_start.tag : raw->data.mapping_start.tag;
        event->input.kind = is_list ? SHAPEC_INPUT_LIST : SHAPEC_INPUT_MAPPING;
        event->can_merge = true;
        event->height = 1;
        event->weight = 1;
    } else if (!read_alias(events, raw)) {
        return false;
    }
    return place_node(events, name, tag);
}

bool shapec_events_read_(shapec_events_ *events)
{
    const yaml_event_t *raw = parse(events);

    if (!raw)
        return false;
    if (raw->type == YAML_SEQUENCE_END_EVENT || raw->type == YAML_MAPPING_END_EVENT)
        return close_level(events);
    return read_any_node(events, raw);
}

/* ---- The stream ------------------------------------------------------------------------------ */

bool shapec_events_begin_(shapec_events_ *events, shapec_str text, shapec_error *err)
{
    bool defines_tags = false;

    memset(events, 0, offsetof(shapec_events_, levels));
    events->event.input.is_utf8 = true;
    events->text = text;
    events->err = err;
    events->levels[0] = (shapec_level_){.logged_at = SHAPEC_NOT_LOGGED};
    events->log = events->anchors = (shapec_stack_){.heap = &shapec_system_heap_};
    events->anchor_tree = 0;
    events->texts = shapec_arena_heap();
    events->status = shapec_yaml_check_breaks_(text, err);
    if (!events->status)
        events->status = shapec_yaml_check_directives_(&defines_tags, text, err);
    if (events->status)
        return false;
    if (!shapec_parser_open_(&events->parser, text, defines_tags))
        return no_memory(events);

    /* The stream's start comes first. */
    const yaml_event_t *raw = parse(events) ? parse(events) : NULL;

    if (!raw)
        return false;
    events->has_document = raw->type == YAML_DOCUMENT_START_EVENT;
    if (events->has_document)
        return shapec_events_next_(events);
    events->event =
        (shapec_event_){.input.kind = SHAPEC_INPUT_NULL, .position = shapec_position_(1, 1)};
    return true;
}

shapec_status shapec_events_end_(shapec_events_ *events)
{
    while (!events->status && events->open)
        (void)shapec_events_next_(events);

    /* The document's end, and then that of the stream. */
    const yaml_event_t *raw =
        !events->status && events->has_document && parse(events) ? parse(events) : NULL;

    if (raw && raw->type == YAML_DOCUMENT_START_EVENT)
        (void)REFUSE(events, SHAPEC_INVALID,
                     "a second document starts here; a file holds one value");
    shapec_parser_close_(&events->parser);
    shapec_stack_free_(&events->log);
    shapec_stack_free_(&events->anchors);
    shapec_arena_free(&events->texts);
    return events->status;
}
