doc: One function for each form of expression.
imports: [loco_tensor.yaml]

types:
  series:
    fields:
      values: list(i64)
      weights: list(u32)
    functions:
      total:
        returns: i64
        value: sum(values)
      total_weight:
        returns: u64
        value: sum(weights)
      positive_total:
        returns: i64
        value: sum(x for x in values if x > 0)
      dot:
        returns: i64
        value: sum(x * w for x, w in zip(values, weights))
      odd_weight:
        returns: u64
        value: sum(weights[1::2])
      largest:
        returns: i64
        value: max(values)
      ascending:
        returns: bool
        value: all(a < b for a, b in zip(values, values[1:]))
      distinct:
        returns: bool
        value: unique(values)
      has_zero:
        returns: bool
        value: 0 in values

  basket:
    fields:
      prices: map(u32)
      wanted: list(string)
    functions:
      cost:
        returns: u64
        value: sum(prices[name] for name in wanted)

  permutation:
    fields:
      axes: {type: list(u8), max_size: max_rank}
    functions:
      apply:
        params: {shape: tensor_shape}
        returns: tensor_shape
        value: tensor_shape(dims=[shape.dims[axis] for axis in axes])
