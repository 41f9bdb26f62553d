prefix: onnx
doc: Operators that reduce or accumulate along axes.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  reduction_op:
    variants:
      ArgMax: ArgMax
      ArgMin: ArgMin
      CumProd: CumProd
      CumSum: CumSum
      LogCumSumExp: LogCumSumExp
      ReduceL1: reduce
      ReduceL2: reduce
      ReduceLogSum: reduce_log
      ReduceLogSumExp: reduce_log
      ReduceMax: ReduceMax
      ReduceMean: reduce
      ReduceMin: ReduceMin
      ReduceProd: ReduceProd
      ReduceSum: ReduceSum
      ReduceSumSquare: reduce

  reduce:
    doc: ReduceMean and its kin. From opset 18, the axes are an input.
    fields: &reduce
      axes: {type: list(i64), max_size: max_values, view: true, optional: true}
      keepdims: {type: flag, default: 1}
      noop_with_empty_axes: {type: flag, default: 0, doc: "No axes means none, and not all."}
    functions: &reducing
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: name == "keepdims" or (name == "axes") == (opset < 18)
      form:
        <<: &form {params: {node: node}, returns: signature}
        let: &inputs_18
          count: 1 if node.opset < 18 else 2
        value: signature(inputs=["T", "int64?"][:count], T=node.types(wide_numbers, bf16=13))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let: &reduced
          data: node.shape(0)
          reduced: reduced_axes(node, axes, noop_with_empty_axes)
        value: >-
          [1 if i in reduced.items else extent for i, extent in enumerate(data.dims)
           if keepdims == 1 or i not in reduced.items] if known(reduced) else
          shape_without_axes(node, axes, keepdims, noop_with_empty_axes)

  reduce_log:
    doc: ReduceLogSum and ReduceLogSumExp, which take no integers from opset 28.
    fields: *reduce
    functions:
      <<: *reducing
      form:
        <<: *form
        let: *inputs_18
        value: >-
          signature(inputs=["T", "int64?"][:count],
                    T=node.types(wide_numbers, bf16=13) if node.opset < 28 else all_floats)

  ReduceMax:
    fields: *reduce
    functions: &extreme
      <<: *reducing
      form:
        <<: *form
        let: *inputs_18
        value: >-
          signature(inputs=["T", "int64?"][:count],
                    T=node.types(wide_numbers, bf16=13) | node.since(12, int8s) |
                      node.since(20, only_bool))
      element: &of_terms
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        let:
          terms: terms_of(node, reduced_axes(node, axes, noop_with_empty_axes), k)
        value: scalar(int=max(terms.items))

  ReduceMin:
    fields: *reduce
    functions: {<<: *extreme, element: {<<: *of_terms, value: scalar(int=min(terms.items))}}

  ReduceProd:
    fields: *reduce
    functions: {<<: *reducing, element: {<<: *of_terms, value: product_of(terms)}}

  ReduceSum:
    doc: From opset 13, the axes are an input.
    fields: *reduce
    functions:
      <<: *reducing
      defines:
        <<: *defines
        value: name == "keepdims" or (name == "axes") == (opset < 13)
      form:
        <<: *form
        value: >-
          signature(inputs=["T"] if node.opset < 13 else ["T", "int64?"],
                    T=node.types(wide_numbers, bf16=13))
      element: {<<: *of_terms, value: sum_of(terms)}

  ArgMax:
    fields: &arg
      axis: {type: i64, default: 0}
      keepdims: {type: flag, default: 1}
      select_last_index: {type: flag, default: 0}
    functions: &finding
      defines:
        <<: *defines
        value: name != "select_last_index" or opset >= 12
      form:
        <<: *form
        value: signature(outputs=["int64"], T=node.types(numbers, bf16=13))
      shape:
        <<: *shape
        let: {data: node.shape(0), at: "position(axis, data.rank)"}
        value: data.dims[:at] + [1] * keepdims + data.dims[at + 1:]
      element: &index_of_term
        <<: *element
        let:
          terms: terms_of(node, positions([axis], node.shape(0).rank), k)
        value: index_of(terms, max(terms.items), select_last_index)

  ArgMin:
    fields: *arg
    functions:
      <<: *finding
      element: {<<: *index_of_term, value: "index_of(terms, min(terms.items), select_last_index)"}

  CumSum:
    fields: &scan
      exclusive: {type: flag, default: 0}
      reverse: {type: flag, default: 0}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=11, inputs=["T", "U"], U=index_types,
                    T=only_float | only_double | wide_ints | node.since(14, all_floats))
      shape: &scanned
        <<: *shape
        let: {x: node.shape(0), axis: node.integer(1)}
        requires:
          - {rule: node.is_scalar(1), message: the axis must be a scalar}
          - x.rank >= 1
          - -x.rank <= axis < x.rank
        value: x
      element:
        <<: *element
        value: sum_of(terms_so_far(node, k, exclusive, reverse))

  CumProd:
    fields: *scan
    functions:
      form:
        <<: *form
        value: >-
          signature(since=26, inputs=["T", "U"], T=wide_numbers | only_bfloat16, U=index_types)
      shape: *scanned
      element:
        <<: *element
        value: product_of(terms_so_far(node, k, exclusive, reverse))

  LogCumSumExp:
    fields:
      axis: {type: i64, default: 0}
    functions:
      form:
        <<: *form
        value: signature(since=29, T=all_floats)
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires:
          - -X.rank <= axis < X.rank
        value: X

  terms:
    doc: The integers that go into one element.
    transparent: true
    fields:
      items: {type: list(i64), max_size: max_values}

