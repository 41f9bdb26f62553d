/* The binder's checks: what T_validate checks, but part by part, so that a fault has a position. */
#include "shapec_binder.h"

static double load_float(const shapec_type *type, const void *item)
{
    float f32;
    double f64;

    if (type->size == sizeof f32) {
        SHAPEC_LOAD(f32, item);
        return f32;
    }
    SHAPEC_LOAD(f64, item);
    return f64;
}

/* Compares `value` with its bounds, as the member `as` of each. A NaN meets neither. */
#define CHECK_BOUNDS(as, kind, value) \
    (limits->has_min && !((value) >= limits->min.as) \
         ? SHAPEC_FAIL_MIN(err, SHAPEC_HERE, kind, value, limits->min.as) \
     : limits->has_max && !((value) <= limits->max.as) \
         ? SHAPEC_FAIL_MAX(err, SHAPEC_HERE, kind, value, limits->max.as) \
         : SHAPEC_OK)

static inline shapec_status check_bounds(const shapec_type *type, const shapec_limits *limits,
                                         const void *item, shapec_error *err)
{
    if (type->form == SHAPEC_FORM_UNSIGNED)
        return CHECK_BOUNDS(u64, U64, shapec_load_unsigned_(item, type->size));
    if (type->form != SHAPEC_FORM_FLOAT)
        return CHECK_BOUNDS(i64, I64, shapec_load_signed_(item, type->size));
    if (type->size == sizeof(float))
        return CHECK_BOUNDS(f64, F32, load_float(type, item));
    return CHECK_BOUNDS(f64, F64, load_float(type, item));
}

static bool is_one_of(const shapec_type *type, const shapec_limits *limits, const void *item)
{
    const unsigned char *choice = limits->one_of;
    const bool is_text = shapec_is_text_(type);
    const uint64_t bits = is_text ? 0 : shapec_load_unsigned_(item, type->size);

    for (size_t i = 0; i < limits->one_of_count; i++, choice += type->size) {
        if (is_text ? shapec_str_equal(((const shapec_str *)limits->one_of)[i],
                                       *(const shapec_str *)item)
            : type->form == SHAPEC_FORM_FLOAT ? load_float(type, choice) == load_float(type, item)
                                              : shapec_load_unsigned_(choice, type->size) == bits)
            return true;
    }
    return false;
}

SHAPEC_COLD static shapec_status fail_one_of(const shapec_type *type, const char *choices,
                                             const void *item, shapec_error *err)
{
#define FAIL_WITH(...) SHAPEC_FAIL_ONE_OF(err, SHAPEC_HERE, choices, __VA_ARGS__)
    switch (type->form) {
    case SHAPEC_FORM_UNSIGNED:
        return FAIL_WITH(SHAPEC_U64("", shapec_load_unsigned_(item, type->size)));
    case SHAPEC_FORM_SIGNED:
    case SHAPEC_FORM_DIM:
        return FAIL_WITH(SHAPEC_I64("", shapec_load_signed_(item, type->size)));
    case SHAPEC_FORM_FLOAT:
        return FAIL_WITH(type->size == sizeof(float) ? "f" : "g", load_float(type, item));
    case SHAPEC_FORM_BOOL:
        return FAIL_WITH(SHAPEC_BOOL("", shapec_load_unsigned_(item, type->size)));
    case SHAPEC_FORM_ENUM:
        return FAIL_WITH(
            SHAPEC_WORDS(shapec_enum_name_(type, (int32_t)shapec_load_signed_(item, type->size))));
    default:
        return FAIL_WITH(SHAPEC_QUOTED(*(const shapec_str *)item));
    }
#undef FAIL_WITH
}

bool shapec_bind_check_item_(shapec_binder *binder, const shapec_type *type,
                             const shapec_limits *limits, const void *item)
{
    shapec_status status = SHAPEC_OK;

    if (limits->has_min || limits->has_max)
        status = check_bounds(type, limits, item, binder->err_);
    if (!status && limits->one_of && !is_one_of(type, limits, item))
        status = fail_one_of(type, limits->one_of_text, item, binder->err_);
    return !status || shapec_bind_stop_(binder, status);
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

bool shapec_bind_check_elements_(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_frame_at_(binder, binder->top_);
    const shapec_field *counter = frame->field->limits->counter;
    unsigned char *owner = binder->stack_.base + frame->value;

    if (!shapec_bind_check_length_(binder, &frame->field->limits->list, frame->count))
        return false;
    if (!counter)
        return true;
    if (count_is_set(binder, shapec_frame_at_(binder, frame->parent)))
        return frame->count == count_in(counter, owner) ||
               wrong_length(binder, frame->count, count_in(counter, owner));
    shapec_store_bits_(owner + counter->offset, counter->type->size, frame->count);
    return check_counter(binder, counter, owner);
}

/* For `frame->field`, which was not given. */
static bool check_left_out(shapec_binder *binder, const shapec_frame_ *frame)
{
    const shapec_field *field = frame->field;
    const shapec_field *counter = shapec_limits_of_(field)->counter;
    const unsigned char *owner = binder->stack_.base + frame->value;

    if (field->is_optional)
        return !counter || count_is_set(binder, frame) || check_counter(binder, counter, owner);
    if (!field->has_default)
        return SHAPEC_REFUSE(binder, SHAPEC_MISSING, "is required");
    if (counter && count_in(counter, frame->type->initial) != count_in(counter, owner))
        return wrong_length(binder, count_in(counter, frame->type->initial),
                            count_in(counter, owner));
    if ((field->is_list || field->is_map || shapec_is_compound_(field->type)) &&
        shapec_field_too_deep_(field, owner, binder->depth_))
        return shapec_bind_stop_(binder, SHAPEC_FAIL_DEPTH(binder->err_));
    return true;
}

bool shapec_bind_check_struct_(shapec_binder *binder)
{
    shapec_frame_ *frame = shapec_frame_at_(binder, binder->top_);
    const shapec_type *type = frame->type;

    for (size_t i = 0; i < type->count; i++) {
        if (frame->sources[i] &&
            shapec_is_present_(&type->fields[i], binder->stack_.base + frame->value))
            continue;
        frame->field = &type->fields[i];
        if (!check_left_out(binder, frame))
            return false;
    }
    frame->field = NULL;
    return true;
}

bool shapec_bind_check_invariants_(shapec_binder *binder)
{
    const shapec_frame_ *frame = shapec_frame_at_(binder, binder->top_);
    const shapec_status status =
        frame->type->invariants(binder->stack_.base + frame->value, binder->err_);

    return !status || shapec_bind_stop_(binder, status);
}
