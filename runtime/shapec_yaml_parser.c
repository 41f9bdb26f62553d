/* Runs libyaml's parser a batch of events at a time.
 *
 * A load is nearly all libyaml's time. Parsing, binding and freeing each in a loop of its own takes
 * a tenth less than doing the three in turn for every event.
 */
#include "shapec_yaml_parser.h"

enum {
    LEAST_BATCH = 16,
    MOST_BATCH = 1024,
    BYTES_PER_EVENT = 4 /* roughly, so that a short text takes little memory */
};

bool shapec_parser_open_(shapec_parser_ *parser, shapec_str text)
{
    const size_t room = shapec_clamp_(LEAST_BATCH + text.size / BYTES_PER_EVENT, MOST_BATCH);

    *parser = (shapec_parser_){.room = room};
    if (!yaml_parser_initialize(&parser->yaml))
        return false;
    parser->batch = shapec_system_heap_.resize(NULL, room * sizeof *parser->batch);
    if (!parser->batch) {
        yaml_parser_delete(&parser->yaml);
        return false;
    }
    yaml_parser_set_input_string(&parser->yaml, (const unsigned char *)text.data, text.size);
    return true;
}

/* Whether the event owns nothing but a scalar's text. Any other ends its batch, so a batch holds
 * no more than its part of the text, however long a prefix %TAG gives to tags. */
static bool is_bare(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return !event->data.scalar.anchor && !event->data.scalar.tag;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return !event->data.sequence_start.anchor && !event->data.sequence_start.tag;
    if (event->type == YAML_MAPPING_START_EVENT)
        return !event->data.mapping_start.anchor && !event->data.mapping_start.tag;
    return event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT;
}

static void release_batch(shapec_parser_ *parser)
{
    yaml_event_t *batch = parser->batch;
    const size_t count = parser->count;

    /* As a token's, a string is freed in a third of the time that yaml_event_delete takes. */
    for (size_t i = 0; i + 1 < count; i++) {
        if (batch[i].type == YAML_SCALAR_EVENT) {
            yaml_token_t owner;

            owner.type = YAML_SCALAR_TOKEN;
            owner.data.scalar.value = batch[i].data.scalar.value;
            yaml_token_delete(&owner);
        }
    }
    if (count)
        yaml_event_delete(&batch[count - 1]);
}

bool shapec_parser_refill_(shapec_parser_ *parser)
{
    size_t count = 0;

    release_batch(parser);
    while (!parser->has_failed && count < parser->room) {
        if (!yaml_parser_parse(&parser->yaml, &parser->batch[count]))
            parser->has_failed = true;
        else if (!is_bare(&parser->batch[count++]))
            break;
    }
    parser->count = count;
    parser->next = 0;
    return count > 0;
}

void shapec_parser_close_(shapec_parser_ *parser)
{
    if (parser->batch) {
        release_batch(parser);
        shapec_system_heap_.release(parser->batch);
        yaml_parser_delete(&parser->yaml);
    }
}
