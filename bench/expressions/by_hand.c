#include "by_hand.h"

#include <stdlib.h>
#include <string.h>

bool hand_total(int64_t *out, const forms_series *v)
{
    int64_t sum = 0;

    for (size_t i = 0; i < v->values.count; i++)
        if (__builtin_add_overflow(sum, v->values.items[i], &sum))
            return false;
    *out = sum;
    return true;
}

static bool add_weights(uint64_t *out, const forms_series *v, size_t start, size_t step)
{
    uint64_t sum = 0;

    for (size_t i = start; i < v->weights.count; i += step)
        if (__builtin_add_overflow(sum, v->weights.items[i], &sum))
            return false;
    *out = sum;
    return true;
}

bool hand_total_weight(uint64_t *out, const forms_series *v)
{
    return add_weights(out, v, 0, 1);
}

bool hand_odd_weight(uint64_t *out, const forms_series *v)
{
    return add_weights(out, v, 1, 2);
}

bool hand_positive_total(int64_t *out, const forms_series *v)
{
    int64_t sum = 0;

    for (size_t i = 0; i < v->values.count; i++)
        if (v->values.items[i] > 0 && __builtin_add_overflow(sum, v->values.items[i], &sum))
            return false;
    *out = sum;
    return true;
}

bool hand_dot(int64_t *out, const forms_series *v)
{
    const size_t count = v->values.count < v->weights.count ? v->values.count : v->weights.count;
    int64_t sum = 0;

    for (size_t i = 0; i < count; i++) {
        int64_t term;

        if (__builtin_mul_overflow(v->values.items[i], (int64_t)v->weights.items[i], &term) ||
            __builtin_add_overflow(sum, term, &sum))
            return false;
    }
    *out = sum;
    return true;
}

bool hand_largest(int64_t *out, const forms_series *v)
{
    if (v->values.count == 0)
        return false;

    int64_t largest = v->values.items[0];
    for (size_t i = 1; i < v->values.count; i++)
        if (v->values.items[i] > largest)
            largest = v->values.items[i];
    *out = largest;
    return true;
}

bool hand_ascending(bool *out, const forms_series *v)
{
    size_t i = 1;

    while (i < v->values.count && v->values.items[i - 1] < v->values.items[i])
        i++;
    *out = i >= v->values.count;
    return true;
}

static bool contains(const int64_t *items, size_t count, int64_t wanted)
{
    for (size_t i = 0; i < count; i++)
        if (items[i] == wanted)
            return true;
    return false;
}

bool hand_distinct(bool *out, const forms_series *v)
{
    size_t i = 1;

    while (i < v->values.count && !contains(v->values.items, i, v->values.items[i]))
        i++;
    *out = i >= v->values.count;
    return true;
}

bool hand_has_zero(bool *out, const forms_series *v)
{
    *out = contains(v->values.items, v->values.count, 0);
    return true;
}

static int compare_keys(const void *left, const void *right)
{
    const shapec_str *a = left;
    const shapec_str *b = right;
    const int order = memcmp(a->data, b->data, a->size < b->size ? a->size : b->size);

    return order ? order : (a->size > b->size) - (a->size < b->size);
}

/* Stands in for a check of UTF-8, at no more than its cost. */
static bool is_ascii(shapec_str text)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] & 0x80)
            return false;
    return true;
}

bool hand_cost(uint64_t *out, const forms_basket *v)
{
    const forms_basket_prices_entry *prices = v->prices.items;
    uint64_t sum = 0;

    for (size_t i = 0; i < v->prices.count; i++)
        if (!is_ascii(prices[i].key) || (i && compare_keys(&prices[i - 1], &prices[i]) >= 0))
            return false;
    for (size_t i = 0; i < v->wanted.count; i++) {
        const forms_basket_prices_entry *entry =
            bsearch(&v->wanted.items[i], prices, v->prices.count, sizeof *prices, compare_keys);

        if (!is_ascii(v->wanted.items[i]) || !entry ||
            __builtin_add_overflow(sum, entry->value, &sum))
            return false;
    }
    *out = sum;
    return true;
}

static bool is_shape(const loco_tensor_shape *shape)
{
    if (shape->rank > LOCO_MAX_RANK)
        return false;
    for (size_t i = 0; i < shape->rank; i++)
        if (shape->dims[i] < SHAPEC_DIM_UNKNOWN)
            return false;
    return true;
}

