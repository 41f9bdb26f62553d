/* Faults in the characters of a YAML text, and libyaml's own. */
#include "bind/walker.h"
#include "yaml/events.h"

enum {
    MOST_DIRECTIVES = 100
};

/* The offset of the first `lead` byte that starts a break, or `size`. */
static size_t find_utf8_break(const uint8_t *bytes, size_t size, uint8_t lead)
{
    const uint8_t *end = bytes + size;

    for (const uint8_t *at = bytes; (at = memchr(at, lead, (size_t)(end - at))) != NULL; at++)
        if (lead == 0xc2 ? end - at > 1 && at[1] == 0x85
                         : end - at > 2 && at[1] == 0x80 && (at[2] | 1) == 0xa9)
            return (size_t)(at - bytes);
    return size;
}

/* The first raw break, or 0, with `text->at` left at it. */
static unsigned find_break(shapec_walker_ *text)
{
    if (!text->is_utf16) {
        const size_t next_line = find_utf8_break(text->bytes, text->size, 0xc2);

        text->at = find_utf8_break(text->bytes, next_line, 0xe2);
        if (text->at < next_line)
            return 0x2000U | (text->bytes[text->at + 2] & 0x3fU);
        return next_line < text->size ? 0x85 : 0;
    }
    while (text->at < text->size) {
        const unsigned unit = shapec_walker_take_(text);

        if (unit == 0x85 || (unit | 1) == 0x2029) {
            text->at -= 2;
            return unit;
        }
    }
    return 0;
}

shapec_status shapec_yaml_check_breaks_(shapec_str text, shapec_error *err)
{
    shapec_walker_ walk = shapec_walker_of_(text);
    const unsigned found = find_break(&walk);
    const char *code = found == 0x85 ? "0085" : found == 0x2028 ? "2028" : "2029";

    if (!found)
        return SHAPEC_OK;
    (void)SHAPEC_WORDED(err, SHAPEC_SYNTAX,
                        "a raw U+% is read as a line break; write \\u% in double quotes",
                        SHAPEC_WORDS(code), SHAPEC_WORDS(code));
    shapec_locate_(err, text, walk.at);
    return SHAPEC_SYNTAX;
}

/* Whether the unit at `offset` starts a line with %TAG. */
static bool is_directive(shapec_walker_ text, size_t offset)
{
    if (offset > text.at) {
        text.at = offset - (text.is_utf16 ? 2 : 1);

        const unsigned previous = shapec_walker_take_(&text);

        if (previous != '\n' && previous != '\r')
            return false;
    }
    for (const char *letter = "%TAG"; *letter; letter++)
        if (text.at == text.size || shapec_walker_take_(&text) != (unsigned char)*letter)
            return false;
    return true;
}

shapec_status shapec_yaml_check_directives_(bool *defines_tags, shapec_str text, shapec_error *err)
{
    const shapec_walker_ start = shapec_walker_of_(text);
    const uint8_t *end = start.bytes + start.size;
    unsigned count = 0;

    for (const uint8_t *at = start.bytes; (at = memchr(at, '%', (size_t)(end - at))) != NULL;
         at++) {
        const size_t offset = (size_t)(at - start.bytes) & ~(size_t)start.is_utf16;

        if (is_directive(start, offset) && ++count > MOST_DIRECTIVES) {
            (void)SHAPEC_WORDED(err, SHAPEC_INVALID, "more than % lines are %TAG directives",
                                SHAPEC_U64("", MOST_DIRECTIVES));
            shapec_locate_(err, text, offset);
            return SHAPEC_INVALID;
        }
    }
    *defines_tags = count > 0;
    return SHAPEC_OK;
}

/* From 0.2.6, libyaml's scanner, which runs ahead of the events, has its own limit on nesting. It
 * stops at a bracket, with far more than ours open on that line. */
static bool is_past_nesting_limit(shapec_str whole, const yaml_mark_t *mark)
{
    shapec_walker_ text = shapec_walker_of_(whole);
    ptrdiff_t open = 0;
    unsigned unit = 0;

    while (text.at < text.size && text.line <= mark->line)
        shapec_walker_step_(&text);
    while (text.at < text.size && text.line == mark->line + 1 && text.column <= mark->column + 1) {
        unit = shapec_walker_step_(&text);
        open += (unit == '[' || unit == '{') - (unit == ']' || unit == '}');
    }
    return (unit == '[' || unit == '{') && open > SHAPEC_MAX_DEPTH;
}

/* libyaml has no function that tells of an error: its own examples read these members. */
shapec_status shapec_yaml_explain_(const yaml_parser_t *parser, shapec_str text, shapec_error *err)
{
    shapec_status status;

    /* Where it runs out of memory, libyaml does not always say so. */
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return SHAPEC_WORDED(err, SHAPEC_NO_MEMORY, "out of memory");
    if (parser->error == YAML_SCANNER_ERROR && is_past_nesting_limit(text, &parser->problem_mark))
        status = SHAPEC_FAIL_DEPTH(err);
    else
        status = SHAPEC_WORDED(err, SHAPEC_SYNTAX, "%%%", SHAPEC_WORDS(parser->problem),
                               SHAPEC_WORDS(parser->context ? " " : ""),
                               SHAPEC_WORDS(parser->context ? parser->context : ""));
    if (parser->error == YAML_READER_ERROR)
        shapec_locate_(err, text, parser->problem_offset);
    else
        shapec_place_error_(err, shapec_position_of_(&parser->problem_mark));
    return status;
}
