/* Reads a scalar as the type that is expected of it. */
#include "bind/binder.h"
#include "number/number.h"

/* ---- Numbers --------------------------------------------------------------------------------- */

SHAPEC_COLD static bool bad_number(shapec_binder *binder, const shapec_type *type,
                                   const shapec_input_ *input, shapec_reading_ reading)
{
    const char *expected = type->form == SHAPEC_FORM_FLOAT ? "a number"
                           : type->form == SHAPEC_FORM_DIM ? "an integer or unknown"
                                                           : "an integer";
    const char *hint = "";

    if (reading == SHAPEC_READ_TOO_LARGE)
        return shapec_bind_too_large_(binder, type, input);
    if (reading == SHAPEC_READ_LEADING_ZERO)
        return SHAPEC_REFUSE(binder, SHAPEC_INVALID,
                             "% has a leading zero, which could mean octal; drop the zero",
                             SHAPEC_QUOTED(input->text));
    for (size_t i = 0;
         SHAPEC_HAS_MESSAGES_ && input->kind == SHAPEC_INPUT_TEXT && i < input->text.size; i++)
        if (input->text.data[i] == ',')
            hint = "; write a decimal point, and no separators";
    return shapec_bind_wrong_form_(binder, expected, input, hint);
}

static inline shapec_reading_ integer_of(uint64_t *magnitude, bool *negative,
                                         const shapec_input_ *input)
{
    if (input->kind == SHAPEC_INPUT_TEXT)
        return shapec_read_integer_(magnitude, negative, input->text);
    if (input->kind == SHAPEC_INPUT_INTEGER) {
        *magnitude = input->number.u64;
        *negative = input->negative;
        return SHAPEC_READ_OK;
    }
    if (input->kind != SHAPEC_INPUT_FLOAT)
        return SHAPEC_READ_NOT_A_NUMBER;
    return shapec_float_to_integer_(magnitude, negative, input->number.u64);
}

static inline bool store_integer(shapec_binder *binder, const shapec_type *type,
                                 unsigned char *item, const shapec_input_ *input)
{
    const bool is_signed = type->form != SHAPEC_FORM_UNSIGNED;
    const uint64_t high = UINT64_MAX >> (64 - type->size * 8 + is_signed);
    uint64_t magnitude = 0;
    bool negative = false;
    shapec_reading_ reading = integer_of(&magnitude, &negative, input);

    if (!reading && magnitude > (!negative ? high : is_signed ? high + 1 : 0))
        reading = SHAPEC_READ_TOO_LARGE;
    if (type->form == SHAPEC_FORM_DIM && negative &&
        (reading == SHAPEC_READ_TOO_LARGE || (!reading && magnitude > 1)))
        return shapec_bind_stop_(
            binder, SHAPEC_FAIL_DIM(binder->err_, SHAPEC_HERE,
                                    reading ? INT64_MIN : -1 - (int64_t)(magnitude - 1)));
    if (reading)
        return bad_number(binder, type, input, reading);
    shapec_store_bits_(item, type->size, negative ? 0 - magnitude : magnitude);
    return true;
}

/* JSON's names for the floats that it has no number for, in YAML's spelling. */
static inline shapec_str respelt(shapec_str text)
{
    static const char infinity[] = "-Infinity";
    const size_t no_sign = text.size == sizeof infinity - 2;

    if (shapec_str_equal(text, (shapec_str){infinity + no_sign, sizeof infinity - 1 - no_sign}))
        return (shapec_str){&"-.inf"[no_sign], sizeof "-.inf" - 1 - no_sign};
    return shapec_str_equal(text, SHAPEC_STR("NaN")) ? SHAPEC_STR(".nan") : text;
}

static shapec_reading_ float_of(uint64_t *bits, bool single, const shapec_input_ *input)
{
    const shapec_number number = input->number;
    float narrow = 0;

    if (input->kind == SHAPEC_INPUT_TEXT)
        return shapec_read_float_(bits, single,
                                  input->is_bare ? input->text : respelt(input->text));
    if (input->kind == SHAPEC_INPUT_INTEGER) {
        *bits = shapec_integer_to_float_(number.u64, input->negative, single);
        return SHAPEC_READ_OK;
    }
    if (input->kind != SHAPEC_INPUT_FLOAT)
        return SHAPEC_READ_NOT_A_NUMBER;
    if (single && !shapec_f64_to_f32(&narrow, number.f64))
        return SHAPEC_READ_TOO_LARGE;
    *bits = single ? shapec_f32_bits_(narrow) : shapec_f64_bits_(number.f64);
    return SHAPEC_READ_OK;
}

SHAPEC_NOINLINE static bool store_float(shapec_binder *binder, const shapec_type *type,
                                        unsigned char *item, const shapec_input_ *input)
{
    uint64_t bits = 0;
    const shapec_reading_ reading = float_of(&bits, type->size == sizeof(float), input);

    if (reading)
        return bad_number(binder, type, input, reading);
    shapec_store_bits_(item, type->size, bits);
    return true;
}

/* ---- Names and text -------------------------------------------------------------------------- */

