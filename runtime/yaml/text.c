/* Faults in the characters of a YAML text, and libyaml's own. */
#include "yaml/events.h"

enum {
    MOST_DIRECTIVES = 100
};

/* Reads UTF-8 or UTF-16, as libyaml chooses by the byte-order mark. */
typedef struct walker {
    const uint8_t *bytes;
    size_t size, at;
    bool is_utf16, is_big_endian;
} walker;

static walker start_of(shapec_str text)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    const unsigned mark = text.size >= 2 ? (unsigned)bytes[0] << 8 | bytes[1] : 0;

    if (mark == 0xfeff || mark == 0xfffe)
        return (walker){bytes, text.size - text.size % 2, 2, true, mark == 0xfeff};
    return (walker){bytes, text.size, mark == 0xefbb && text.size > 2 && bytes[2] == 0xbf ? 3 : 0,
                    false, false};
}

static unsigned take_unit(walker *text)
{
    const unsigned first = text->bytes[text->at++];

    if (!text->is_utf16)
        return first;
    return text->is_big_endian ? first << 8 | text->bytes[text->at++]
                               : first | (unsigned)text->bytes[text->at++] << 8;
}

/* Where a walk has got to. */
typedef struct place {
    uint32_t line, column;
    unsigned previous; /* the unit before */
} place;

static void step(place *at, walker *text)
{
    const unsigned unit = take_unit(text);

    if (unit == '\r' || unit == '\n') {
        at->line += unit == '\r' || at->previous != '\r';
        at->column = 1;
    } else {
        at->column += text->is_utf16 ? (unit & 0xfc00) != 0xdc00 : (unit & 0xc0) != 0x80;
    }
    at->previous = unit;
}

static void locate(shapec_error *err, shapec_str whole, size_t offset)
{
    walker text = start_of(whole);
    place at = {1, 1, 0};

    while (text.at < offset && text.at < text.size)
        step(&at, &text);
    shapec_place_error_(err, shapec_position_(at.line, at.column));
}

bool shapec_yaml_has_odd_space_(shapec_str whole, uint32_t line)
{
    walker text = start_of(whole);
    place at = {1, 1, 0};
    bool in_indent = true;
    bool wants_space = true;

    while (text.at < text.size && at.line - 1 <= line) {
        step(&at, &text);

        const unsigned unit = at.previous;

        if (unit == 0xa0 && wants_space && at.line + 1 >= line)
            return true;
        if (unit != 0xc2 || text.is_utf16) { /* else it is only the start of a character */
            in_indent = at.column == 1 || (in_indent && (unit == ' ' || unit == '-'));
            wants_space = in_indent || unit == ':';
        }
    }
    return false;
}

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
static unsigned find_break(walker *text)
{
    if (!text->is_utf16) {
        const size_t next_line = find_utf8_break(text->bytes, text->size, 0xc2);

        text->at = find_utf8_break(text->bytes, next_line, 0xe2);
        if (text->at < next_line)
            return 0x2000U | (text->bytes[text->at + 2] & 0x3fU);
        return next_line < text->size ? 0x85 : 0;
    }
    while (text->at < text->size) {
        const unsigned unit = take_unit(text);

        if (unit == 0x85 || (unit | 1) == 0x2029) {
            text->at -= 2;
            return unit;
        }
    }
    return 0;
}

shapec_status shapec_yaml_check_breaks_(shapec_str text, shapec_error *err)
{
    walker walk = start_of(text);
    const unsigned found = find_break(&walk);
    const char *code = found == 0x85 ? "0085" : found == 0x2028 ? "2028" : "2029";

    if (!found)
        return SHAPEC_OK;
    (void)SHAPEC_WORDED(err, SHAPEC_SYNTAX,
                        "a raw U+% is read as a line break; write \\u% in double quotes",
                        SHAPEC_WORDS(code), SHAPEC_WORDS(code));
    locate(err, text, walk.at);
    return SHAPEC_SYNTAX;
}

/* Whether the unit at `offset` starts a line with %TAG. */
static bool is_directive(walker text, size_t offset)
{
    if (offset > text.at) {
        text.at = offset - (text.is_utf16 ? 2 : 1);

        const unsigned previous = take_unit(&text);

        if (previous != '\n' && previous != '\r')
            return false;
    }
    for (const char *letter = "%TAG"; *letter; letter++)
        if (text.at == text.size || take_unit(&text) != (unsigned char)*letter)
            return false;
    return true;
}

shapec_status shapec_yaml_check_directives_(bool *defines_tags, shapec_str text, shapec_error *err)
{
    const walker start = start_of(text);
    const uint8_t *end = start.bytes + start.size;
    unsigned count = 0;

    for (const uint8_t *at = start.bytes; (at = memchr(at, '%', (size_t)(end - at))) != NULL;
         at++) {
        const size_t offset = (size_t)(at - start.bytes) & ~(size_t)start.is_utf16;

        if (is_directive(start, offset) && ++count > MOST_DIRECTIVES) {
            (void)SHAPEC_WORDED(err, SHAPEC_INVALID, "more than % lines are %TAG directives",
                                SHAPEC_U64("", MOST_DIRECTIVES));
            locate(err, text, offset);
            return SHAPEC_INVALID;
        }
    }
    *defines_tags = count > 0;
    return SHAPEC_OK;
}

/* For the two problems whose words do not name their usual cause. */
static const char *hint_for(const yaml_parser_t *parser)
{
    if (strstr(parser->problem, "cannot start any token") && *parser->buffer.pointer == '\t')
        return "; indent with spaces, not tabs";
    if (strstr(parser->problem, "Unicode character escape"))
        return "; for a surrogate pair, write the character itself or \\UXXXXXXXX";
    return "";
}

shapec_status shapec_yaml_explain_(const yaml_parser_t *parser, shapec_str text, shapec_error *err)
{
    shapec_status status;

    /* Where it runs out of memory, libyaml does not always say so. */
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return SHAPEC_WORDED(err, SHAPEC_NO_MEMORY, "out of memory");

    /* From 0.2.6, its scanner, which runs ahead of the events, has a limit of its own. */
    if (strstr(parser->problem, "nesting depth"))
        status = SHAPEC_FAIL_DEPTH(err);
    else
        status = SHAPEC_WORDED(err, SHAPEC_SYNTAX, "%%%%", SHAPEC_WORDS(parser->problem),
                               SHAPEC_WORDS(parser->context ? " " : ""),
                               SHAPEC_WORDS(parser->context ? parser->context : ""),
                               SHAPEC_WORDS(hint_for(parser)));
    if (parser->error == YAML_READER_ERROR)
        locate(err, text, parser->problem_offset);
    else
        shapec_place_error_(err, shapec_position_of_(&parser->problem_mark));
    return status;
}
