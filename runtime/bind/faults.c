/* Says where the binder was when it met a fault, and words the faults that quote the input. */
#include "bind/binder.h"

enum {
    LONGEST_TYPO = 64
};

/* A list's or map's frame supplies the index or key that follows its owner's field. */
static void add_path(const shapec_binder *binder)
{
    size_t index = SIZE_MAX;
    const shapec_str *key = NULL;

    for (size_t at = binder->top_; at; at = shapec_frame_at_(binder, at)->parent) {
        const shapec_frame_ *frame = shapec_frame_at_(binder, at);

        if (frame->type) {
            const char *name = frame->field ? frame->field->name : NULL;

            if (key)
                shapec_at_entry_(binder->err_, name, key);
            else if (index != SIZE_MAX)
                shapec_at_item_(binder->err_, name, index);
            else
                shapec_at_field_(binder->err_, name);
            index = SIZE_MAX;
            key = NULL;
        } else if (frame->item && frame->field->is_map) {
            key = &shapec_node_at_(&binder->stack_, frame->item)->key;
        } else if (frame->item && frame->is_level) {
            index = frame->count - 1;
        }
    }
}

bool shapec_bind_stop_(shapec_binder *binder, shapec_status status)
{
    binder->status_ = status;
    SHAPEC_IF_MESSAGES_(binder->err_, add_path(binder));
    shapec_place_error_(binder->err_, binder->position_);
    return false;
}

bool shapec_bind_no_memory_(shapec_binder *binder, bool in_arena)
{
    if (in_arena && !binder->arena_)
        return SHAPEC_REFUSE(binder, SHAPEC_NO_MEMORY, "needs an arena, and was given none");
    if (in_arena && !binder->arena_->heap_)
        return SHAPEC_REFUSE(binder, SHAPEC_NO_MEMORY, "the arena of % bytes is full",
                             SHAPEC_U64("", binder->arena_->size_));
    if (!in_arena && !binder->stack_.heap)
        return SHAPEC_REFUSE(binder, SHAPEC_NO_MEMORY, "the binder's scratch memory is full");
    return SHAPEC_REFUSE(binder, SHAPEC_NO_MEMORY, "out of memory");
}

/* Each % of the wording stands for `before`, the input, and `after`, in turn. A number is left for
 * shapec_error_format to spell, so that a program which never calls that holds no float printer. */
static bool refuse_input(shapec_binder *binder, shapec_status status, const char *wording,
                         const char *before, const shapec_input_ *input, const char *after)
{
    static const char forms[][sizeof "binary data"] = {
        [SHAPEC_INPUT_NULL] = "null",
        [SHAPEC_INPUT_BASE64] = "binary data",
        [SHAPEC_INPUT_LIST] = "a list",
        [SHAPEC_INPUT_MAPPING] = "a mapping",
    };

#define REFUSE_WITH(...) \
    SHAPEC_REFUSE(binder, status, wording, SHAPEC_WORDS(before), __VA_ARGS__, SHAPEC_WORDS(after))
    switch (input->kind) {
    case SHAPEC_INPUT_TEXT:
        return REFUSE_WITH(SHAPEC_QUOTED(input->text));
    case SHAPEC_INPUT_FLOAT:
        return REFUSE_WITH(SHAPEC_F64("", input->number.f64));
    case SHAPEC_INPUT_BOOL:
        return REFUSE_WITH(SHAPEC_BOOL("", input->number.u64));
    case SHAPEC_INPUT_INTEGER:
        return input->negative ? REFUSE_WITH(SHAPEC_I64("", -1 - (int64_t)(input->number.u64 - 1)))
                               : REFUSE_WITH(SHAPEC_U64("", input->number.u64));
    default:
        return REFUSE_WITH(SHAPEC_WORDS(forms[input->kind]));
    }
#undef REFUSE_WITH
}

bool shapec_bind_wrong_form_(shapec_binder *binder, const char *expected,
                             const shapec_input_ *input, const char *hint)
{
    return refuse_input(binder, SHAPEC_WRONG_KIND, "must be %, is %%", expected, input, hint);
}

bool shapec_bind_too_large_(shapec_binder *binder, const shapec_type *type,
                            const shapec_input_ *input)
{
    return refuse_input(binder, SHAPEC_OVERFLOW, "%% does not fit %", "", input, type->name);
}

bool shapec_bind_too_many_(shapec_binder *binder, const shapec_length *length, size_t most)
{
    if (length->is_exact)
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID, "must have length %, has more",
                             SHAPEC_U64("", most));
    return SHAPEC_REFUSE(binder, SHAPEC_OUT_OF_RANGE, "must have length at most %, has more",
                         SHAPEC_U64("", most));
}

bool shapec_bind_bad_key_(shapec_binder *binder, const shapec_input_ *input)
{
    return refuse_input(binder, SHAPEC_WRONG_KIND, "% must be text, is %", "a key", input, "");
}

