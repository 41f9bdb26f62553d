prefix: op
doc: >-
  Attributes and output shapes of eight ONNX operators. Inputs that ONNX needs to be constant for
  shape inference, such as Reshape's shape, are fields here.
imports: [loco_tensor.yaml]

types:
  transpose:
    fields:
      perm:
        type: list(u32)
        max_size: max_rank
        optional: true
        doc: The input axis of each output axis. When absent, the axes are reversed.
    invariants:
      - rule: perm is None or (unique(perm) and all(axis < len(perm) for axis in perm))
        message: perm must name each axis once
    functions:
      output_shape:
        params: {data: tensor_shape}
        requires:
          - perm is None or len(perm) == data.rank
        returns: tensor_shape
        value: >-
          tensor_shape(dims=reversed(data.dims) if perm is None else
                            [data.dims[axis] for axis in perm])
        examples:
          - {self: {}, args: {data: [2, 3, 4]}, gives: [4, 3, 2]}
          - {self: {perm: [1, 0, 2]}, args: {data: [unknown, 3, 4]}, gives: [3, unknown, 4]}
          - {self: {perm: [1, 0]}, args: {data: [2, 3, 4]}, fails: INVALID}
    examples:
      invalid: [{perm: [0, 0]}, {perm: [0, 2]}]

  concat:
    fields:
      axis: i64
    functions:
      output_shape:
        params:
          inputs: {type: list(tensor_shape), min_size: 1}
        let:
          rank: inputs[0].rank
          at: position(axis, rank)
          common: >-
            [max((input.dims[i] for input in inputs if known(input.dims[i])), default=unknown)
             for i in range(rank)]
        requires:
          - -rank <= axis < rank
          - all(input.rank == rank for input in inputs)
          - rule: >-
              all(input.dims[i] == common[i] for input in inputs for i in range(rank) if i != at)
            message: the inputs may differ only along the axis
            if_unknown: pass
        returns: tensor_shape
        value: >-
          tensor_shape(dims=common[:at] + [sum(input.dims[at] for input in inputs)] +
                            common[at + 1:])
        examples:
          - {self: {axis: -1}, args: {inputs: [[unknown, 3], [2, 4]]}, gives: [2, 7]}
          - {self: {axis: 0}, args: {inputs: [[unknown, 3], [2, 3]]}, gives: [unknown, 3]}
          - {self: {axis: 0}, args: {inputs: [[2, 3], [2, 4]]}, fails: INVALID}

  reshape:
    fields:
      shape:
        type: list(i64)
        min: -1
        max_size: max_rank
        doc: A -1 takes what is left over, and a 0 copies the input's extent.
      allowzero: {type: bool, default: false, doc: A 0 is an extent of 0.}
    invariants:
      - rule: shape.count(-1) <= 1
        message: only one extent can be left to infer
      - rule: not (allowzero and 0 in shape and -1 in shape)
        message: an extent cannot be inferred beside one of 0
    relations:
      copying:
        doc: The output has the input's extent along this axis.
        params: {axis: u32}
        rules:
          - not allowzero and axis < len(shape) and shape[axis] == 0
    functions:
      output_shape:
        doc: Copied extents cancel out, so an unknown batch does not hide the inferred extent.
        params: {data: tensor_shape}
        let:
          copied: prod(extent for i, extent in enumerate(data.dims) if copying(i))
          others: prod(extent for i, extent in enumerate(data.dims) if not copying(i))
          stated: prod(extent for i, extent in enumerate(shape) if extent != -1 and not copying(i))
        requires:
          - rule: all(i < data.rank for i in range(len(shape)) if copying(i))
            message: a 0 has no extent to copy
          - rule: >-
              copied != 0 and others % stated == 0 if -1 in shape else
              copied == 0 or others == stated
            message: the number of elements must stay the same
            if_unknown: pass
        returns: tensor_shape
        value: >-
          tensor_shape(dims=[
            data.dims[i] if copying(i) else others // stated if extent == -1 else extent
            for i, extent in enumerate(shape)])
        examples:
          - {self: {shape: [0, -1]}, args: {data: [unknown, 3, 4]}, gives: [unknown, 12]}
          - {self: {shape: [-1, 6]}, args: {data: [2, 3, 4]}, gives: [4, 6]}
          - {self: {shape: [4, 0], allowzero: true}, args: {data: [0, 3]}, gives: [4, 0]}
          - {self: {shape: [5, -1]}, args: {data: [2, 3, 4]}, fails: INVALID}
    examples:
      invalid: [{shape: [-1, -1]}, {shape: [-2]}, {shape: [0, -1], allowzero: true}]

  squeeze:
    fields:
      axes:
        type: list(i64)
        max_size: max_rank
        optional: true
        doc: When absent, every axis whose extent is 1.
    functions:
      output_shape:
        params: {data: tensor_shape}
        let:
          dropped: "[position(axis, data.rank) for axis in axes]"
        requires:
          - axes is None or unique(dropped)
          - rule: axes is None or all(data.dims[i] == 1 for i in dropped)
            message: only an extent of 1 can be squeezed
            if_unknown: pass
        returns: tensor_shape
        value: >-
          tensor_shape(dims=[extent for i, extent in enumerate(data.dims)
                             if (extent != 1 if axes is None else i not in dropped)])
        examples:
          - {self: {}, args: {data: [1, 3, 1]}, gives: [3]}
          - {self: {axes: [-1]}, args: {data: [1, 3, unknown]}, gives: [1, 3]}
          - {self: {}, args: {data: [1, unknown]}, fails: UNKNOWN}
          - {self: {axes: [1]}, args: {data: [1, 3]}, fails: INVALID}

  reduce:
    doc: ReduceSum, ReduceMean, ReduceMax and their kin.
    fields:
      axes: {type: list(i64), max_size: max_rank, default: [], doc: None means all.}
      keepdims: {type: bool, default: true}
      noop_with_empty_axes: {type: bool, default: false, doc: No axes means none.}
    functions:
      output_shape:
        params: {data: tensor_shape}
        let:
          reduced: >-
            range(data.rank) if axes == [] and not noop_with_empty_axes else
            [position(axis, data.rank) for axis in axes]
        requires:
          - unique(reduced)
        returns: tensor_shape
        value: >-
          tensor_shape(dims=[1 if i in reduced else extent for i, extent in enumerate(data.dims)
                             if keepdims or i not in reduced])
        examples:
          - {self: {}, args: {data: [2, unknown]}, gives: [1, 1]}
          - {self: {axes: [-2], keepdims: false}, args: {data: [2, 3, 4]}, gives: [2, 4]}
          - {self: {noop_with_empty_axes: true}, args: {data: [2, 3]}, gives: [2, 3]}
          - {self: {axes: [2]}, args: {data: [2, 3]}, fails: INVALID}

  gather:
    fields:
      axis: {type: i64, default: 0}
    functions:
      output_shape:
        params: {data: tensor_shape, indices: tensor_shape}
        let:
          at: position(axis, data.rank)
        returns: tensor_shape
        value: tensor_shape(dims=data.dims[:at] + indices.dims + data.dims[at + 1:])
        examples:
          - {self: {}, args: {data: [1000, 64], indices: [unknown, 8]}, gives: [unknown, 8, 64]}
          - {self: {axis: -1}, args: {data: [2, 3], indices: []}, gives: [2]}
          - {self: {}, args: {data: [], indices: [1]}, fails: INVALID}

  slice:
    fields:
      count: {type: u32, max: max_rank}
      starts: {type: list(i64), size: count}
      ends: {type: list(i64), size: count}
      axes: {type: list(i64), size: count, optional: true, doc: "When absent: 0, 1, 2, ..."}
      steps: {type: list(i64), size: count, optional: true, doc: "When absent, each is 1."}
    invariants:
      - rule: steps is None or 0 not in steps
        message: a step cannot be 0
    functions:
      extent:
        doc: What the `n`th start, end and step leave of an axis of this size.
        params: {n: u32, size: dim}
        let:
          step: 1 if steps is None else steps[n]
          start: starts[n] + size if starts[n] < 0 else starts[n]
          end: ends[n] + size if ends[n] < 0 else ends[n]
        returns: dim
        value: >-
          len(range(max(start, 0), min(end, size), step)) if step > 0 else
          len(range(min(max(start, 0), size - 1), max(end, -1), step))
      output_shape:
        params: {data: tensor_shape}
        let:
          sliced: "[position(n if axes is None else axes[n], data.rank) for n in range(count)]"
        requires:
          - unique(sliced)
        returns: tensor_shape
        value: >-
          tensor_shape(dims=[extent(sliced.index(i), size) if i in sliced else size
                             for i, size in enumerate(data.dims)])
        examples:
          - {self: {starts: [1], ends: [1000]}, args: {data: [4, unknown]}, gives: [3, unknown]}
          - self: {starts: [-1], ends: [-9223372036854775808], axes: [1], steps: [-2]}
            args: {data: [2, 5]}
            gives: [2, 3]
          - {self: {starts: [0, 0], ends: [1, 1], axes: [1, -1]}, args: {data: [2, 5]}, fails: INVALID}
    examples:
      invalid: [{starts: [0], ends: []}, {starts: [0], ends: [1], steps: [0]}]

  mat_mul:
    doc: The matrix product, by NumPy's rule.
    fields: {}
    functions:
      output_shape:
        params: {a: tensor_shape, b: tensor_shape}
        let:
          batch: tensor_shape(dims=a.dims[:-2]).broadcast(tensor_shape(dims=b.dims[:-2]))
          rows: a.dims[-2:-1]
          columns: b.dims[-1:] if b.rank > 1 else []
        requires:
          - a.rank >= 1 and b.rank >= 1
          - rule: a.dims[-1] == b.dims[-min(b.rank, 2)]
            message: the inner extents must agree
            if_unknown: pass
        returns: tensor_shape
        value: tensor_shape(dims=batch.dims + rows + columns)
        examples:
          - {self: {}, args: {a: [unknown, 1, 2, 3], b: [5, 3, 4]}, gives: [unknown, 5, 2, 4]}
          - {self: {}, args: {a: [3], b: [3]}, gives: []}
          - {self: {}, args: {a: [2, 3], b: [4, 2]}, fails: INVALID}

  operation:
    variants:
      Transpose: transpose
      Concat: concat
      Reshape: reshape
      Squeeze: squeeze
      Reduce: reduce
      Gather: gather
      Slice: slice
      MatMul: mat_mul

  node:
    doc: An operation, and the shapes of its inputs.
    fields:
      op: operation
      inputs: {type: list(tensor_shape), min_size: 1}
    invariants:
      - rule: >-
          op.kind == "Concat" or len(inputs) == (2 if op.kind in ["Gather", "MatMul"] else 1)
        message: wrong number of inputs
    functions:
      output_shape:
        returns: tensor_shape
        value: >-
          op.Transpose.output_shape(inputs[0]) if op.kind == "Transpose" else
          op.Concat.output_shape(inputs) if op.kind == "Concat" else
          op.Reshape.output_shape(inputs[0]) if op.kind == "Reshape" else
          op.Squeeze.output_shape(inputs[0]) if op.kind == "Squeeze" else
          op.Reduce.output_shape(inputs[0]) if op.kind == "Reduce" else
          op.Gather.output_shape(inputs[0], inputs[1]) if op.kind == "Gather" else
          op.Slice.output_shape(inputs[0]) if op.kind == "Slice" else
          op.MatMul.output_shape(inputs[0], inputs[1])

functions:
  position:
    doc: An axis counted from the front, where a negative one counts from the back.
    params: {axis: i64, rank: u32}
    requires:
      - -rank <= axis < rank
    returns: u32
    value: axis % rank
