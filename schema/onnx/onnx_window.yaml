prefix: onnx
doc: Convolutions and pools, which slide a window over the axes after the batch and the channels.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  window_op:
    variants:
      AveragePool: AveragePool
      Col2Im: Col2Im
      Conv: Conv
      ConvInteger: ConvInteger
      ConvTranspose: ConvTranspose
      DeformConv: DeformConv
      GlobalAveragePool: global_pool
      GlobalLpPool: GlobalLpPool
      GlobalMaxPool: global_pool
      LpPool: LpPool
      MaxPool: MaxPool
      MaxUnpool: MaxUnpool
      QLinearConv: QLinearConv

  auto_pad:
    values:
      NOTSET: {doc: The pads say how much is added.}
      SAME_UPPER: {doc: "Each stride of the input gives one place; an odd unit goes at the end."}
      SAME_LOWER: {doc: "The same, but an odd unit goes at the start."}
      VALID: {doc: Nothing is added.}

  window:
    doc: How a window slides. Each list has one number for each spatial axis, and pads has two.
    fields:
      <<: &sliding
        auto_pad: {type: auto_pad, default: NOTSET}
        kernel_shape: &steps {type: list(positive), min_size: 1, optional: true}
        strides: *steps
        dilations: *steps
        pads: &pads
          type: list(natural)
          min_size: 2
          optional: true
          doc: What is added before each axis, and then what is added after each.
      ceil_mode: &ceil_mode {type: flag, default: 0, doc: A last window may hang over the end.}
    functions:
      rank:
        doc: The rank of the input that the lists are for.
        returns: dim
        value: 2 + spatial_axes(kernel_shape, strides, dilations, pads)
      stride:
        params: &axis {axis: u64}
        returns: i64
        value: 1 if strides is None else strides[axis]
      padding:
        params: *axis
        returns: i64
        value: 0 if pads is None else pads[axis] + pads[axis + len(pads) // 2]
      reach:
        doc: How far a kernel reaches, from its first tap to its last.
        params: {axis: u64, kernel: dim}
        returns: dim
        value: (kernel - 1) * (1 if dilations is None else dilations[axis]) + 1
      places:
        doc: How many places a kernel has along one spatial axis.
        params: {axis: u64, extent: dim, kernel: dim}
        let:
          step: stride(axis)
          padded: extent + padding(axis)
          size: reach(axis, kernel)
          last: ceil_div(padded - size, step)
          starts_in_padding: last * step >= extent + (0 if pads is None else pads[axis])
          pads_to_fit: auto_pad in ["SAME_UPPER", "SAME_LOWER"]
          count: >-
            ceil_div(extent, step) if pads_to_fit else
            (padded - size) // step + 1 if ceil_mode == 0 or auto_pad == "VALID" else
            last if starts_in_padding else last + 1
        if_unknown: pass
        requires:
          - rule: size <= padded or count > 0 or pads_to_fit
            message: the window must fit the padded input
        returns: dim
        value: count
        examples:
          - {self: {strides: [2], pads: [1, 1]}, args: {axis: 0, extent: 7, kernel: 3}, gives: 4}
          - {self: {strides: [2], ceil_mode: 1}, args: {axis: 0, extent: 2, kernel: 3}, gives: 1}
          - {self: {}, args: {axis: 0, extent: 2, kernel: 3}, fails: INVALID}
      kernel:
        doc: Checks the ranks of the input and the weights, and gives the kernel's extents.
        params: &weights {node: node, weights: u8}
        let:
          X: node.shape(0)
          W: node.shape(weights)
          stated_rank: rank()
          input_rank: either(X.rank, W.rank, stated_rank)
        if_unknown: pass
        requires:
          - rule: input_rank >= 3
            message: the input needs a batch, channels and a spatial axis
          - W.rank == X.rank
          - rule: stated_rank == input_rank
            message: the attributes are for an input of another rank
          - rule: kernel_shape is None or kernel_shape == W.dims[2:]
            message: kernel_shape must match the weights
          - {rule: "all(extent > 0 for extent in W.dims[2:])", message: the kernel is empty}
        returns: tensor_shape
        value: >-
          unknown if input_rank > max_rank else
          kernel_shape if kernel_shape is not None else
          [W.dims[2 + i] for i in range(input_rank - 2)]
      slide:
        doc: The shape of a result that has this many channels.
        params: {node: node, taps: tensor_shape, channels: dim}
        let: {X: node.shape(0)}
        returns: tensor_shape
        value: >-
          [X.dims[0], channels] + [places(i, X.dims[2:][i], k) for i, k in enumerate(taps.dims)]
      convolve:
        params: {node: node, group: positive, weights: u8, bias: u8}
        let:
          taps: kernel(node, weights)
          W: node.shape(weights)
          B: node.shape(bias)
          channels: node.shape(0).dims[1]
          filters: W.dims[0]
        if_unknown: pass
        requires:
          - taps.rank >= 1
          - channels == W.dims[1] * group
          - filters % group == 0
          - rule: B.rank == 1 and B.dims[0] == filters
            message: there must be one bias for each filter
        returns: tensor_shape
        value: slide(node, taps, either(filters, B.dims[0]))

  # Convolutions

  Conv:
    fields: &conv
      <<: *sliding
      group: &group {type: positive, default: 1}
    invariants: &lists_agree
      - &lengths spatial_axes(kernel_shape, strides, dilations, pads) >= 1
      - &no_pads
        rule: auto_pad == "NOTSET" or pads is None or all(pad == 0 for pad in pads)
        message: pads cannot be given with auto_pad
    functions:
      form: &with_bias
        <<: &form {params: {node: node}, returns: signature}
        value: signature(inputs=["T", "T", "T?"], T=node.types(ieee_floats, bf16=22))
      shape: &convolving
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let:
          sliding: &conv_window >-
            window(auto_pad=auto_pad, kernel_shape=kernel_shape, strides=strides,
                   dilations=dilations, pads=pads)
        value: sliding.convolve(node, group, weights=1, bias=2)

  ConvInteger:
    fields: *conv
    invariants: *lists_agree
    functions:
      form:
        <<: *form
        value: >-
          signature(since=10, inputs=["T", "U", "T?", "U?"], outputs=["int32"], T=int8s, U=int8s)
      shape: {<<: *convolving, value: "sliding.convolve(node, group, weights=1, bias=4)"}

  QLinearConv:
    fields: *conv
    invariants: *lists_agree
    functions:
      form:
        <<: *form
        value: >-
          signature(since=10, outputs=["V"], T=int8s, U=int8s, V=int8s,
                    inputs=["T", "float", "T", "U", "float", "U", "float", "V", "int32?"])
      shape: {<<: *convolving, value: "sliding.convolve(node, group, weights=3, bias=8)"}

  DeformConv:
    fields:
      kernel_shape: *steps
      strides: *steps
      dilations: *steps
      pads: *pads
      group: *group
      offset_group: *group
    invariants: [*lengths]
    functions:
      form:
        <<: *form
        value: >-
          signature(since=19, inputs=["T", "T", "T", "T?", "T?"],
                    T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let:
          sliding: >-
            window(kernel_shape=kernel_shape, strides=strides, dilations=dilations, pads=pads)
          Y: sliding.convolve(node, group, weights=1, bias=3)
          taps: offset_group * prod(sliding.kernel(node, 1).dims)
          offset: node.shape(2)
          mask: node.shape(4)
        requires:
          - offset.dims == [Y.dims[0], taps * (Y.rank - 2)] + Y.dims[2:]
          - mask.dims == [Y.dims[0], taps] + Y.dims[2:]
          - node.shape(0).dims[1] % offset_group == 0
        value: Y

  ConvTranspose:
    fields:
      <<: *conv
      output_padding: {type: list(natural), optional: true}
      output_shape: {type: list(natural), optional: true, doc: The spatial extents of the result.}
    invariants: *lists_agree
    functions:
      form: *with_bias
      shape:
        <<: *shape
        let:
          sliding: *conv_window
          taps: sliding.kernel(node, 1)
          X: node.shape(0)
          W: node.shape(1)
          B: node.shape(2)
          channels: either(X.dims[1], W.dims[0])
          filters: W.dims[1] * group
          full: >-
            [sliding.stride(i) * (X.dims[2 + i] - 1) + sliding.reach(i, k) - sliding.padding(i) +
             (0 if output_padding is None else output_padding[i]) for i, k in enumerate(taps.dims)]
        requires:
          - taps.rank >= 1
          - output_padding is None or len(output_padding) == taps.rank
          - output_shape is None or len(output_shape) == taps.rank
          - channels == W.dims[0]
          - channels % group == 0
          - rule: B.rank == 1 and B.dims[0] == filters
            message: there must be one bias for each filter
          - rule: output_shape is not None or all(extent >= 0 for extent in full)
            message: the pads take away more than there is
        value: >-
          [X.dims[0], either(filters, B.dims[0])] +
          [output_shape[i] if output_shape is not None else
           full[i] if auto_pad in ["NOTSET", "VALID"] else
           min(full[i], X.dims[2 + i] * sliding.stride(i)) for i in range(taps.rank)]

  # Pools

  AveragePool:
    fields:
      <<: &pool
        <<: *sliding
        kernel_shape: &kernel {type: list(positive), min_size: 1}
        ceil_mode: *ceil_mode
      count_include_pad: {type: flag, default: 0}
    invariants: *lists_agree
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: opset >= (10 if name == "ceil_mode" else 19 if name == "dilations" else 1)
      form: &floats
        <<: *form
        value: signature(T=node.types(ieee_floats, bf16=22))
      shape: &pooling
        <<: *shape
        let:
          sliding: >-
            window(auto_pad=auto_pad, kernel_shape=kernel_shape, strides=strides,
                   dilations=dilations, pads=pads, ceil_mode=ceil_mode)
        value: sliding.slide(node, sliding.kernel(node, weights=1), node.shape(0).dims[1])

  LpPool:
    fields:
      <<: *pool
      p: &p {type: positive, default: 2}
    invariants: *lists_agree
    functions:
      defines:
        <<: *defines
        value: opset >= 18 or name not in ["ceil_mode", "dilations"]
      form: *floats
      shape: *pooling

  MaxPool:
    fields:
      <<: *pool
      storage_order: {type: flag, default: 0, doc: The indices are column-major.}
    invariants: *lists_agree
    functions:
      defines:
        <<: *defines
        value: opset >= 10 or name not in ["ceil_mode", "dilations"]
      form:
        <<: *form
        value: >-
          signature(outputs=["T", "int64?"],
                    T=node.types(ieee_floats, bf16=22) | node.since(12, int8s))
      shape: *pooling

  global_pool:
    doc: GlobalAveragePool and GlobalMaxPool.
    fields: {}
    functions: &global
      form: *floats
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires: [X.rank >= 2]
        value: X.dims[:2] + [1] * (X.rank - 2)

  GlobalLpPool:
    fields: {p: *p}
    functions: *global

  # Their inverses

  MaxUnpool:
    fields: {kernel_shape: *kernel, strides: *steps, pads: *pads}
    invariants:
      - spatial_axes(kernel_shape, strides, pads=pads) >= 1
    functions:
      form:
        <<: *form
        value: signature(inputs=["T", "int64", "int64?"], T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let:
          sliding: window(strides=strides, pads=pads)
          X: node.same_shape(0, 1)
          stated: node.extents(2)
          full: >-
            [sliding.stride(i) * (X.dims[2 + i] - 1) + k - sliding.padding(i)
             for i, k in enumerate(kernel_shape)]
        requires:
          - X.rank == 2 + len(kernel_shape)
          - rule: node.length(2) == 2 + len(kernel_shape)
            message: output_shape must have one extent for each axis
          - rule: all(extent >= 0 for extent in full)
            message: the pads take away more than there is
        value: >-
          stated if node.given(2) else
          [X.dims[0], X.dims[1]] + full if 2 + len(kernel_shape) <= max_rank else unknown

  Col2Im:
    fields: {strides: *steps, dilations: *steps, pads: *pads}
    invariants:
      - spatial_axes(strides=strides, dilations=dilations, pads=pads) >= 1
    functions:
      form:
        <<: *form
        value: >-
          signature(since=18, inputs=["T", "int64", "int64"], T=basic_types | only_bfloat16)
      shape:
        <<: *shape
        let:
          sliding: window(strides=strides, dilations=dilations, pads=pads)
          input: node.shape(0)
          image: node.extents(1)
          block: node.extents(2)
          axes: either(node.length(1), node.length(2), sliding.rank() - 2)
          taps: prod(block.dims)
          blocks: >-
            prod(sliding.places(i, extent, block.dims[i]) for i, extent in enumerate(image.dims))
        requires:
          - input.rank == 3
          - rule: node.length(1) == node.length(2)
            message: image_shape and block_shape must have one length
          - {rule: sliding.rank() == 2 + axes, message: the attributes are for another rank}
          - {rule: taps > 0, message: the block is empty}
          - input.dims[1] % taps == 0
          - input.dims[2] == blocks
        value: >-
          [input.dims[0], input.dims[1] // taps] + [image.dims[i] for i in range(axes)]
            if 2 + axes <= max_rank else unknown

functions:
  spatial_axes:
    doc: How many spatial axes these lists are for. Unknown if none is given.
    params:
      kernel_shape: &list {type: list(i64), optional: true}
      strides: *list
      dilations: *list
      pads: *list
    let:
      axes: >-
        len(kernel_shape) if kernel_shape is not None else len(strides) if strides is not None else
        len(dilations) if dilations is not None else len(pads) // 2 if pads is not None else unknown
    requires:
      - rule: strides is None or len(strides) == axes
        message: strides must have one number for each spatial axis
      - rule: dilations is None or len(dilations) == axes
        message: dilations must have one number for each spatial axis
      - rule: pads is None or len(pads) == 2 * axes
        message: pads must have two numbers for each spatial axis
    returns: dim
    value: axes