bool shapec_bind_repeated_(shapec_binder *binder, const shapec_type *type, size_t index,
                           shapec_str key)
{
    const char *former = NULL;

    /* The former name that was typed, or else the field's first. */
    for (const shapec_member *was = type ? type->former_names : NULL;
         SHAPEC_HAS_MESSAGES_ && was && was->name; was++)
        if ((size_t)was->value == index &&
            (!former || shapec_str_equal(key, (shapec_str){was->name, was->name_size})))
            former = was->name;
    if (former)
        key = shapec_name_at_(type, index);
    return SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                         former ? "the key % is repeated; % is a former name of it"
                                : "the key % is repeated",
                         SHAPEC_QUOTED(key), "q", former);
}

/* ---- Misspelt names -------------------------------------------------------------------------- */

static bool alike(char a, char b)
{
    return shapec_lower_(a) == shapec_lower_(b);
}

/* The edits that turn `typed` into `known`, letter case aside. A swap of neighbours is one. */
static size_t distance(shapec_str typed, shapec_str known)
{
    uint8_t rows[3][LONGEST_TYPO + 1] = {{0}};

    for (size_t j = 0; j <= typed.size; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= known.size; i++) {
        const uint8_t *older = rows[(i + 1) % 3];
        const uint8_t *old = rows[(i + 2) % 3];
        uint8_t *row = rows[i % 3];

        row[0] = (uint8_t)i;
        for (size_t j = 1; j <= typed.size; j++) {
            size_t edits = (size_t)old[j - 1] + !alike(known.data[i - 1], typed.data[j - 1]);

            edits = shapec_clamp_(shapec_clamp_(old[j], row[j - 1]) + 1, edits);
            if (i > 1 && j > 1 && alike(known.data[i - 1], typed.data[j - 2]) &&
                alike(known.data[i - 2], typed.data[j - 1]))
                edits = shapec_clamp_(older[j - 2] + 1U, edits);
            row[j] = (uint8_t)edits;
        }
    }
    return rows[known.size % 3][typed.size];
}

static const char *nearest_name(const shapec_type *type, shapec_str typed)
{
    size_t to_beat = (typed.size < 3 ? 1 : typed.size / 3) + 1;
    const char *nearest = NULL;

    if (typed.size == 0 || typed.size > LONGEST_TYPO)
        return NULL;
    for (size_t i = 0; i < type->count; i++) {
        const shapec_str known = shapec_name_at_(type, i);

        if (known.size < typed.size + to_beat && typed.size < known.size + to_beat) {
            const size_t edits = distance(typed, known);

            if (edits < to_beat) {
                to_beat = edits;
                nearest = known.data;
            }
        }
    }
    return nearest;
}

/* In {x: 1,5} the comma makes a key of the 5. */
static bool is_all_digits(shapec_str text)
{
    size_t i = 0;

    while (i < text.size && shapec_is_digit_(text.data[i]))
        i++;
    return i > 0 && i == text.size;
}

/* A u mostly sounds as in "a unit". */
static const char *article(const char *noun)
{
    const char initial = shapec_lower_(noun[0]);

    return initial == 'a' || initial == 'e' || initial == 'i' || initial == 'o' ? "an" : "a";
}

/* The first list whose length is kept in the count field `name`, or NULL. */
static const char *list_counted_by(const shapec_type *type, shapec_str name)
{
    for (size_t i = 0; type->form == SHAPEC_FORM_STRUCT && i < type->count; i++) {
        const shapec_field *counter = shapec_limits_of_(&type->fields[i])->counter;

        if (counter && shapec_str_equal(name, (shapec_str){counter->name, counter->name_size}))
            return type->fields[i].name;
    }
    return NULL;
}

bool shapec_bind_unknown_name_(shapec_binder *binder, const shapec_type *type, shapec_str name)
{
    const char *nearest = SHAPEC_HAS_MESSAGES_ && binder->err_ ? nearest_name(type, name) : NULL;
    const char *list = SHAPEC_HAS_MESSAGES_ ? list_counted_by(type, name) : NULL;

    if (list)
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                             "% has no field %; it is worked out from the length of %",
                             SHAPEC_WORDS(type->name), SHAPEC_QUOTED(name), SHAPEC_WORDS(list));
    if (type->members)
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                             nearest ? "% is not % %; did you mean %?" : "% is not % %",
                             SHAPEC_QUOTED(name), SHAPEC_WORDS(article(type->name)),
                             SHAPEC_WORDS(type->name), "q", nearest);
    return SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                         nearest ? "% has no % %; did you mean %?"
                         : is_all_digits(name)
                             ? "% has no % %; if it is part of a number, write a decimal point"
                             : "% has no % %",
                         SHAPEC_WORDS(type->name),
                         SHAPEC_WORDS(type->form == SHAPEC_FORM_UNION ? "variant" : "field"),
                         SHAPEC_QUOTED(name), "q", nearest);
}