SHAPEC_NOINLINE static bool store_bool(shapec_binder *binder, unsigned char *item,
                                       const shapec_input_ *input)
{
    const int truth = input->kind == SHAPEC_INPUT_TEXT   ? shapec_truth_of_(input->text)
                      : input->kind == SHAPEC_INPUT_BOOL ? input->number.u64 != 0
                                                         : -1;

    if (truth < 0)
        return shapec_bind_wrong_form_(binder, "true or false", input, "");
    shapec_store_bits_(item, sizeof(bool), (uint64_t)truth);
    return true;
}

SHAPEC_COLD static bool not_text(shapec_binder *binder, const char *expected,
                                 const shapec_input_ *input)
{
    const bool typed_null = input->kind == SHAPEC_INPUT_NULL && input->text.size;

    return shapec_bind_wrong_form_(binder, expected, input,
                                   typed_null ? "; quote it if it is meant as text" : "");
}

SHAPEC_NOINLINE static bool store_member(shapec_binder *binder, const shapec_type *type,
                                         unsigned char *item, const shapec_input_ *input)
{
    if (input->kind != SHAPEC_INPUT_TEXT)
        return not_text(binder, "a name", input);
    return shapec_enum_parse_(type, item, input->text) == SHAPEC_OK ||
           shapec_bind_unknown_name_(binder, type, input->text);
}

bool shapec_bind_flag_(shapec_binder *binder, const shapec_type *type, unsigned char *item,
                       const shapec_input_ *input)
{
    const uint64_t others = shapec_load_unsigned_(item, type->size);

    if (!store_member(binder, type, item, input))
        return false;
    shapec_store_bits_(item, type->size, others | shapec_load_unsigned_(item, type->size));
    return true;
}

SHAPEC_NOINLINE static bool store_text(shapec_binder *binder, const shapec_type *type,
                                       const shapec_limits *limits, unsigned char *item,
                                       const shapec_input_ *input)
{
    const bool is_coded = input->decode && type->form == SHAPEC_FORM_BYTES;
    const size_t size = is_coded ? input->decode(binder, NULL, input->text) : input->text.size;
    const bool is_cstring = type->form == SHAPEC_FORM_CSTRING;
    shapec_str text = {"", size};
    char *copy = (char *)item;

    if (input->kind != SHAPEC_INPUT_TEXT && !is_coded)
        return not_text(binder, "text", input);
    if (size == SIZE_MAX)
        return false;
    if (is_cstring && shapec_length_in_(input->text.data, size) < size)
        return shapec_bind_stop_(binder, SHAPEC_FAIL_NUL(binder->err_, SHAPEC_HERE));
    if (limits != &shapec_no_limits_ && !shapec_bind_check_length_(binder, &limits->text, size))
        return false;
    if (type->form != SHAPEC_FORM_BYTES && !input->is_utf8 &&
        !shapec_is_utf8_(input->text.data, size))
        return shapec_bind_stop_(binder, SHAPEC_FAIL_UTF8(binder->err_, SHAPEC_HERE));

    if (limits->text.is_inline || size) {
        if (!limits->text.is_inline)
            copy = shapec_arena_take_(binder->arena_, size + 1, 1);
        if (!copy)
            return shapec_bind_no_memory_(binder, true);
        if (is_coded)
            input->decode(binder, copy, input->text);
        else
            shapec_copy_(copy, input->text.data, size);
        copy[size] = '\0';
        text.data = copy;
    }
    if (!limits->text.is_inline)
        memcpy(item, &text, is_cstring ? sizeof text.data : sizeof text);
    else if (!is_cstring)
        shapec_store_bits_(item + shapec_count_offset_(limits->text.capacity + 1), sizeof size,
                           size);
    return !limits->one_of || shapec_bind_check_item_(binder, type, limits, &text);
}

/* ---- Any scalar ------------------------------------------------------------------------------ */

static bool says_unknown(const shapec_input_ *input)
{
    return shapec_says_null_(input) || (input->kind == SHAPEC_INPUT_TEXT &&
                                        shapec_str_equal(input->text, SHAPEC_STR("unknown")));
}

bool shapec_bind_scalar_(shapec_binder *binder, const shapec_type *type,
                         const shapec_limits *limits, unsigned char *item,
                         const shapec_input_ *input)
{
    bool stored = true;

    switch (type->form) {
    case SHAPEC_FORM_STRING:
    case SHAPEC_FORM_BYTES:
    case SHAPEC_FORM_CSTRING:
        return store_text(binder, type, limits ? limits : &shapec_no_limits_, item, input);
    case SHAPEC_FORM_POINTER:
        shapec_store_bits_(item, sizeof(void *), 0);
        return shapec_says_null_(input) || shapec_bind_wrong_form_(binder, "null", input, "");
    case SHAPEC_FORM_VOID:
        return shapec_says_null_(input) || shapec_bind_wrong_form_(binder, "null", input, "");
    case SHAPEC_FORM_FLOAT:
        stored = store_float(binder, type, item, input);
        break;
    case SHAPEC_FORM_BOOL:
        stored = store_bool(binder, item, input);
        break;
    case SHAPEC_FORM_ENUM:
        stored = store_member(binder, type, item, input);
        break;
    default:
        if (type->form == SHAPEC_FORM_DIM && says_unknown(input))
            shapec_store_bits_(item, sizeof(shapec_dim), (uint64_t)SHAPEC_DIM_UNKNOWN);
        else
            stored = store_integer(binder, type, item, input);
    }
    return stored && (!limits || shapec_bind_check_item_(binder, type, limits, item));
}
