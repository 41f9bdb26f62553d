prefix: onnx
doc: Operators that reshape, reorder, join, split or repeat tensors.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  layout_op:
    variants:
      CenterCropPad: CenterCropPad
      Concat: Concat
      DepthToSpace: DepthToSpace
      Expand: Expand
      Flatten: Flatten
      Pad: Pad
      Reshape: Reshape
      ReverseSequence: ReverseSequence
      SpaceToDepth: SpaceToDepth
      Split: Split
      Squeeze: Squeeze
      Tile: Tile
      Transpose: Transpose
      Trilu: Trilu
      Unsqueeze: Unsqueeze

  Reshape:
    doc: In the new shape, -1 takes what is left over and 0 copies the input's extent.
    fields:
      allowzero: {type: flag, default: 0, doc: A 0 is an extent of 0.}
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: opset >= 14
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: >-
          signature(inputs=["T", "int64"], T=node.types(basic_types, bf16=13, narrow=19))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let:
          rank: node.shape(1).dims[0]
          stated: node.ints(1)
        requires:
          - {rule: node.shape(1).rank == 1, message: the new shape must be a vector}
        value: >-
          unknown if rank > max_rank else
          reshaped(node.shape(0), stated) if known(stated) and known(node.shape(0)) else
          [loose_extent(node, axis) for axis in range(rank)]
      reshaped:
        doc: Copied extents cancel out, so an unknown batch does not hide the one left over.
        params: {data: tensor_shape, shape: integers}
        let:
          wanted: shape.items
          copies: "[allowzero == 0 and extent == 0 for extent in wanted]"
          copied: prod(extent for extent, copy in zip(data.dims, copies) if copy)
          others: >-
            prod(extent for i, extent in enumerate(data.dims) if i >= len(wanted) or not copies[i])
          stated: prod(extent for extent, copy in zip(wanted, copies) if extent != -1 and not copy)
          open: wanted.count(-1)
        if_unknown: pass
        requires:
          - {rule: all(extent >= -1 for extent in wanted), message: an extent is below -1}
          - {rule: open <= 1, message: only one extent can be -1}
          - {rule: "not any(copies[data.rank:])", message: a 0 has no extent to copy}
          - rule: open == 0 or stated != 0 and copied != 0
            message: a -1 cannot stand beside an extent of 0
          - rule: open == 1 or copied == 0 or others == stated
            message: the number of elements must stay the same
          - rule: open == 0 or others % stated == 0
            message: no extent in place of the -1 keeps the number of elements
        returns: tensor_shape
        value: >-
          [data.dims[i] if copies[i] else others // stated if extent == -1 else extent
           for i, extent in enumerate(wanted)]
        examples:
          - {args: {data: [unknown, 3, 4], shape: [0, -1]}, gives: [unknown, 12]}
          - {args: {data: [2, 3, 4], shape: [5, -1]}, fails: INVALID}
      loose_extent:
        doc: One extent, where the input's rank or a part of the new shape is unknown.
        params: {node: node, axis: u32}
        let:
          extent: node.integer(1, axis)
          data: node.shape(0)
        if_unknown: pass
        requires:
          - {rule: extent >= -1, message: an extent is below -1}
          - rule: extent != -1 or all(node.integer(1, i) != -1 for i in range(axis))
            message: only one extent can be -1
          - rule: extent != 0 or allowzero == 1 or axis < data.rank
            message: a 0 has no extent to copy
        returns: dim
        value: unknown if extent == -1 else data.dims[axis] if extent == allowzero == 0 else extent
      element: &in_order
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        value: node.item(0, k)

  Flatten:
    fields:
      axis: {type: i64, default: 1}
    functions:
      form: &any_type
        <<: *form
        value: signature(T=node.types(basic_types, bf16=13, narrow=21))
      shape:
        <<: *shape
        let: {input: node.shape(0)}
        requires:
          - (0 if node.opset < 11 else -input.rank) <= axis <= input.rank
        value: "[1 if axis == 0 else prod(input.dims[:axis]), prod(input.dims[axis:])]"
      element: *in_order

  Squeeze:
    doc: With no axes, it drops each extent of 1. From opset 13, the axes are an input.
    fields: &axes
      axes: {type: list(i64), max_size: max_values, view: true, optional: true}
    functions:
      defines: &until_13
        <<: *defines
        value: opset < 13
      form:
        <<: *form
        value: >-
          signature(inputs=["T"] if node.opset < 13 else ["T", "int64?"],
                    T=node.types(basic_types, bf16=13, narrow=21))
      shape:
        <<: *shape
        let:
          data: node.shape(0)
          named: axes is not None or node.given(1)
          dropped: >-
            integers(items=[position(axis, data.rank)
                            for axis in (node.ints(1).items if axes is None else axes)])
        requires:
          - rule: not named or all(data.dims[i] == 1 for i in dropped.items)
            message: only an extent of 1 can be squeezed
        value: >-
          [extent for i, extent in enumerate(data.dims)
           if (i not in dropped.items if named else extent != 1)]
      element: *in_order

  Unsqueeze:
    doc: From opset 13, the axes are an input.
    fields: *axes
    functions:
      defines: *until_13
      form:
        <<: *form
        requires:
          - {rule: node.opset >= 13 or axes is not None, message: axes is required}
        value: >-
          signature(inputs=["T"] if node.opset < 13 else ["T", "int64"],
                    T=node.types(basic_types, bf16=13, narrow=21))
      shape:
        <<: *shape
        let:
          data: node.shape(0)
          rank: data.rank + (node.length(1) if axes is None else len(axes))
          added: positions(node.ints(1).items if axes is None else axes, rank)
        value: >-
          unknown if rank > max_rank else
          unknown_extents(rank) if not known(added) else
          [1 if i in added.items else data.dims[i - len([a for a in added.items if a < i])]
           for i in range(rank)]
      element: *in_order

  Transpose:
    fields:
      perm: {type: list(natural), optional: true, doc: "If absent, the axes are reversed."}
    invariants:
      - rule: perm is None or unique(perm) and all(axis < len(perm) for axis in perm)
        message: perm must name each axis once
    functions:
      form: *any_type
      shape:
        <<: *shape
        let: {data: node.shape(0)}
        requires:
          - perm is None or len(perm) == data.rank
        value: >-
          reversed(data.dims) if perm is None else
          [data.dims[axis] for axis in perm] if len(perm) <= max_rank else unknown
      element:
        <<: *element
        let: &here {here: "coordinates(result, k)"}
        value: >-
          node.item_at(0, reversed(here.items) if perm is None else
                          [here.items[perm.index(axis)] for axis in range(len(perm))])

  Expand:
    fields: {}
    functions:
      form: &with_counts
        <<: *form
        value: signature(inputs=["T", "int64"], T=node.types(basic_types, bf16=13))
      shape:
        <<: *shape
        value: node.shape(0).broadcast(node.extents(1))
      element:
        <<: *element
        value: node.broadcast_item(0, result, k)

  Tile:
    fields: {}
    functions:
      form: *with_counts
      shape:
        <<: *shape
        let: {input: node.shape(0), repeats: node.extents(1)}
        requires:
          - {rule: node.length(1) == input.rank, message: repeats must have one count for each axis}
        value: >-
          [input.dims[i] * repeats.dims[i] for i in range(either(input.rank, repeats.rank))]
      element:
        <<: *element
        let: *here
        value: node.item_at(0, [c % extent for c, extent in zip(here.items, node.shape(0).dims)])

  Concat:
    fields:
      axis: i64
    functions:
      form:
        <<: *form
        value: signature(inputs=["T*"], T=node.types(basic_types, bf16=13))
      shape:
        <<: *shape
        let:
          shapes: "[node.shape(i) for i in range(len(node.inputs))]"
          rank: max((shape.rank for shape in shapes if known(shape)), default=unknown)
          at: position(axis, rank)
        requires:
          - {rule: all(shape.rank == rank for shape in shapes), message: the ranks must be equal}
          - -rank <= axis < rank
        value: >-
          [sum(shape.dims[i] for shape in shapes) if i == at else shared_extent(node, i)
           for i in range(rank)]
      shared_extent:
        params: {node: node, other_axis: u32}
        let:
          extents: "[node.shape(i).dims[other_axis] for i in range(len(node.inputs))]"
          least: min((extent for extent in extents if known(extent)), default=unknown)
          most: max((extent for extent in extents if known(extent)), default=unknown)
        if_unknown: pass
        requires:
          - {rule: least == most, message: the inputs may differ only along the axis}
        returns: dim
        value: most
      element:
        <<: *element
        let:
          rows: prod(result.dims[:axis])
          width: prod(result.dims[axis:])
        value: >-
          [node.item(i, k // width * count + n) for i in range(len(node.inputs))
           for count in [node.length(i) // rows] for n in range(count)][k % width]

  Split:
    doc: From opset 13, the sizes are an input.
    fields:
      axis: {type: i64, default: 0}
      split: {type: list(natural), optional: true}
      num_outputs: {type: positive, optional: true, doc: The last part may be smaller.}
    functions:
      defines:
        <<: *defines
        value: name == "axis" or (opset < 13 if name == "split" else opset >= 18)
      form:
        <<: *form
        value: >-
          signature(inputs=["T"] if node.opset < 13 else ["T", "int64?"], outputs=["T*"],
                    T=node.types(basic_types, bf16=13))
      shape:
        <<: *shape
        let:
          input: node.shape(0)
          at: position(axis, input.rank)
          extent: input.dims[at]
          parts: len(node.outputs)
          listed: split is not None or node.given(1)
          total: sum(part(node, i, extent) for i in range(parts))
        requires:
          - rule: node.opset < 18 or node.given(1) != (num_outputs is not None)
            message: exactly one of split and num_outputs must be given
          - num_outputs is None or num_outputs == parts
          - rule: node.shape(1).dims == [parts] if split is None else len(split) == parts
            message: split must have one size for each output
          - {rule: not listed or total == extent, message: the sizes must add up to the extent}
          - rule: >-
              listed or (extent % parts == 0 if num_outputs is None else
                         ceil_div(extent, parts) * (parts - 1) <= extent)
            message: the extent cannot be split into this many parts
        value: with_extent(input, at, part(node, output, extent))
      part:
        doc: The size of one output along the axis.
        params: {node: node, output: u64, extent: dim}
        let:
          even: ceil_div(extent, len(node.outputs))
        returns: dim
        value: >-
          split[output] if split is not None else
          node.extent(1, output) if node.given(1) else min(even, extent - output * even)
      element:
        <<: *element
        let:
          here: coordinates(result, k)
          at: position(axis, result.rank)
          offset: sum(part(node, i, node.shape(0).dims[at]) for i in range(output))
        value: node.item_at(0, [c + offset if i == at else c for i, c in enumerate(here.items)])

  pad_mode:
    values: [constant, reflect, edge, wrap]

  Pad:
    doc: A negative amount crops. From opset 11, the amounts and the value are inputs.
    fields:
      mode: {type: pad_mode, default: constant}
      pads: {type: list(i64), optional: true}
      value: {type: f32, default: 0}
    functions:
      defines:
        <<: *defines
        value: name == "mode" or opset < 11
      form:
        <<: *form
        requires:
          - {rule: node.opset >= 11 or pads is not None, message: pads is required}
          - node.opset >= 19 or mode != "wrap"
        value: >-
          signature(inputs=["T", "int64", "T?", "U?"]
                           [:1 if node.opset < 11 else 3 if node.opset < 18 else 4],
                    T=node.types(ieee_floats, bf16=13, narrow=21) | node.since(11, numbers) |
                      node.since(13, basic_types),
                    U=index_types)
      shape:
        <<: *shape
        let:
          data: node.shape(0)
          axes: node.length(3) if node.given(3) else data.rank
          amounts: node.length(1) if pads is None else len(pads)
        requires:
          - {rule: node.shape(1).rank == 1, message: pads must be a vector}
          - {rule: amounts == 2 * axes, message: pads must have two amounts for each axis}
          - {rule: node.is_scalar(2), message: constant_value must be a scalar}
        value: >-
          [padded(extent, amount(node, i, 0), amount(node, i, 1))
           for i, extent in enumerate(data.dims)]
      amount:
        doc: What is added before an axis (side 0) or after it (side 1).
        params: {node: node, axis: u32, side: u8}
        let:
          rank: node.shape(0).rank
          axes: positions(node.ints(3).items if node.given(3) else range(rank), rank)
          at: side * len(axes.items) + axes.items.index(axis)
        returns: i64
        value: 0 if axis not in axes.items else node.integer(1, at) if pads is None else pads[at]
      padded:
        params: {extent: dim, before: i64, after: i64}
        requires:
          - rule: extent + before + after >= 0
            message: more is cropped than there is
            if_unknown: pass
        returns: dim
        value: extent + before + after
      element:
        <<: *element
        let:
          here: coordinates(result, k)
          source: integers(items=[c - amount(node, i, 0) for i, c in enumerate(here.items)])
        value: >-
          node.item_at(0, source.items)
            if all(0 <= c < extent for c, extent in zip(source.items, node.shape(0).dims)) else
          unknown if mode != "constant" else
          node.item(2) if node.given(2) else scalar(real=value)

  CenterCropPad:
    fields: *axes
    functions:
      form:
        <<: *form
        value: >-
          signature(since=18, inputs=["T", "U"], T=basic_types | only_bfloat16, U=index_types)
      shape:
        <<: *shape
        let:
          data: node.shape(0)
          sizes: node.extents(1)
          picked: positions(range(data.rank) if axes is None else axes, data.rank)
        requires:
          - rule: node.length(1) == len(picked.items)
            message: the shape must have one extent for each axis
        value: >-
          [sizes.dims[picked.items.index(i)] if i in picked.items else extent
           for i, extent in enumerate(data.dims)]

  block_order:
    values: [DCR, CRD]

  DepthToSpace:
    fields: &blocks
      blocksize: positive
      mode: {type: block_order, default: DCR}
    functions:
      defines:
        <<: *defines
        value: name != "mode" or opset >= 11
      form: &plain
        <<: *form
        value: signature(T=node.types(basic_types, bf16=13))
      shape:
        <<: *shape
        let: &image
          input: node.shape(0)
          C: input.dims[1]
          H: input.dims[2]
          W: input.dims[3]
        requires:
          - input.rank == 4
          - C % blocksize ** 2 == 0
        value: "[input.dims[0], C // blocksize ** 2, H * blocksize, W * blocksize]"

  SpaceToDepth:
    fields: *blocks
    functions:
      defines:
        <<: *defines
        value: name != "mode" or opset >= 28
      form: *plain
      shape:
        <<: *shape
        let: *image
        requires:
          - input.rank == 4
          - H % blocksize == 0 and W % blocksize == 0
        value: "[input.dims[0], C * blocksize ** 2, H // blocksize, W // blocksize]"

  ReverseSequence:
    fields:
      batch_axis: {type: u8, max: 1, default: 1}
      time_axis: {type: u8, max: 1, default: 0}
    invariants:
      - batch_axis != time_axis
    functions:
      form:
        <<: *form
        value: >-
          signature(since=10, inputs=["T", "int64"], T=node.types(basic_types, bf16=28))
      shape:
        <<: *shape
        let: {input: node.shape(0), sequence_lens: node.shape(1)}
        requires:
          - input.rank >= 2
          - sequence_lens.dims == [input.dims[batch_axis]]
        value: input

  Trilu:
    fields:
      upper: {type: flag, default: 1}
    functions:
      form:
        <<: *form
        value: signature(since=14, inputs=["T", "int64?"], T=basic_types | only_bfloat16)
      shape:
        <<: *shape
        let: {input: node.shape(0)}
        requires:
          - input.rank >= 2
          - {rule: node.is_scalar(1), message: k must be a scalar}
        value: input
      element:
        <<: *element
        let:
          here: coordinates(result, k)
          diagonal: here.items[-1] - here.items[-2]
          edge: node.integer(1) if node.given(1) else 0
        value: >-
          node.item(0, k) if (diagonal >= edge if upper == 1 else diagonal <= edge) else
          scalar(int=0)
