prefix: concat
doc: The shape that Concat gives.
imports: [loco_tensor.yaml]

functions:
  output_shape:
    params: {a: tensor_shape, b: tensor_shape, axis: i64}
    let:
      along: axis + a.rank if axis < 0 else axis
    requires:
      - a.rank == b.rank
      - 0 <= along < a.rank
      - rule: all(i == along or a.dims[i] == b.dims[i] for i in range(a.rank))
        message: the inputs may differ only along the axis
        if_unknown: pass
    returns: tensor_shape
    value: >-
      tensor_shape(dims=[
        a.dims[i] + b.dims[i] if i == along else a.dims[i] if known(a.dims[i]) else b.dims[i]
        for i in range(a.rank)])
    examples:
      - {args: {a: [unknown, 2], b: [4, 3], axis: -1}, gives: [4, 5]}
      - {args: {a: [1, 2], b: [4, 3], axis: 1}, fails: INVALID}
