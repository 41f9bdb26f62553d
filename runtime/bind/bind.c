/* The public binder: (name, value) pairs, as keys and values for bind/binder.h. */
#include "bind/binder.h"

static void begin(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                  shapec_error *err, const struct shapec_heap_ *heap, void *scratch, size_t size)
{
    shapec_bind_start_(binder, type, arena, err, heap, scratch, size);
    if (!binder->status_ && !shapec_is_compound_(type))
        (void)SHAPEC_REFUSE(binder, SHAPEC_WRONG_KIND, "% is no struct or union",
                            SHAPEC_WORDS(type->name));
    if (!binder->status_)
        (void)shapec_bind_open_root_(binder);
}

void shapec_bind_begin(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                       shapec_error *err)
{
    begin(binder, type, arena, err, SHAPEC_ANY_HEAP_, NULL, 0);
}

void shapec_bind_begin_fixed(shapec_binder *binder, const shapec_type *type, shapec_arena *arena,
                             shapec_error *err, void *scratch, size_t size)
{
    begin(binder, type, arena, err, NULL, scratch, size);
}

static void bind_pair(shapec_binder *binder, shapec_str name, const shapec_input_ *input)
{
    if (binder->status_)
        return;

    const shapec_key_use_ use =
        binder->skipped_ ? SHAPEC_KEY_SKIPPED : shapec_bind_key_(binder, name, SHAPEC_OWN_KEY);

    if (use == SHAPEC_KEY_TAKEN)
        (void)shapec_bind_value_(binder, input);
    else if (use == SHAPEC_KEY_SKIPPED && shapec_opens_(input) &&
             binder->depth_ + ++binder->skipped_ > SHAPEC_MAX_DEPTH)
        (void)shapec_bind_stop_(binder, SHAPEC_FAIL_DEPTH(binder->err_));
}

void shapec_bind_i64(shapec_binder *binder, shapec_str name, int64_t value)
{
    bind_pair(binder, name,
              &(shapec_input_){SHAPEC_INPUT_INTEGER, value < 0,
                               .number.u64 = value < 0 ? 0 - (uint64_t)value : (uint64_t)value});
}

void shapec_bind_u64(shapec_binder *binder, shapec_str name, uint64_t value)
{
    bind_pair(binder, name, &(shapec_input_){SHAPEC_INPUT_INTEGER, .number.u64 = value});
}

void shapec_bind_f64(shapec_binder *binder, shapec_str name, double value)
{
    bind_pair(binder, name, &(shapec_input_){SHAPEC_INPUT_FLOAT, .number.f64 = value});
}

void shapec_bind_bool(shapec_binder *binder, shapec_str name, bool value)
{
    bind_pair(binder, name, &(shapec_input_){SHAPEC_INPUT_BOOL, .number.u64 = value});
}

void shapec_bind_text(shapec_binder *binder, shapec_str name, shapec_str value)
{
    bind_pair(binder, name, &(shapec_input_){SHAPEC_INPUT_TEXT, .text = value});
}

void shapec_bind_bytes(shapec_binder *binder, shapec_str name, shapec_bytes value)
{
    shapec_bind_text(binder, name, (shapec_str){(const char *)value.data, value.size});
}

void shapec_bind_null(shapec_binder *binder, shapec_str name)
{
    bind_pair(binder, name, &(shapec_input_){.kind = SHAPEC_INPUT_NULL});
}

/* Whether items of type `given` are valid elements of `field` as they stand. */
static bool need_no_work(const shapec_field *field, const shapec_type *given, const void *items,
                         size_t count)
{
    const shapec_limits *limits = shapec_limits_of_(field);
    const bool is_dim = field->type->form == SHAPEC_FORM_DIM;
    const int64_t min = limits->has_min ? limits->min.i64 : is_dim ? SHAPEC_DIM_UNKNOWN : INT64_MIN;
    const int64_t max = limits->has_max ? limits->max.i64 : INT64_MAX;
    const int64_t *integers = items;

    if (given != (is_dim ? &shapec_i64_descriptor : field->type) || limits->one_of)
        return false;
    if (!limits->has_min && !limits->has_max && !is_dim)
        return true;
    if (given != &shapec_i64_descriptor)
        return false;
    for (size_t i = 0; i < count; i++)
        if (integers[i] < min || integers[i] > max)
            return false;
    return true;
}

/* Fills a view that was just opened, in one step, if there is nothing to convert or to refuse. */
static bool copy_elements(shapec_binder *binder, const shapec_type *type, const void *items,
                          size_t count)
{
    const size_t at = binder->stack_.used;

    if (!SHAPEC_SHORT_CUTS || binder->status_ || binder->skipped_ || shapec_top_(binder)->type)
        return false;

    const shapec_field *field = shapec_top_(binder)->field;
    const shapec_length *length = &shapec_limits_of_(field)->list;

    if (length->is_inline || count > shapec_longest_(length) ||
        !need_no_work(field, type, items, count))
        return false;
    if (!shapec_stack_push_(&binder->stack_, shapec_times_(count, type->size)))
        return shapec_bind_no_memory_(binder, false);
    shapec_copy_(binder->stack_.base + at, items, count * type->size);
    shapec_top_(binder)->count = count;
    return true;
}

void shapec_bind_i64s(shapec_binder *binder, shapec_str name, const int64_t *items, size_t count)
{
    shapec_bind_open_list(binder, name);
    if (!copy_elements(binder, &shapec_i64_descriptor, items, count))
        for (size_t i = 0; i < count && !binder->status_; i++)
            shapec_bind_i64(binder, SHAPEC_NO_NAME, items[i]);
    shapec_bind_close(binder);
}

void shapec_bind_f32s(shapec_binder *binder, shapec_str name, const float *items, size_t count)
{
    shapec_bind_open_list(binder, name);
    if (!copy_elements(binder, &shapec_f32_descriptor, items, count))
        for (size_t i = 0; i < count && !binder->status_; i++)
            shapec_bind_f64(binder, SHAPEC_NO_NAME, shapec_f32_to_f64(items[i]));
    shapec_bind_close(binder);
}

void shapec_bind_open(shapec_binder *binder, shapec_str name)
{
    bind_pair(binder, name, &(shapec_input_){.kind = SHAPEC_INPUT_MAPPING});
}

void shapec_bind_open_list(shapec_binder *binder, shapec_str name)
{
    bind_pair(binder, name, &(shapec_input_){.kind = SHAPEC_INPUT_LIST});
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

shapec_status shapec_bind_end(shapec_binder *binder, void *out)
{
    while (!binder->status_ && binder->top_)
        (void)shapec_bind_close_(binder);
    return shapec_bind_finish_(binder, out);
}
