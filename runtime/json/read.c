/* T_from_json: hands a text's tokens to the binder, in one pass and with no tree.
 *
 * After a fault of the value the rest is still read, since a fault of the text wins. Until the end,
 * the binder's position is an offset in the text.
 */
#include "bind/walker.h"
#include "json/quick.h"

typedef struct json_reader {
    shapec_json_ json;
    const char *start;
    unsigned depth;
    shapec_stack_ decoded; /* on the heap: the latest string that had an escape */
    shapec_binder binder;
} json_reader;

static inline void stand_at(json_reader *from, const char *at)
{
    from->binder.position_ = (uint64_t)(at - from->start);
}

/* ---- Scalars. Each function reads without binding, unless `binds` ---------------------------- */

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

SHAPEC_NOINLINE static const char *read_json_scalar(json_reader *from, const char *at, bool binds)
{
    const bool is_string = shapec_json_peek_(at, from->json.end) == '"';
    shapec_input_ input = {.kind = SHAPEC_INPUT_TEXT, .is_utf8 = true};
    bool has_escape = false;
    const char *after = is_string ? shapec_json_string_(&from->json, at, &has_escape)
                                  : shapec_json_bare_(&from->json, at, &input);

    if (!after || !binds)
        return after;
    stand_at(from, at);
    input.text = (shapec_str){at + is_string, (size_t)(after - at) - (is_string ? 2 : 0)};
    if (has_escape)
        (void)bind_escaped(from, input.text, &input);
    else
        (void)shapec_bind_value_(&from->binder, &input);
    return after;
}

/* Clears `binds` unless the key's value is to be bound. */
SHAPEC_NOINLINE static const char *read_json_key(json_reader *from, const char *quote, bool *binds)
{
    if (shapec_json_peek_(quote, from->json.end) != '"')
        return shapec_json_expected_(&from->json, quote, "a key in double quotes", "");

    bool has_escape = false;
    const char *after = shapec_json_string_(&from->json, quote, &has_escape);

    if (after && *binds) {
        const shapec_str key = {quote + 1, (size_t)(after - quote) - 2};

        stand_at(from, quote);
        *binds = SHAPEC_KEY_TAKEN ==
                 (has_escape ? bind_escaped(from, key, NULL)
                             : (int)shapec_bind_key_(&from->binder, key, SHAPEC_OWN_KEY));
    }
    return after;
}

/* ---- Arrays and objects ---------------------------------------------------------------------- */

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

static const char *read_json_array(json_reader *from, const char *at, bool binds);
static const char *read_json_object(json_reader *from, const char *at, bool binds);

/* `first` is the character at `at`. */
SHAPEC_HOT_INLINE const char *read_json_value(json_reader *from, char first, const char *at,
                                              bool binds)
{
    if (first == '[')
        return read_json_array(from, at, binds);
    return first == '{' ? read_json_object(from, at, binds) : read_json_scalar(from, at, binds);
}

/* An element, or a pair from its key on. Clears `binds` on a fault of the value. */
SHAPEC_HOT_INLINE const char *read_json_part(json_reader *from, bool is_pair, char first,
                                             const char *at, const char *end, bool *binds)
{
    shapec_binder *binder = &from->binder;
    bool is_taken = *binds;

    if (is_pair) {
        const char *quote =
            SHAPEC_SHORT_CUTS && first == '"' ? shapec_json_plain_end_(at + 1, end) : end;

        if (quote < end && *quote == '"' && is_taken &&
            shapec_quick_key_(binder, (shapec_str){at + 1, (size_t)(quote - at) - 1},
                              SHAPEC_OWN_KEY)) {
            at = quote + 1;
        } else {
            bool is_wanted = is_taken;

            at = read_json_key(from, at, &is_wanted);
            is_taken = is_wanted;
            if (!at)
                return NULL;
        }
        if (shapec_json_peek_(at, end) != ':' && shapec_json_next_(&at, end) != ':')
            return shapec_json_expected_(&from->json, at, "\":\"", "");
        at++;
        first = shapec_json_next_(&at, end);
    }

    const char *after =
        SHAPEC_SHORT_CUTS && is_taken ? shapec_json_quick_(binder, first, at, end) : NULL;

    if (!after) {
        after = read_json_value(from, first, at, is_taken);
        *binds = *binds && !binder->status_;
    }
    return after;
}

SHAPEC_HOT_INLINE const char *read_json_collection(json_reader *from, bool is_object,
                                                   const char *at, bool binds)
{
    static const shapec_input_ openings[] = {{.kind = SHAPEC_INPUT_LIST},
                                             {.kind = SHAPEC_INPUT_MAPPING}};
    const char *const end = from->json.end;
    const char closer = is_object ? '}' : ']';

    if (from->depth >= SHAPEC_MAX_DEPTH && !past_the_limit(from, at, binds))
        return NULL;
    if (binds) {
        stand_at(from, at);
        binds = shapec_bind_value_(&from->binder, &openings[is_object]);
    }
    from->depth++;
    at++;
    for (char next = shapec_json_next_(&at, end); next != closer;) {
        at = read_json_part(from, is_object, next, at, end, &binds);
        if (!at)
            return NULL;
        if (shapec_json_peek_(at, end) != ',') {
            next = shapec_json_next_(&at, end);
            if (next == closer)
                break;
            if (next != ',')
                return shapec_json_expected_(&from->json, at,
                                             is_object ? "\",\" or \"}\"" : "\",\" or \"]\"", "");
        }

        const char *comma = at++;

        next = shapec_json_next_(&at, end);
        if (next == closer)
            return SHAPEC_JSON_REFUSE(&from->json, comma, "JSON allows no trailing comma");
    }
    from->depth--;
    if (binds)
        (void)shapec_bind_close_(&from->binder);
    return at + 1;
}

static const char *read_json_array(json_reader *from, const char *at, bool binds)
{
    return read_json_collection(from, false, at, binds);
}

static const char *read_json_object(json_reader *from, const char *at, bool binds)
{
    return read_json_collection(from, true, at, binds);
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

    const char first = shapec_json_next_(&at, end);

    at = read_json_value(from, first, at, !from->binder.status_);
    if (at && (shapec_json_next_(&at, end) || at != end))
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
