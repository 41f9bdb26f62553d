/* The public binder: (name, value) pairs, as keys and values for bind/binder.h. */
#include "bind/quick.h"

void shapec_bind_begin(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                       shapec_error *err)
{
    shapec_bind_begin_(binder, type, arena, err, SHAPEC_ANY_HEAP_, NULL, 0);
}

void shapec_bind_begin_fixed(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                             shapec_error *err, void *scratch, size_t size)
{
    shapec_bind_begin_(binder, type, arena, err, NULL, scratch, size);
}

SHAPEC_NOINLINE static bool takes_any_pair(shapec_binder *binder, shapec_str name, bool opens)
{
    if (binder->status_)
        return false;

    const shapec_key_use_ use =
        binder->skipped_ ? SHAPEC_KEY_SKIPPED : shapec_bind_key_(binder, name, SHAPEC_OWN_KEY);

    if (opens && use == SHAPEC_KEY_SKIPPED &&
        binder->depth_ + ++binder->skipped_ > SHAPEC_MAX_DEPTH)
        return shapec_bind_stop_(binder, SHAPEC_FAIL_DEPTH(binder->err_));
    return use == SHAPEC_KEY_TAKEN;
}

/* In a list, a name is ignored. */
SHAPEC_HOT_INLINE bool takes_pair_quickly(shapec_binder *binder, shapec_str name)
{
    if (!SHAPEC_SHORT_CUTS || binder->status_ || binder->skipped_)
        return false;
    return shapec_top_(binder)->type ? shapec_quick_key_(binder, name, SHAPEC_OWN_KEY)
                                     : shapec_top_(binder)->field->is_list;
}

/* Whether the pair's value is to be bound. `opens` says that it is a list or a mapping. */
SHAPEC_HOT_INLINE bool takes_pair(shapec_binder *binder, shapec_str name, bool opens)
{
    return SHAPEC_LIKELY(takes_pair_quickly(binder, name)) || takes_any_pair(binder, name, opens);
}

static void bind_pair(shapec_binder *binder, shapec_str name, const shapec_input_ *input)
{
    if (takes_pair(binder, name, shapec_opens_(input)))
        (void)shapec_bind_value_(binder, input);
}

SHAPEC_NOINLINE static void bind_any_i64(shapec_binder *binder, int64_t value)
{
    (void)shapec_bind_value_(
        binder, &(shapec_input_){SHAPEC_INPUT_INTEGER, value < 0,
                                 .number.u64 = value < 0 ? 0 - (uint64_t)value : (uint64_t)value});
}

SHAPEC_NOINLINE static void bind_any_pair_of_i64(shapec_binder *binder, shapec_str name,
                                                 int64_t value)
{
    if (takes_any_pair(binder, name, false))
        bind_any_i64(binder, value);
}

/* The commonest call. It calls others only as its last step, and so has no registers to save. */
void shapec_bind_i64(shapec_binder *binder, shapec_str name, int64_t value)
{
    if (!takes_pair_quickly(binder, name))
        bind_any_pair_of_i64(binder, name, value);
    else if (!shapec_quick_integer_(binder, value))
        bind_any_i64(binder, value);
}

void shapec_bind_u64(shapec_binder *binder, shapec_str name, uint64_t value)
{
    if (SHAPEC_SHORT_CUTS && value <= INT64_MAX)
        shapec_bind_i64(binder, name, (int64_t)value);
    else
        bind_pair(binder, name, &(shapec_input_){SHAPEC_INPUT_INTEGER, .number.u64 = value});
}

void shapec_bind_f64(shapec_binder *binder, shapec_str name, double value)
{
    if (takes_pair(binder, name, false) && !shapec_quick_float_(binder, value))
        (void)shapec_bind_value_(binder, &(shapec_input_){SHAPEC_INPUT_FLOAT, .number.f64 = value});
}

void shapec_bind_bool(shapec_binder *binder, shapec_str name, bool value)
{
    if (takes_pair(binder, name, false) && !shapec_quick_bool_(binder, value))
        (void)shapec_bind_value_(binder, &(shapec_input_){SHAPEC_INPUT_BOOL, .number.u64 = value});
}

void shapec_bind_text(shapec_binder *binder, shapec_str name, shapec_str value)
{
    if (takes_pair(binder, name, false) && !shapec_quick_text_(binder, value, false))
        (void)shapec_bind_value_(binder, &(shapec_input_){SHAPEC_INPUT_TEXT, .text = value});
}

void shapec_bind_bytes(shapec_binder *binder, shapec_str name, shapec_bytes value)
{
    shapec_bind_text(binder, name, (shapec_str){(const char *)value.data, value.size});
}

void shapec_bind_null(shapec_binder *binder, shapec_str name)
{
    bind_pair(binder, name, &(shapec_input_){.kind = SHAPEC_INPUT_NULL});
}

/* ---- Whole lists. One with nothing to refuse is stored in one step, with no frame ------------ */

