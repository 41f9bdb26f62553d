/* libyaml's events, one by one, by its public API. */
#ifndef SHAPEC_YAML_PARSER_H
#define SHAPEC_YAML_PARSER_H

#include "core/private.h"

#include <yaml.h>

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
SHAPEC_STATIC_ASSERT(sizeof(yaml_event_type_t) == sizeof(int), shapec_yaml_needs_no_short_enums,
                     "compile shapec_yaml.c with -fno-short-enums, as libyaml was");
#endif

typedef struct shapec_parser_ {
    yaml_parser_t yaml;
    yaml_event_t *batch; /* NULL unless the parser is open */
    const yaml_event_t *next, *end;
    size_t room; /* 0 once libyaml has failed, which shows when the batch runs out */
} shapec_parser_;

/* False if there is no memory. */
bool shapec_parser_open_(shapec_parser_ *parser, shapec_str text, bool defines_tags);
bool shapec_parser_refill_(shapec_parser_ *parser);
void shapec_parser_close_(shapec_parser_ *parser);

/* The event lasts until the next. NULL on a fault, which `parser->yaml` describes. */
static inline const yaml_event_t *shapec_parser_next_(shapec_parser_ *parser)
{
    if (SHAPEC_UNLIKELY(parser->next == parser->end) && !shapec_parser_refill_(parser))
        return NULL;
    return parser->next++;
}

#endif
