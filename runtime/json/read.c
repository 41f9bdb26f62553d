/* T_from_json: hands a text's tokens to the binder, in one pass and with no tree.
 *
 * After a fault of the value the rest is still read, since a fault of the text wins. Until the end,
 * the binder's position is an offset in the text.
 */
#include "bind/walker.h"
#include "json/tokens.h"

typedef struct json_reader {
    shapec_json_ json;
    const char *start;
    unsigned depth;
    shapec_stack_ decoded; /* on the heap: the latest string that had an escape */
    shapec_binder binder;
} json_reader;

static const char *read_json_list(json_reader *from, const char *at, bool binds);
static const char *read_json_object(json_reader *from, const char *at, bool binds);

static inline void stand_at(json_reader *from, const char *at)
{
    from->binder.position_ = (uint64_t)(at - from->start);
}

/* ---- Strings with escapes -------------------------------------------------------------------- */

/* Gives the binder a key or, if `input` is not NULL, a value. The decoded text borrows the end of
 * the binder's stack, unless that could move. */
SHAPEC_NOINLINE static int bind_escaped(json_reader *from, shapec_str text, shapec_input_ *input)
{
    shapec_binder *binder = &from->binder;
    shapec_stack_ *stack = &binder->stack_;
    const size_t borrowed = stack->heap ? 0 : text.size;

    from->decoded.used = 0;
    if (borrowed ? borrowed > stack->size - stack->used
                 : !shapec_stack_push_(&from->decoded, text.size))
        return shapec_bind_no_memory_(binder, false);
    stack->size -= borrowed;

    char *room = (char *)(borrowed ? stack->base + stack->size : from->decoded.base);

    text = (shapec_str){room, shapec_json_unescape_(room, text)};
    if (input)
        input->text = text;

    const int result = input ? (int)shapec_bind_value_(binder, input)
                             : (int)shapec_bind_key_(binder, text, SHAPEC_OWN_KEY);

    stack->size += borrowed;
    return result;
}

/* ---- Values. Each function reads without binding, unless `binds` ----------------------------- */

/* Bytes are no level, so the list that they may be written as can lie one past the limit. */
SHAPEC_COLD static const char *past_the_limit(json_reader *from, const char *at, bool binds)
{
    if (from->depth > SHAPEC_MAX_DEPTH || *at != '[' ||
        !shapec_is_digit_(shapec_json_peek_(at + 1, from->json.end)))
        return shapec_json_stop_(&from->json, at, SHAPEC_FAIL_DEPTH(from->json.err));
    if (!binds && !from->binder.status_) {
        stand_at(from, at);
        (void)shapec_bind_stop_(&from->binder, SHAPEC_FAIL_DEPTH(from->json.err));
    }
    return at;
}

static const char *read_json_collection(json_reader *from, const char *at, bool binds)
{
    const bool is_list = *at == '[';
    const shapec_input_ input = {.kind = is_list ? SHAPEC_INPUT_LIST : SHAPEC_INPUT_MAPPING};

    if (from->depth >= SHAPEC_MAX_DEPTH && !past_the_limit(from, at, binds))
        return NULL;
    binds = binds && shapec_bind_value_(&from->binder, &input);
    from->depth++;
    at = shapec_json_space_(at + 1, from->json.end);
    if (shapec_json_peek_(at, from->json.end) != (is_list ? ']' : '}'))
        at = is_list ? read_json_list(from, at, binds) : read_json_object(from, at, binds);
    if (!at)
        return NULL;
    from->depth--;
    if (binds && !from->binder.status_)
        (void)shapec_bind_close_(&from->binder);
    return at + 1;
}

SHAPEC_HOT_INLINE const char *read_json_value(json_reader *from, const char *at, bool binds)
{
    const char first = shapec_json_peek_(at, from->json.end);
    shapec_input_ input = {.kind = SHAPEC_INPUT_TEXT, .is_utf8 = true};
    const char *after;

    binds = binds && !from->binder.status_;
    if (binds)
        stand_at(from, at);
    if (first == '[' || first == '{')
        return read_json_collection(from, at, binds);
    from->json.has_escape = false;
    after = first == '"' ? shapec_json_string_(&from->json, at)
                         : shapec_json_bare_(&from->json, at, &input);
    if (!after || !binds)
        return after;
    input.text = first == '"' ? (shapec_str){at + 1, (size_t)(after - at) - 2}
                              : (shapec_str){at, (size_t)(after - at)};
    if (from->json.has_escape)
        (void)bind_escaped(from, input.text, &input);
    else
        (void)shapec_bind_value_(&from->binder, &input);
    return after;
}

