prefix: onnx
doc: Normalisation, softmax, dropout and losses.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  normalization_op:
    variants:
      BatchNormalization: BatchNormalization
      Dropout: Dropout
      GroupNormalization: GroupNormalization
      Hardmax: softmax
      InstanceNormalization: InstanceNormalization
      LRN: LRN
      LayerNormalization: LayerNormalization
      LogSoftmax: softmax
      LpNormalization: LpNormalization
      MeanVarianceNormalization: MeanVarianceNormalization
      NegativeLogLikelihoodLoss: NegativeLogLikelihoodLoss
      RMSNormalization: RMSNormalization
      Softmax: softmax
      SoftmaxCrossEntropyLoss: SoftmaxCrossEntropyLoss

  softmax:
    doc: Softmax, LogSoftmax and Hardmax.
    fields:
      axis: {type: i64, optional: true, doc: "If absent, 1 before opset 13, and then -1."}
    functions:
      form: &floats_13
        <<: &form {params: {node: node}, returns: signature}
        value: signature(T=node.types(ieee_floats, bf16=13))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let:
          input: node.shape(0)
          along: axis if axis is not None else 1 if node.opset < 13 else -1
        requires:
          - rule: -input.rank <= along < input.rank + (1 if node.opset < 11 else 0)
            message: the axis is out of range
        value: input

  # Over channels

  BatchNormalization:
    doc: The outputs after the first are statistics of training, one number for each channel.
    fields:
      epsilon: &epsilon {type: f32, min: 0, default: 1e-5}
      momentum: {type: f32, default: 0.9}
      training_mode: {type: flag, default: 0}
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: name != "training_mode" or opset >= 14
      form:
        <<: *form
        let: {outputs: len(node.outputs)}
        requires:
          - rule: outputs in [1, 5] if node.opset < 14 else outputs == 1 + 2 * training_mode
            message: there must be all of the outputs in training, and otherwise one
        value: >-
          signature(inputs=["T"] * 5, outputs=["T"] + ["T?"] * 4, T=ieee_floats)
            if node.opset < 14 else
          signature(inputs=["T"] + ["T" if node.opset < 15 else "U"] * 2 + ["V"] * 2,
                    outputs=["T", "V?", "V?"], T=all_floats, U=all_floats, V=all_floats)
      shape:
        <<: *shape
        let:
          X: node.shape(0)
          statistics: per_channel(node, 1 if X.rank == 1 else X.dims[1])
        requires:
          - X.rank >= 1
          - known(statistics)
        value: X if output == 0 else statistics

  InstanceNormalization:
    fields: {epsilon: *epsilon}
    functions:
      form:
        <<: *form
        value: signature(inputs=["T", "T", "T"], T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires:
          - X.rank >= 2
          - known(per_channel(node, X.dims[1]))
        value: X

  GroupNormalization:
    fields:
      epsilon: *epsilon
      num_groups: positive
      stash_type: &stash_type {type: type_number, default: 1}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=18, deprecated=node.opset < 21, inputs=["T", "T", "T"], T=all_floats)
      shape:
        <<: *shape
        let: {X: node.shape(0), channels: "X.dims[1]"}
        requires:
          - X.rank >= 2
          - channels % num_groups == 0
          - known(per_channel(node, channels))
        value: X

  LRN:
    fields:
      alpha: {type: f32, default: 0.0001}
      beta: {type: f32, default: 0.75}
      bias: {type: f32, default: 1}
      size: positive
    functions:
      form: *floats_13
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires: [X.rank >= 2]
        value: X

  # Over axes

  LayerNormalization:
    fields: &layer
      axis: {type: i64, default: -1, doc: The first of the axes that are normalised.}
      epsilon: *epsilon
      stash_type: *stash_type
    functions:
      form:
        <<: *form
        value: >-
          signature(since=17, any_attributes=true, inputs=["T", "T", "T?"],
                    outputs=["T", "U?", "U?"], T=all_floats, U=only_float | only_bfloat16,
                    result=element_type(stash_type) if len(node.outputs) > 1 else "undefined")
      shape: &layered
        <<: *shape
        let:
          X: node.shape(0)
          scale: node.shape(1)
          B: node.shape(2)
          at: position(axis, X.rank)
        requires:
          - -X.rank <= axis < X.rank
          - broadcasts_to(scale, X)
          - broadcasts_to(B, X)
        value: X if output == 0 else X.dims[:at] + [1] * (X.rank - at)

  RMSNormalization:
    fields: *layer
    functions:
      form:
        <<: *form
        value: >-
          signature(since=23, inputs=["T", "U"], outputs=["U"], T=all_floats, U=all_floats)
      shape: *layered

  LpNormalization:
    fields:
      axis: {type: i64, default: -1}
      p: {type: i64, one_of: [1, 2], default: 2}
    functions:
      form:
        <<: *form
        value: signature(T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let: {input: node.shape(0)}
        requires:
          - -input.rank <= axis < input.rank
        value: input

  MeanVarianceNormalization:
    fields:
      axes: {type: list(i64), default: [0, 2, 3]}
      epsilon: {type: f32, min: 0, default: 1e-9}
    functions:
      defines:
        <<: *defines
        value: name != "epsilon" or opset >= 29
      form: *floats_13
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires:
          - {rule: all(-X.rank <= axis < X.rank for axis in axes), message: an axis is out of range}
        value: X

  Dropout:
    doc: From opset 12, the ratio is an input.
    fields:
      ratio: {type: f32, min: 0, below: 1, default: 0.5}
      seed: {type: i64, optional: true}
    functions:
      defines:
        <<: *defines
        value: (name == "ratio") == (opset < 12)
      form:
        <<: *form
        value: >-
          signature(inputs=["T"] if node.opset < 12 else ["T", "U?", "bool?"],
                    outputs=["T", "T?" if node.opset < 10 else "bool?"],
                    T=node.types(ieee_floats, bf16=13) | node.since(22, float8s),
                    U=node.types(ieee_floats, bf16=22) | node.since(22, float8s))
      shape:
        <<: *shape
        requires:
          - rule: node.shape(1).rank == 0 and node.shape(2).rank == 0
            message: ratio and training_mode must be scalars
        value: node.shape(0)

  # Losses

  loss_reduction:
    values: [none, sum, mean]

  NegativeLogLikelihoodLoss:
    fields: &loss
      ignore_index: {type: i64, optional: true}
      reduction: {type: loss_reduction, default: mean}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=12, inputs=["T", "U", "T?"], T=node.types(ieee_floats, bf16=22),
                    U=index_types)
      shape: &losses
        <<: *shape
        let:
          input: node.shape(0)
          target: node.shape(1)
          weight: node.shape(2)
          samples: input.dims[:1] + input.dims[2:]
        requires:
          - input.rank >= 2
          - target.dims == input.dims[:1] + input.dims[2:]
          - weight.dims == [input.dims[1]]
        value: >-
          input.dims if output == 1 else [] if reduction != "none" else
          target.dims if not known(input) else
          [either(extent, target.dims[i]) for i, extent in enumerate(samples)]

  SoftmaxCrossEntropyLoss:
    fields: *loss
    functions:
      form:
        <<: *form
        value: >-
          signature(since=12, inputs=["T", "U", "T?"], outputs=["T", "T?"],
                    T=node.types(ieee_floats, bf16=13), U=index_types)
      shape: *losses

functions:
  per_channel:
    doc: The shape of the inputs after the first, which have one number for each channel.
    params: {node: node, channels: dim}
    let:
      shapes: "[node.shape(i) for i in range(1, len(node.inputs))]"
      lengths: "[shape.dims[0] for shape in shapes]"
      count: either(channels, max((n for n in lengths if known(n)), default=unknown))
    if_unknown: pass
    requires:
      - rule: all(shape.rank == 1 for shape in shapes) and all(n == count for n in lengths)
        message: each input after the first must have one number for each channel
    returns: tensor_shape
    value: "[count]"
