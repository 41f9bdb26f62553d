prefix: loco
doc: Shapes whose rank may be unknown.
imports: [loco_tensor.yaml]

types:
  dynamic_shape:
    doc: >-
      What is known of a tensor's shape. It lies inline, so a function can return one.
      `{}` has an unknown rank, and `{ranked: []}` is a scalar's.
    fields:
      ranked: {type: tensor_shape, optional: true, doc: Absent if the rank is unknown.}
    functions:
      shape:
        doc: The shape, if its rank is known.
        returns: tensor_shape
        value: unknown if ranked is None else ranked
        examples:
          - {self: {ranked: [2, unknown]}, gives: [2, unknown]}
          - {self: {}, fails: UNKNOWN}
      rank:
        doc: The number of axes.
        returns: dim
        value: unknown if ranked is None else ranked.rank
        examples:
          - {self: {ranked: []}, gives: 0}
          - {self: {}, gives: unknown}
      extent:
        doc: The extent along an axis; a negative one counts from the end.
        params: {axis: i64}
        returns: dim
        value: unknown if ranked is None else ranked.dims[axis]
        examples:
          - {self: {ranked: [2, 3]}, args: {axis: -1}, gives: 3}
          - {self: {ranked: [2, 3]}, args: {axis: 2}, fails: OUT_OF_RANGE}
          - {self: {}, args: {axis: 2}, gives: unknown}
      num_elements:
        doc: The number of elements; 1 for a scalar.
        returns: dim
        value: unknown if ranked is None else ranked.num_elements()
        examples:
          - {self: {ranked: [2, 3]}, gives: 6}
          - {self: {}, gives: unknown}
      broadcast:
        doc: The shape of an element-wise result, by NumPy's rule.
        params: {other: dynamic_shape}
        returns: dynamic_shape
        value: >-
          dynamic_shape() if ranked is None or other.ranked is None
          else dynamic_shape(ranked=ranked.broadcast(other.ranked))
        examples:
          - {self: {ranked: [8, 1]}, args: {other: {ranked: [5]}}, gives: {ranked: [8, 5]}}
          - {self: {ranked: [8, 1]}, args: {other: {}}, gives: {}}
          - {self: {ranked: [2]}, args: {other: {ranked: [3]}}, fails: INVALID}
    examples:
      valid: [{}, {ranked: []}, {ranked: [unknown, 10]}]
      invalid: [{ranked: [-2]}]
