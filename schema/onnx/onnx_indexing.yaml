prefix: onnx
doc: Operators that pick or replace elements by their indices.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  indexing_op:
    variants:
      Compress: Compress
      Gather: Gather
      GatherElements: GatherElements
      GatherND: GatherND
      NonZero: NonZero
      Scatter: Scatter
      ScatterElements: ScatterElements
      ScatterND: ScatterND
      Slice: Slice
      TensorScatter: TensorScatter
      TopK: TopK
      Unique: Unique

  Slice:
    doc: From opset 10, the lists are inputs, and there may be steps.
    fields:
      starts: &list {type: list(i64), max_size: max_values, view: true, optional: true}
      ends: *list
      axes: *list
    invariants:
      - starts is None or ends is None or len(ends) == len(starts)
      - starts is None or axes is None or len(axes) == len(starts)
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: opset < 10
      form:
        <<: &form {params: {node: node}, returns: signature}
        requires:
          - rule: node.opset >= 10 or starts is not None and ends is not None
            message: starts and ends are required
        value: >-
          signature(inputs=["T"] if node.opset < 10 else ["T", "U", "U", "U?", "U?"],
                    T=node.types(basic_types, bf16=13), U=index_types)
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let: &sliced
          data: node.shape(0)
          count: node.length(1) if starts is None else len(starts)
          sliced: >-
            positions(axes if axes is not None else node.ints(3).items if node.given(3) else
                      range(count), data.rank)
        requires:
          - rule: all(node.shape(i).dims == [count] for i in range(1, len(node.inputs)))
            message: starts, ends, axes and steps must be vectors of one length
          - {rule: count <= data.rank, message: there are more starts than axes}
          - rule: all(node.integer(4, n) != 0 for n in range(node.carried(4)))
            message: a step cannot be 0
        value: >-
          [steps_of(node, sliced.items.index(i), size).count if i in sliced.items else size
           for i, size in enumerate(data.dims)]
      steps_of:
        doc: What the `n`th start, end and step take from an axis of this size.
        params: {node: node, n: u64, size: dim}
        let:
          step: node.integer(4, n) if node.given(4) else 1
          start: from_start(node.integer(1, n) if starts is None else starts[n], size)
          end: from_start(node.integer(2, n) if ends is None else ends[n], size)
          first: max(start, 0) if step > 0 else min(max(start, 0), size - 1)
        returns: progression
        value: >-
          progression(first=first, step=step,
                      count=len(range(first, min(end, size) if step > 0 else max(end, -1), step)))
      element:
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        let:
          <<: *sliced
          here: coordinates(result, k)
        value: >-
          unknown if node.carried(0) == 0 else
          node.item_at(0, [steps_of(node, sliced.items.index(i), data.dims[i]).at(c)
                           if i in sliced.items else c for i, c in enumerate(here.items)])

  progression:
    fields: {first: i64, step: i64, count: dim}
    functions:
      at:
        params: {n: i64}
        returns: i64
        value: first + n * step

  Gather:
    fields: &axis
      axis: {type: i64, default: 0}
    functions:
      form:
        <<: *form
        value: signature(inputs=["T", "U"], T=node.types(basic_types, bf16=13), U=index_types)
      shape:
        <<: *shape
        let: &gather
          data: node.shape(0)
          indices: node.shape(1)
          at: position(axis, data.rank)
        requires:
          - indices_fit(node, data.dims[at])
        value: shape_or_unknown(data.dims[:at] + indices.dims + data.dims[at + 1:])
      element:
        <<: *element
        let:
          data: node.shape(0)
          at: position(axis, data.rank)
          inner: prod(data.dims[at + 1:])
          count: node.carried(1)
          index: from_start(node.integer(1, k // inner % count), data.dims[at])
        value: >-
          unknown if node.carried(0) == 0 or count == 0 else
          node.item(0, (k // inner // count * data.dims[at] + index) * inner + k % inner)

  GatherElements:
    fields: *axis
    functions:
      form:
        <<: *form
        value: >-
          signature(since=11, inputs=["T", "U"], T=node.types(basic_types, bf16=13), U=index_types)
      shape:
        <<: *shape
        let: *gather
        requires:
          - indices.rank == data.rank
          - indices_fit(node, data.dims[at])
        value: indices
      element:
        <<: *element
        let:
          at: position(axis, result.rank)
          here: coordinates(result, k)
          index: from_start(node.integer(1, k), node.shape(0).dims[at])
        value: node.item_at(0, [index if i == at else c for i, c in enumerate(here.items)])

  GatherND:
    fields:
      batch_dims: {type: natural, default: 0}
    functions:
      defines:
        <<: *defines
        value: opset >= 12
      form:
        <<: *form
        value: >-
          signature(since=11, inputs=["T", "U"], T=node.types(basic_types, bf16=13),
                    U=only_int64 | node.since(29, only_int32))
      shape:
        <<: *shape
        let: &tuples
          data: node.shape(0)
          indices: node.shape(1)
          depth: indices.dims[-1]
        requires:
          - batch_dims < data.rank and batch_dims < indices.rank
          - 1 <= depth <= data.rank - batch_dims
          - indices.dims[:batch_dims] == data.dims[:batch_dims]
        value: shape_or_unknown(indices.dims[:-1] + data.dims[batch_dims + depth:])
      element:
        <<: *element
        let:
          data: node.shape(0)
          indices: node.shape(1)
          depth: indices.dims[-1]
          here: coordinates(result, k)
          tuple: k // prod(data.dims[batch_dims + depth:])
        value: >-
          node.item_at(0, here.items[:batch_dims] +
                          [from_start(node.integer(1, tuple * depth + i), data.dims[batch_dims + i])
                           for i in range(depth)] +
                          here.items[indices.rank - 1:])

  scatter_reduction:
    values: [none, add, mul, max, min, mean]

  Scatter:
    fields: *axis
    functions:
      form:
        <<: *form
        value: >-
          signature(deprecated=node.opset >= 11, inputs=["T", "U", "T"], T=basic_types,
                    U=index_types)
      shape: &scatter
        <<: *shape
        let:
          data: node.shape(0)
          indices: node.same_shape(1, 2)
        requires:
          - indices.rank == data.rank
          - indices_fit(node, data.dims[position(axis, data.rank)])
        value: data

  ScatterElements:
    fields:
      <<: *axis
      reduction: &reduction {type: scatter_reduction, default: none}
    functions:
      defines: &reduces
        <<: *defines
        value: name != "reduction" or opset >= 16
      form:
        <<: *form
        requires: &reductions
          - rule: >-
              (node.opset >= 18 or reduction not in ["max", "min"]) and
              (node.opset >= 29 or reduction != "mean")
            message: this reduction came in a later opset
        value: >-
          signature(since=11, inputs=["T", "U", "T"], T=node.types(basic_types, bf16=13),
                    U=index_types)
      shape: *scatter
      element:
        <<: *element
        let:
          at: position(axis, result.rank)
          here: coordinates(result, k)
          hits: >-
            [[from_start(node.integer(1, n), result.dims[at]) if i == at else c
              for i, c in enumerate(coordinates(node.shape(1), n).items)] == here.items
             for n in range(node.carried(1))]
        value: >-
          unknown if node.carried(1) == 0 else node.item(0, k) if not any(hits) else
          node.item(2, hits.index(true)) if reduction == "none" and hits.count(true) == 1 else
          unknown

  ScatterND:
    fields:
      reduction: *reduction
    functions:
      defines: *reduces
      form:
        <<: *form
        requires: *reductions
        value: >-
          signature(since=11, inputs=["T", "U", "T"], T=node.types(basic_types, bf16=13),
                    U=only_int64 | node.since(29, only_int32))
      shape:
        <<: *shape
        let:
          <<: *tuples
          updates: node.shape(2)
        requires:
          - data.rank >= 1 and indices.rank >= 1
          - depth <= data.rank
          - updates.dims == indices.dims[:-1] + data.dims[depth:]
        value: data
      element:
        <<: *element
        let:
          depth: node.shape(1).dims[-1]
          here: coordinates(result, k)
          inner: prod(result.dims[depth:])
          hits: >-
            [all(from_start(node.integer(1, n * depth + i), result.dims[i]) == here.items[i]
                 for i in range(depth))
             for n in range(node.carried(1) // depth)]
        value: >-
          unknown if node.carried(1) == 0 else node.item(0, k) if not any(hits) else
          node.item(2, hits.index(true) * inner + k % inner)
            if reduction == "none" and hits.count(true) == 1 else unknown

  cache_mode:
    values: [linear, circular]

  TensorScatter:
    fields:
      axis: {type: i64, default: -2}
      mode: {type: cache_mode, default: linear}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=24, inputs=["T", "T", "int64?"],
                    T=basic_types | only_bfloat16 | float8s | int4s | only_float4 | only_float8e8m0)
      shape:
        <<: *shape
        let:
          cache: node.shape(0)
          update: node.shape(1)
          write_indices: node.shape(2)
          at: position(axis, cache.rank)
        requires:
          - update.rank == cache.rank
          - {rule: at != 0, message: the axis cannot be the batch's}
          - rule: all(i == at or update.dims[i] == cache.dims[i] for i in range(cache.rank))
            message: the update may differ from the cache only along the axis
          - update.dims[at] <= cache.dims[at]
          - write_indices.dims == [cache.dims[0]]
        value: cache

  # How many elements these pick depends on values

  Compress:
    fields:
      axis: {type: i64, optional: true, doc: "If absent, the input is flattened."}
    functions:
      form:
        <<: *form
        value: signature(inputs=["T", "bool"], T=node.types(basic_types, bf16=28))
      shape:
        <<: *shape
        let:
          input: node.shape(0)
          condition: node.shape(1)
          count: count_nonzero(node, 1)
          extent: node.length(0) if axis is None else input.dims[position(axis, input.rank)]
        requires:
          - input.rank >= 1
          - condition.rank == 1
          - rule: all(node.integer(1, n) == 0 for n in range(extent, node.carried(1)))
            message: the condition picks an element past the end
        value: >-
          [count] if axis is None else with_extent(input, position(axis, input.rank), count)
      element:
        <<: *element
        value: >-
          node.item(0, nth_nonzero(node, 1, k)) if result.rank == 1 else unknown

  NonZero:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(outputs=["int64"], T=node.types(basic_types, bf16=13))
      shape:
        <<: *shape
        value: "[node.shape(0).rank, count_nonzero(node, 0)]"
      element:
        <<: *element
        let:
          found: coordinates(node.shape(0), nth_nonzero(node, 0, k % result.dims[1]))
        value: scalar(int=found.items[k // result.dims[1]])

  TopK:
    doc: From opset 10, k is an input.
    fields:
      axis: {type: i64, default: -1}
      k: {type: positive, optional: true}
      largest: {type: flag, default: 1}
      sorted: {type: flag, default: 1}
    functions:
      defines:
        <<: *defines
        value: name == "axis" or (opset < 10 if name == "k" else opset >= 11)
      form:
        <<: *form
        requires:
          - {rule: node.opset >= 10 or k is not None, message: k is required}
        value: >-
          signature(inputs=["T"] if node.opset < 10 else ["T", "int64"], outputs=["T", "int64"],
                    T=node.types(ieee_floats, bf16=24) | node.since(11, all_ints))
      shape:
        <<: *shape
        let:
          X: node.shape(0)
          K: node.extent(1) if k is None else k
          at: position(axis, X.rank)
        requires:
          - {rule: "node.shape(1).dims == [1]", message: K must be a vector of one element}
          - 1 <= K <= X.dims[at]
        value: with_extent(X, at, K)

  Unique:
    fields:
      axis: {type: i64, optional: true, doc: "If absent, the input is flattened."}
      sorted: {type: flag, default: 1}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=11, outputs=["T", "int64?", "int64?", "int64?"],
                    T=node.types(basic_types, bf16=28))
      shape:
        <<: *shape
        let: {X: node.shape(0), at: "position(axis, X.rank)"}
        value: >-
          [node.length(0) if axis is None else X.dims[at]] if output == 2 else
          [unknown] if output > 0 or axis is None else with_extent(X, at, unknown)

functions:
  from_start:
    doc: An index, where a negative one counts from the end.
    params: {index: i64, extent: dim}
    returns: i64
    value: index + extent if index < 0 else index

  indices_fit:
    doc: Checks the indices in input 1, where they are known, against an axis.
    params: {node: node, extent: dim}
    let:
      indices: "[node.integer(1, n) for n in range(node.carried(1))]"
      lowest: min((index for index in indices if known(index)), default=unknown)
      highest: max((index for index in indices if known(index)), default=unknown)
    if_unknown: pass
    requires:
      - {rule: -extent <= lowest and highest < extent, message: an index is out of range}
    returns: bool
    value: true

  count_nonzero:
    params: {node: node, input: u64}
    returns: dim
    value: >-
      len([k for k in range(node.carried(input)) if node.number(input, k) != 0])
        if node.carried(input) == node.length(input) else unknown

  nth_nonzero:
    params: {node: node, input: u64, n: u64}
    returns: u64
    value: "[k for k in range(node.carried(input)) if node.number(input, k) != 0][n]"
