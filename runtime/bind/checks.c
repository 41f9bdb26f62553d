/* The binder's checks: what T_validate checks, but part by part, so that a fault has a position. */
#include "bind/binder.h"
#include "number/number.h"

/* As a shapec_limits holds a number of this type. */
static inline shapec_number load_number(const shapec_type *type, const void *item)
{
    float f32;

    if (type->form == SHAPEC_FORM_FLOAT && type->size == sizeof f32) {
        SHAPEC_LOAD(f32, item);
        return (shapec_number){.f64 = shapec_f32_to_f64(f32)};
    }
    if (type->form == SHAPEC_FORM_UNSIGNED || type->form == SHAPEC_FORM_FLAGS)
        return (shapec_number){.u64 = shapec_load_unsigned_(item, type->size)};
    return (shapec_number){.i64 = shapec_load_signed_(item, type->size)};
}

/* Numbers of one type order as their ranks do, so that comparing needs no floating point. */
static inline uint64_t rank_of(const shapec_type *type, shapec_number number)
{
    const uint64_t sign = shapec_sign_bit_(false);

    if (type->form == SHAPEC_FORM_UNSIGNED)
        return number.u64;
    return type->form == SHAPEC_FORM_FLOAT && number.u64 >= sign ? 0 - number.u64
                                                                 : number.u64 ^ sign;
}

static bool is_nan(const shapec_type *type, shapec_number number)
{
    return type->form == SHAPEC_FORM_FLOAT &&
           (number.u64 & ~shapec_sign_bit_(false)) > shapec_infinity_bits_(false);
}

SHAPEC_COLD static bool out_of_bounds(shapec_binder *binder, const shapec_type *type,
                                      unsigned fault, shapec_number bound, shapec_number value)
{
    const unsigned kind = type->form == SHAPEC_FORM_UNSIGNED ? SHAPEC_AS_U64_
                          : type->form != SHAPEC_FORM_FLOAT  ? SHAPEC_AS_I64_
                          : type->size == sizeof(float)      ? SHAPEC_AS_F32_
                                                             : SHAPEC_AS_F64_;

    return shapec_bind_stop_(binder, SHAPEC_FAULT_(binder->err_, SHAPEC_HERE, SHAPEC_INVALID, fault,
                                                   kind, bound.u64, value.u64));
}

static bool are_equal(const shapec_type *type, const void *choice, const void *item)
{
    if (shapec_is_text_(type))
        return shapec_str_equal(*(const shapec_str *)choice, *(const shapec_str *)item);

    const shapec_number value = load_number(type, item);

    return rank_of(type, load_number(type, choice)) == rank_of(type, value) && !is_nan(type, value);
}

SHAPEC_COLD static shapec_status fail_one_of(const shapec_type *type, const char *choices,
                                             const void *item, shapec_error *err)
{
#define FAIL_WITH(...) SHAPEC_FAIL_ONE_OF(err, SHAPEC_HERE, choices, __VA_ARGS__)
    if (shapec_is_text_(type))
        return FAIL_WITH(SHAPEC_QUOTED(*(const shapec_str *)item));

    const shapec_number value = load_number(type, item);

    switch (type->form) {
    case SHAPEC_FORM_UNSIGNED:
    case SHAPEC_FORM_FLAGS:
    case SHAPEC_FORM_BOOL:
        return FAIL_WITH(type->form == SHAPEC_FORM_BOOL ? "b" : "u", value.u64);
    case SHAPEC_FORM_FLOAT:
        return FAIL_WITH(type->size == sizeof(float) ? "f" : "g", value.f64);
    case SHAPEC_FORM_ENUM:
        return FAIL_WITH(SHAPEC_WORDS(shapec_enum_name_(type, shapec_load_enum_(type, item))));
    default:
        return FAIL_WITH(SHAPEC_I64("", value.i64));
    }
#undef FAIL_WITH
}

SHAPEC_NOINLINE static bool check_one_of(shapec_binder *binder, const shapec_type *type,
                                         const shapec_limits *limits, const void *item)
{
    const size_t stride = shapec_is_text_(type) ? sizeof(shapec_str) : type->size;

    for (size_t i = 0; i < limits->one_of_count; i++)
        if (are_equal(type, (const unsigned char *)limits->one_of + i * stride, item))
            return true;
    return shapec_bind_stop_(binder, fail_one_of(type, limits->one_of_text, item, binder->err_));
}

static bool precedes(uint64_t a, uint64_t b, bool or_equals)
{
    return a < b || (or_equals && a == b);
}

/* The fault, or SHAPEC_FAULT_NONE_. */
SHAPEC_HOT_INLINE unsigned broken_bound(const shapec_type *type, const shapec_limits *limits,
                                        shapec_number value)
{
    const uint64_t rank = rank_of(type, value);

    if (limits->has_min &&
        (precedes(rank, rank_of(type, limits->min), limits->excludes_min) || is_nan(type, value)))
        return limits->excludes_min ? SHAPEC_FAULT_ABOVE_ : SHAPEC_FAULT_MIN_;
    if (limits->has_max &&
        (precedes(rank_of(type, limits->max), rank, limits->excludes_max) || is_nan(type, value)))
        return limits->excludes_max ? SHAPEC_FAULT_BELOW_ : SHAPEC_FAULT_MAX_;
    return SHAPEC_FAULT_NONE_;
}

bool shapec_bind_meets_(const shapec_type *type, const shapec_limits *limits, const void *item)
{
    return !limits->one_of && !broken_bound(type, limits, load_number(type, item));
}