/* From the end of an element or pair to the next one, or to the bracket that closes them. */
SHAPEC_HOT_INLINE const char *read_json_comma(shapec_json_ *json, const char *at, char closer)
{
    const char *comma = shapec_json_space_(at, json->end);
    const char found = shapec_json_peek_(comma, json->end);

    if (found == closer)
        return comma;
    if (found != ',')
        return shapec_json_expected_(json, comma,
                                     closer == ']' ? "\",\" or \"]\"" : "\",\" or \"}\"", "");
    at = shapec_json_space_(comma + 1, json->end);
    if (shapec_json_peek_(at, json->end) == closer)
        return SHAPEC_JSON_REFUSE(json, comma, "JSON allows no trailing comma");
    return at;
}

/* This and the next start at the first part, and stop at the closing bracket. */
static const char *read_json_list(json_reader *from, const char *at, bool binds)
{
    do {
        at = read_json_value(from, at, binds);
        at = at ? read_json_comma(&from->json, at, ']') : NULL;
    } while (at && shapec_json_peek_(at, from->json.end) != ']');
    return at;
}

static const char *read_json_object(json_reader *from, const char *at, bool binds)
{
    shapec_json_ *json = &from->json;

    do {
        const char *quote = at;
        bool is_taken = false;

        if (shapec_json_peek_(at, json->end) != '"')
            return shapec_json_expected_(json, at, "a key in double quotes", "");
        json->has_escape = false;
        at = shapec_json_string_(json, quote);
        if (!at)
            return NULL;
        if (binds && !from->binder.status_) {
            const shapec_str key = {quote + 1, (size_t)(at - quote) - 2};

            stand_at(from, quote);
            is_taken =
                (json->has_escape ? bind_escaped(from, key, NULL)
                                  : (int)shapec_bind_key_(&from->binder, key, SHAPEC_OWN_KEY)) ==
                SHAPEC_KEY_TAKEN;
        }
        at = shapec_json_space_(at, json->end);
        if (shapec_json_peek_(at, json->end) != ':')
            return shapec_json_expected_(json, at, "\":\"", "");
        at = read_json_value(from, shapec_json_space_(at + 1, json->end), is_taken);
        at = at ? read_json_comma(json, at, '}') : NULL;
    } while (at && shapec_json_peek_(at, json->end) != '}');
    return at;
}

/* ---- The whole text -------------------------------------------------------------------------- */

static void read_json_text(json_reader *from, shapec_str text, shapec_error *err)
{
    const shapec_walker_ opening = shapec_walker_of_(text);
    const char *end = text.data + text.size;
    const char *at = text.data + (opening.is_utf16 ? 0 : opening.at);

    from->json = (shapec_json_){.end = end, .err = err};
    from->start = text.data;
    from->depth = 0;
    at = read_json_value(from, shapec_json_space_(at, end), true);
    at = at ? shapec_json_space_(at, end) : end;
    if (at != end)
        (void)shapec_json_expected_(&from->json, at, "the end of the text",
                                    "; a file holds one value");
}

/* For a reader whose binder is started. */
static shapec_status load_json(json_reader *from, void *out, const char *data, size_t size)
{
    const shapec_str text = {size ? data : "", size};
    shapec_binder *binder = &from->binder;

    from->decoded = (shapec_stack_){.heap = binder->stack_.heap};
    read_json_text(from, text, binder->err_);
    if (from->json.status) {
        binder->status_ = from->json.status;
        stand_at(from, from->json.fault);
    }
    if (binder->status_)
        shapec_locate_(binder->err_, text, (size_t)binder->position_);
    shapec_stack_free_(&from->decoded);
    return shapec_bind_finish_(binder, out);
}

shapec_status shapec_from_json(const shapec_type *type, void *out, const char *text, size_t size,
                               shapec_arena *arena, shapec_error *err)
{
    json_reader from;

    shapec_bind_start_(&from.binder, type, arena, err, SHAPEC_ANY_HEAP_, NULL, 0);
    return load_json(&from, out, text, size);
}

shapec_status shapec_from_json_fixed(const shapec_type *type, void *out, const char *text,
                                     size_t size, shapec_arena *arena, shapec_error *err,
                                     void *scratch, size_t scratch_size)
{
    json_reader from;

    shapec_bind_start_(&from.binder, type, arena, err, NULL, scratch, scratch_size);
    return load_json(&from, out, text, size);
}

bool shapec_is_json_(shapec_str text)
{
    json_reader from;

    from.binder.status_ = SHAPEC_INVALID; /* so that nothing is bound */
    read_json_text(&from, text, NULL);
    return !from.json.status;
}
