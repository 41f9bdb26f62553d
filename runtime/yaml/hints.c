/* Finds the slips whose faults, in libyaml's words or the binder's, would not name their cause. */
#include "bind/walker.h"
#include "yaml/events.h"

static bool comes_next(shapec_walker_ text, const char *word)
{
    while (*word && shapec_walker_take_(&text) == (unsigned char)*word)
        word++;
    return !*word;
}

/* For a fault that is placed at the digits of an escape. */
static bool is_at_surrogate(shapec_walker_ text)
{
    const bool starts = text.previous == 'u' && (shapec_walker_take_(&text) | 0x20) == 'd';
    const unsigned digit = shapec_walker_take_(&text);

    return starts && digit < 0x80 && shapec_hex_digit_((char)digit) >= 8;
}

static const char *hint_at_fault(shapec_str whole, const shapec_error *err)
{
    const bool is_syntax = err->status == SHAPEC_SYNTAX;
    shapec_walker_ text = shapec_walker_of_(whole);

    while (text.at < text.size &&
           (text.line < err->line || (text.line == err->line && text.column < err->column) ||
            (text.previous == '\r' && comes_next(text, "\n")) ||
            (!text.is_utf16 && (text.bytes[text.at] & 0xc0) == 0x80)))
        shapec_walker_step_(&text);

    const bool is_not_finite =
        err->status == SHAPEC_WRONG_KIND &&
        (comes_next(text, "NaN") || comes_next(text, "Infinity") || comes_next(text, "-Infinity"));

    if ((is_syntax || is_not_finite) && shapec_is_json_(whole))
        return "; this is JSON, which T_from_json reads";
    if (is_syntax && comes_next(text, "\t"))
        return "; indent with spaces, not tabs";
    if (is_syntax && is_at_surrogate(text))
        return "; for a surrogate pair, write the character itself or \\UXXXXXXXX";
    return NULL;
}

/* YAML takes a no-break space or a comment of C's for text, so the fault may come a line later. */
static const char *hint_near_fault(shapec_str whole, const shapec_error *err)
{
    const uint32_t line = err->line;
    shapec_walker_ text = shapec_walker_of_(whole);
    bool in_indent = true;
    bool wants_space = true;
    bool in_refused_text = false; /* unquoted, from the fault on */
    uint32_t comment = 0; /* the line of one, until another line that has text lies between */

    while (text.at < text.size && text.line - 1 <= line) {
        const bool is_near = text.line + 1 >= line;

        if (is_near && text.column == 1 && comes_next(text, "```"))
            return "; a Markdown fence is no part of YAML";
        if (text.line == line && text.column == (err->status == SHAPEC_SYNTAX ? 1 : err->column))
            in_refused_text = true;
        if ((in_indent || (in_refused_text && (text.previous == ' ' || text.previous == '\t'))) &&
            (comes_next(text, "//") || comes_next(text, "/*")))
            comment = text.line;

        const unsigned unit = shapec_walker_step_(&text);

        if (text.line != line || (err->status != SHAPEC_SYNTAX &&
                                  (unit == '"' || unit == '\'' || unit == '#' || unit == ',')))
            in_refused_text = false;
        if (unit == 0xa0 && wants_space && is_near)
            return "; a no-break space (U+00A0) near here is not a space to YAML";
        if (unit > ' ' && text.line != comment && text.line < line)
            comment = 0;
        if (unit != 0xc2 || text.is_utf16) { /* else it is only the start of a character */
            in_indent = text.column == 1 || (in_indent && (unit == ' ' || unit == '-'));
            wants_space = in_indent || unit == ':';
        }
    }
    return comment ? "; a comment starts with # in YAML" : NULL;
}

const char *shapec_yaml_hint_(shapec_str text, const shapec_error *err)
{
    const char *hint = hint_at_fault(text, err);

    return hint ? hint : hint_near_fault(text, err);
}