bool shapec_bind_check_item_(shapec_binder *binder, const shapec_type *type,
                             const shapec_limits *limits, const void *item)
{
    if (type->form <= SHAPEC_FORM_FLOAT) {
        const shapec_number value = load_number(type, item);
        const unsigned fault = broken_bound(type, limits, value);

        if (type->form == SHAPEC_FORM_DIM && !shapec_dim_known(value.i64))
            return true;
        if (fault)
            return out_of_bounds(binder, type, fault,
                                 fault == SHAPEC_FAULT_MIN_ || fault == SHAPEC_FAULT_ABOVE_
                                     ? limits->min
                                     : limits->max,
                                 value);
    }
    return !limits->one_of || check_one_of(binder, type, limits, item);
}

static bool wrong_length(shapec_binder *binder, uint64_t length, uint64_t wanted)
{
    return shapec_bind_stop_(binder, SHAPEC_FAIL_SIZE(binder->err_, SHAPEC_HERE, length, wanted));
}

bool shapec_bind_check_length_(shapec_binder *binder, const shapec_length *length, size_t count)
{
    const uint64_t longest = shapec_longest_(length);
    shapec_error *err = binder->err_;

    if (length->is_exact && count != length->max)
        return wrong_length(binder, count, length->max);
    if (count > longest)
        return shapec_bind_stop_(binder, SHAPEC_FAIL_MAX_SIZE(err, SHAPEC_HERE, count, longest));
    if (count < length->min)
        return shapec_bind_stop_(binder,
                                 SHAPEC_FAIL_MIN_SIZE(err, SHAPEC_HERE, count, length->min));
    return true;
}

static uint64_t count_in(const shapec_field *counter, const unsigned char *owner)
{
    return owner ? shapec_load_unsigned_(owner + counter->offset, counter->type->size) : 0;
}

/* Whether another list has set the count field of the list that `owner` is filling. */
static bool count_is_set(const shapec_binder *binder, const shapec_frame_ *owner)
{
    for (size_t i = 0; i < owner->type->count; i++) {
        const shapec_field *other = &owner->type->fields[i];

        if (owner->sources[i] && other != owner->field && other->limits &&
            other->limits->counter == owner->field->limits->counter &&
            shapec_is_present_(other, binder->stack_.base + owner->value))
            return true;
    }
    return false;
}

static bool check_counter(shapec_binder *binder, const shapec_field *counter,
                          const unsigned char *owner)
{
    return shapec_bind_check_item_(binder, counter->type, shapec_limits_of_(counter),
                                   owner + counter->offset);
}

bool shapec_bind_set_counter_(shapec_binder *binder, const shapec_frame_ *owner, size_t count)
{
    const shapec_field *counter = owner->field->limits->counter;
    unsigned char *v = binder->stack_.base + owner->value;

    if (count_is_set(binder, owner))
        return count == count_in(counter, v) || wrong_length(binder, count, count_in(counter, v));
    shapec_store_bits_(v + counter->offset, counter->type->size, count);
    return check_counter(binder, counter, v);
}

bool shapec_bind_check_elements_(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);
    const shapec_limits *limits = frame->field->limits;

    return shapec_bind_check_length_(binder, &limits->list, frame->count) &&
           (!limits->counter || shapec_bind_set_counter_(
                                    binder, shapec_frame_at_(binder, frame->parent), frame->count));
}

static inline bool is_plain_to_leave_out(const shapec_field *field)
{
    return !field->is_list && (field->is_optional || (field->has_default && !field->is_map &&
                                                      !shapec_has_parts_(field->type)));
}

/* For `frame->field`, which was not given. */
SHAPEC_NOINLINE static bool check_left_out(shapec_binder *binder, const shapec_frame_ *frame)
{
    const shapec_field *field = frame->field;
    const shapec_field *counter = shapec_limits_of_(field)->counter;
    const unsigned char *owner = binder->stack_.base + frame->value;

    if (field->is_optional)
        return !counter || count_is_set(binder, frame) || check_counter(binder, counter, owner);
    if (!field->has_default)
        return SHAPEC_REFUSE(binder, SHAPEC_MISSING, "is required");
    if (counter && !field->is_implied &&
        count_in(counter, frame->type->initial) != count_in(counter, owner))
        return wrong_length(binder, count_in(counter, frame->type->initial),
                            count_in(counter, owner));
    if (shapec_has_parts_(field->type) && frame->type->too_deep_
            ? frame->type->too_deep_(field, owner, binder->depth_)
            : (field->is_list || field->is_map) && binder->depth_ == SHAPEC_MAX_DEPTH)
        return shapec_bind_stop_(binder, SHAPEC_FAIL_DEPTH(binder->err_));
    return true;
}

bool shapec_bind_check_struct_(shapec_binder *binder)
{
    shapec_frame_ *frame = shapec_top_(binder);
    const shapec_type *type = frame->type;
    const shapec_field *fields = type->fields;

    for (size_t i = 0, count = type->count; i < count; i++) {
        const shapec_field *field = &fields[i];

        if (SHAPEC_LIKELY(frame->sources[i]
                              ? shapec_is_present_(field, binder->stack_.base + frame->value)
                              : SHAPEC_SHORT_CUTS && is_plain_to_leave_out(field)))
            continue;
        frame->field = field;
        if (!check_left_out(binder, frame))
            return false;
    }
    frame->field = NULL;
    return true;
}

bool shapec_bind_check_flags_(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);
    const shapec_limits *limits = shapec_frame_at_(binder, frame->parent)->field->limits;

    return !limits ||
           shapec_bind_check_item_(binder, frame->type, limits, binder->stack_.base + frame->value);
}

bool shapec_bind_check_invariants_(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_top_(binder);
    const shapec_status status =
        frame->type->invariants(binder->stack_.base + frame->value, binder->err_);

    return !status || shapec_bind_stop_(binder, status);
}