/* The field that is being filled, if it is a list that may have `count` elements. */
SHAPEC_HOT_INLINE const shapec_field *plain_list(const shapec_binder *binder, size_t count)
{
    const shapec_frame_ *top = shapec_top_(binder);
    const shapec_field *field = top->field;

    if (!SHAPEC_SHORT_CUTS || !top->type || !field || !field->is_list || count == 0 ||
        binder->depth_ == SHAPEC_MAX_DEPTH)
        return NULL;
    return !field->limits || shapec_allows_(&field->limits->list, count) ? field : NULL;
}

/* Completes that field, and says where its elements go. NULL if the arena has no room. */
SHAPEC_HOT_INLINE unsigned char *take_list(shapec_binder *binder, size_t count)
{
    shapec_frame_ *top = shapec_top_(binder);
    const shapec_field *field = top->field;
    const shapec_limits *limits = field->limits;
    const size_t size = field->type->size;
    unsigned char *owner = binder->stack_.base + top->value;
    unsigned char *items = owner + field->offset;

    if (!limits || !limits->list.is_inline) {
        items = shapec_arena_take_(binder->arena_, count * size, size);
        if (!items)
            return NULL;
        shapec_store_view_(field, owner, (shapec_span_){items, count});
    } else if (!limits->list.is_exact && !limits->counter) {
        SHAPEC_STORE(items + shapec_count_offset_(limits->list.capacity * size), count);
    }
    if (limits && limits->counter)
        (void)shapec_bind_set_counter_(binder, top, count); /* which keeps any fault */
    if (field->is_optional && !field->is_null_if_absent)
        owner[field->has_offset] = true;
    top->field = NULL;
    return items;
}

SHAPEC_HOT_INLINE void narrow_all(unsigned char *to, size_t size, const int64_t *items,
                                  size_t count)
{
    for (size_t i = 0; i < count; i++)
        shapec_store_bits_(to + i * size, size, (uint64_t)items[i]);
}

SHAPEC_HOT_INLINE bool copy_integers(shapec_binder *binder, const int64_t *items, size_t count)
{
    const shapec_field *field = plain_list(binder, count);

    if (!field)
        return false;

    const shapec_bounds_ bounds = shapec_plain_integers_(field);
    const size_t size = field->type->size;

    if (bounds.low > bounds.high)
        return false;
    for (size_t i = 0; i < count; i++)
        if ((uint64_t)items[i] - (uint64_t)bounds.low >
            (uint64_t)bounds.high - (uint64_t)bounds.low)
            return false;

    unsigned char *copy = take_list(binder, count);

    if (!copy)
        return false;
    if (size == sizeof(int64_t))
        shapec_copy_(copy, items, count * size);
    else if (size == sizeof(int32_t))
        narrow_all(copy, sizeof(int32_t), items, count);
    else if (size == sizeof(int16_t))
        narrow_all(copy, sizeof(int16_t), items, count);
    else
        narrow_all(copy, sizeof(int8_t), items, count);
    return true;
}

static bool copy_floats(shapec_binder *binder, const float *items, size_t count)
{
    const shapec_field *field = plain_list(binder, count);

    if (!field || field->type != &shapec_f32_descriptor)
        return false;

    const shapec_limits *limits = field->limits;
    const bool has_bounds = limits && (limits->has_min || limits->has_max || limits->one_of);

    for (size_t i = 0; has_bounds && i < count; i++)
        if (!shapec_bind_meets_(field->type, limits, &items[i]))
            return false;

    unsigned char *copy = take_list(binder, count);

    if (copy)
        shapec_copy_(copy, items, count * sizeof *items);
    return copy != NULL;
}

static const shapec_input_ list_opening = {.kind = SHAPEC_INPUT_LIST};

void shapec_bind_i64s(shapec_binder *binder, shapec_str name, const int64_t *items, size_t count)
{
    if (!takes_pair(binder, name, false) || copy_integers(binder, items, count))
        return;
    (void)shapec_bind_value_(binder, &list_opening);
    for (size_t i = 0; i < count && !binder->status_; i++)
        shapec_bind_i64(binder, SHAPEC_NO_NAME, items[i]);
    shapec_bind_close(binder);
}

void shapec_bind_f32s(shapec_binder *binder, shapec_str name, const float *items, size_t count)
{
    if (!takes_pair(binder, name, false) || copy_floats(binder, items, count))
        return;
    (void)shapec_bind_value_(binder, &list_opening);
    for (size_t i = 0; i < count && !binder->status_; i++)
        shapec_bind_f64(binder, SHAPEC_NO_NAME, shapec_f32_to_f64(items[i]));
    shapec_bind_close(binder);
}

/* ---- Opening and closing --------------------------------------------------------------------- */

void shapec_bind_open(shapec_binder *binder, shapec_str name)
{
    bind_pair(binder, name, &(shapec_input_){.kind = SHAPEC_INPUT_MAPPING});
}

void shapec_bind_open_list(shapec_binder *binder, shapec_str name)
{
    bind_pair(binder, name, &list_opening);
}

void shapec_bind_close(shapec_binder *binder)
{
    if (binder->status_)
        return;
    if (binder->skipped_)
        binder->skipped_--;
    else if (shapec_top_(binder)->parent)
        (void)shapec_bind_close_(binder);
    else
        (void)SHAPEC_REFUSE(binder, SHAPEC_INVALID, "shapec_bind_close has nothing to close");
}