functions:
  reduced_axes:
    doc: The axes that a node reduces, from its attribute or its second input. They may repeat.
    params:
      node: node
      axes: &axes {type: list(i64), max_size: max_values, optional: true}
      noop: flag
    let:
      rank: node.shape(0).rank
      named: axes if axes is not None else node.ints(1).items if node.given(1) else []
    returns: integers
    value: >-
      range(rank) if len(named) == 0 and noop == 0 else
      [position(axis, rank) for axis in named]

  shape_without_axes:
    doc: What is left to know of a reduction's shape when its axes or its input's rank are unknown.
    params: {node: node, axes: *axes, keepdims: flag, noop: flag}
    let:
      count: len(axes) if axes is not None else node.length(1) if node.given(1) else 0
    returns: tensor_shape
    value: >-
      [1 if known(extent) and extent == 1 else unknown for extent in node.shape(0).dims]
        if keepdims == 1 else
      [] if count == 0 and noop == 0 else unknown

  terms_of:
    doc: The integers of the first input that are reduced to element `k`.
    params: {node: node, reduced: integers, k: u32}
    let:
      data: node.shape(0)
      kept: tensor_shape(dims=[1 if i in reduced.items else n for i, n in enumerate(data.dims)])
      here: coordinates(kept, k)
    returns: terms
    value: >-
      unknown if node.carried(0) == 0 else
      [node.integer(0, n) for n in range(node.carried(0))
       if all(i in reduced.items or c == here.items[i]
              for i, c in enumerate(coordinates(data, n).items))]

  terms_so_far:
    doc: The integers of the first input that are accumulated in element `k`.
    params: {node: node, k: u32, exclusive: flag, reverse: flag}
    let:
      x: node.shape(0)
      at: position(node.integer(1), x.rank)
      stride: prod(x.dims[at + 1:])
      here: k // stride % x.dims[at]
      count: x.dims[at] - here if reverse == 1 else here + 1
    returns: terms
    value: >-
      [node.integer(0, k + n * stride if reverse == 1 else k - n * stride)
       for n in range(exclusive, count)]

  sum_of:
    params: {terms: terms}
    returns: scalar
    value: scalar(int=sum(terms.items)) if sum(abs(f64(x)) for x in terms.items) < 9e18 else unknown

  product_of:
    params: {terms: terms}
    returns: scalar
    value: >-
      scalar(int=prod(terms.items)) if prod(abs(f64(x)) for x in terms.items) < 9e18 else unknown

  index_of:
    params: {terms: terms, term: i64, last: flag}
    returns: scalar
    value: >-
      scalar(int=len(terms.items) - 1 - reversed(terms.items).index(term) if last == 1 else
                 terms.items.index(term))
