/* The same functions as a careful person would write them. Each is false where shapec's fails. */
#ifndef BENCH_EXPRESSIONS_BY_HAND_H
#define BENCH_EXPRESSIONS_BY_HAND_H

#include "forms.gen.h"
#include "loco_ops.gen.h"

bool hand_total(int64_t *out, const forms_series *v);
bool hand_total_weight(uint64_t *out, const forms_series *v);
bool hand_positive_total(int64_t *out, const forms_series *v);
bool hand_dot(int64_t *out, const forms_series *v);
bool hand_odd_weight(uint64_t *out, const forms_series *v);
bool hand_largest(int64_t *out, const forms_series *v);
bool hand_ascending(bool *out, const forms_series *v);
bool hand_distinct(bool *out, const forms_series *v);
bool hand_has_zero(bool *out, const forms_series *v);
bool hand_cost(uint64_t *out, const forms_basket *v);
bool hand_offset(uint64_t *out, const loco_tensor_index *v, const loco_tensor_shape *shape);
bool hand_apply(loco_tensor_shape *out, const forms_permutation *v, const loco_tensor_shape *shape);
bool hand_broadcast(loco_tensor_shape *out, const loco_tensor_shape *a, const loco_tensor_shape *b);
bool hand_pool(loco_feature_shape *out, const loco_pool2d *v, const loco_feature_shape *input);

#endif