bool hand_offset(uint64_t *out, const loco_tensor_index *v, const loco_tensor_shape *shape)
{
    uint64_t offset = 0;

    if (v->rank > LOCO_MAX_RANK || v->rank != shape->rank)
        return false;
    for (size_t i = 0; i < v->rank; i++)
        if (shape->dims[i] < 0 || v->coords[i] >= (uint64_t)shape->dims[i] ||
            __builtin_mul_overflow(offset, (uint64_t)shape->dims[i], &offset) ||
            __builtin_add_overflow(offset, v->coords[i], &offset))
            return false;
    *out = offset;
    return true;
}

bool hand_apply(loco_tensor_shape *out, const forms_permutation *v, const loco_tensor_shape *shape)
{
    const loco_tensor_shape input = *shape; /* which may be `out` */

    if (v->axes.count > LOCO_MAX_RANK || !is_shape(shape))
        return false;
    for (size_t i = 0; i < v->axes.count; i++)
        if (v->axes.items[i] >= input.rank)
            return false;
    for (size_t i = 0; i < v->axes.count; i++)
        out->dims[i] = input.dims[v->axes.items[i]];
    out->rank = (uint32_t)v->axes.count;
    return true;
}

bool hand_broadcast(loco_tensor_shape *out, const loco_tensor_shape *a, const loco_tensor_shape *b)
{
    if (!is_shape(a) || !is_shape(b))
        return false;

    const loco_tensor_shape *shorter = a->rank < b->rank ? a : b;
    loco_tensor_shape result = *(shorter == a ? b : a);
    shapec_dim *tail = result.dims + (result.rank - shorter->rank);

    for (size_t i = 0; i < shorter->rank; i++) {
        const shapec_dim other = shorter->dims[i];

        if (tail[i] == 1 || (tail[i] == SHAPEC_DIM_UNKNOWN && other != 1))
            tail[i] = other;
        else if (other != tail[i] && other != 1 && other != SHAPEC_DIM_UNKNOWN)
            return false;
    }
    *out = result;
    return true;
}

static bool steps(shapec_dim *out, const loco_sliding *v, shapec_dim size, int64_t taps,
                  int64_t step, int64_t spacing, int64_t before, int64_t after)
{
    int64_t padded;
    int64_t reach;

    if (size < SHAPEC_DIM_UNKNOWN || !taps || !step || !spacing)
        return false;
    if (size == SHAPEC_DIM_UNKNOWN) {
        *out = size;
        return true;
    }
    if (v->pad_mode == LOCO_PAD_MODE_SAME_UPPER || v->pad_mode == LOCO_PAD_MODE_SAME_LOWER) {
        *out = size / step + (size % step != 0);
        return true;
    }
    if (__builtin_add_overflow(size, before + after, &padded) ||
        __builtin_mul_overflow(taps - 1, spacing, &reach))
        return false;
    if (reach >= padded) {
        if (!v->ceil_mode || reach - padded >= step - 1)
            return false;
        *out = size + before > 0;
        return true;
    }

    const int64_t slack = padded - reach - 1;
    const int64_t last = slack / step + (v->ceil_mode && slack % step);

    *out = last + (!v->ceil_mode || (uint64_t)last * (uint64_t)step < (uint64_t)(size + before));
    return true;
}

bool hand_pool(loco_feature_shape *out, const loco_pool2d *v, const loco_feature_shape *input)
{
    const loco_sliding *s = &v->sliding;
    const loco_padding_2d *pad = &s->padding;
    loco_feature_shape result = *input;

    if (input->count < SHAPEC_DIM_UNKNOWN || input->depth < SHAPEC_DIM_UNKNOWN ||
        (uint32_t)s->pad_mode > LOCO_PAD_MODE_SAME_LOWER ||
        (s->pad_mode != LOCO_PAD_MODE_EXPLICIT &&
         (pad->top | pad->bottom | pad->left | pad->right)))
        return false;
    if (!steps(&result.height, s, input->height, v->window.vertical, s->stride.vertical,
               s->dilation.vertical, pad->top, pad->bottom) ||
        !steps(&result.width, s, input->width, v->window.horizontal, s->stride.horizontal,
               s->dilation.horizontal, pad->left, pad->right))
        return false;
    *out = result;
    return true;
}
