/* Runs libyaml's parser a batch of events at a time.
 *
 * A load is nearly all libyaml's time. Parsing, binding and freeing each in a loop of its own takes
 * a tenth less than doing the three in turn for every event.
 */
#include "yaml/parser.h"

enum {
    LEAST_BATCH = 16,
    MOST_BATCH = 1024,
    BYTES_PER_EVENT = 4 /* roughly, so that a short text takes little memory */
};

bool shapec_parser_open_(shapec_parser_ *parser, shapec_str text, bool defines_tags)
{
    /* Each tag gets a copy of its %TAG prefix, so many at once could far outgrow the text. */
    const size_t room =
        defines_tags ? 1 : shapec_clamp_(LEAST_BATCH + text.size / BYTES_PER_EVENT, MOST_BATCH);

    *parser = (shapec_parser_){.room = room};
    if (!yaml_parser_initialize(&parser->yaml))
        return false;
    parser->batch = shapec_system_heap_.resize(NULL, room * sizeof *parser->batch);
    if (!parser->batch) {
        yaml_parser_delete(&parser->yaml);
        return false;
    }
    parser->next = parser->end = parser->batch;
    yaml_parser_set_input_string(&parser->yaml, (const unsigned char *)text.data, text.size);
    return true;
}

static void release_batch(const shapec_parser_ *parser)
{
    for (yaml_event_t *event = parser->batch; event < parser->end; event++)
        yaml_event_delete(event);
}

bool shapec_parser_refill_(shapec_parser_ *parser)
{
    yaml_event_t *const batch = parser->batch;
    const size_t room = parser->room;
    size_t count = 0;

    release_batch(parser);
    /* To look at the latest event would stall on the stores that made it, so the end is noticed
     * one late. Past it, libyaml gives empty events. */
    for (; count < room && (count < 2 || batch[count - 2].type != YAML_STREAM_END_EVENT); count++) {
        if (!yaml_parser_parse(&parser->yaml, &batch[count])) {
            parser->room = 0;
            break;
        }
    }
    parser->next = batch;
    parser->end = batch + count;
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
