prefix: onnx
doc: Recurrent layers, and others that hand a state from one call to the next.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  recurrent_op:
    variants:
      CausalConvWithState: CausalConvWithState
      GRU: GRU
      LSTM: LSTM
      RNN: RNN

  rnn_direction:
    values: [forward, reverse, bidirectional]

  rnn_activation:
    values:
      [Relu, Tanh, Sigmoid, Affine, LeakyRelu, ThresholdedRelu, ScaledTanh, HardSigmoid, Elu,
       Softsign, Softplus]

  GRU:
    fields:
      <<: &layer
        activations: {type: list(rnn_activation), optional: true}
        activation_alpha: {type: list(f32), optional: true}
        activation_beta: {type: list(f32), optional: true}
        clip: {type: f32, min: 0, optional: true}
        direction: {type: rnn_direction, default: forward}
        hidden_size: {type: positive, optional: true}
        layout: {type: flag, default: 0, doc: The batch is the first axis.}
      linear_before_reset: {type: flag, default: 0}
    invariants:
      - rule: activations is None or len(activations) == 2 * num_directions(direction)
        message: there must be two activations for each direction
    functions:
      defines: &layout
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: name != "layout" or opset >= 14
      form: &one_state
        <<: &form {params: {node: node}, returns: signature}
        value: >-
          signature(inputs=["T", "T", "T", "T?", "int32?", "T?"], outputs=["T?", "T?"],
                    T=node.types(ieee_floats, bf16=22))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        value: recur(node, output, 3, num_directions(direction), hidden_size, layout)

  RNN:
    fields:
      <<: *layer
      activations: {type: list(rnn_activation), max_size: 2, view: true, default: [Tanh, Tanh]}
    invariants:
      - rule: len(activations) >= num_directions(direction)
        message: there must be an activation for each direction
    functions:
      defines: *layout
      form: *one_state
      shape:
        <<: *shape
        value: recur(node, output, 1, num_directions(direction), hidden_size, layout)

  LSTM:
    fields:
      <<: *layer
      input_forget: {type: flag, default: 0}
    invariants:
      - rule: activations is None or len(activations) == 3 * num_directions(direction)
        message: there must be three activations for each direction
    functions:
      defines: *layout
      form:
        <<: *form
        value: >-
          signature(inputs=["T", "T", "T", "T?", "int32?", "T?", "T?", "T?"],
                    outputs=["T?", "T?", "T?"], T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        value: recur(node, output, 4, num_directions(direction), hidden_size, layout)

  causal_activation:
    values: [none, silu, swish]

  CausalConvWithState:
    fields:
      activation: {type: causal_activation, default: none}
      dilation: {type: positive, default: 1}
    functions:
      defines:
        <<: *defines
        value: name != "dilation" or opset >= 29
      form:
        <<: *form
        value: >-
          signature(since=27, inputs=["T", "T", "T?", "T?"], outputs=["T", "T"], T=short_floats)
      shape:
        <<: *shape
        let:
          input: node.shape(0)
          weight: node.shape(1)
          bias: node.shape(2)
          past: node.shape(3)
          batch: either(input.dims[0], past.dims[0])
          channels: either(input.dims[1], weight.dims[0], bias.dims[0], past.dims[1])
          history: (weight.dims[2] - 1) * dilation
        requires:
          - input.rank == 3 and weight.rank == 3
          - bias.rank == 1 and past.rank == 3
          - weight.dims[:2] == [channels, 1] and weight.dims[2] >= 1
          - bias.dims == [channels]
          - past.dims == [batch, channels, history]
        value: "[batch, channels, input.dims[2] if output == 0 else either(history, past.dims[2])]"

functions:
  num_directions:
    params: {direction: rnn_direction}
    returns: u8
    value: 2 if direction == "bidirectional" else 1

  recur:
    doc: The shape of all steps' hidden states (output 0) or of a last state, for RNN, GRU and LSTM.
    params:
      node: node
      output: u32
      gates: u8
      directions: u8
      hidden_size: {type: positive, optional: true}
      layout: flag
    let:
      X: node.shape(0)
      W: node.shape(1)
      R: node.shape(2)
      B: node.shape(3)
      sequence_lens: node.shape(4)
      initial_h: node.shape(5)
      initial_c: node.shape(6)
      P: node.shape(7)
      steps: X.dims[layout]
      batch: X.dims[1 - layout]
      hidden: R.dims[2] if hidden_size is None else hidden_size
      state: >-
        tensor_shape(dims=[directions, batch, hidden] if layout == 0 else
                          [batch, directions, hidden])
    if_unknown: pass
    requires:
      - X.rank == 3 and W.rank == 3 and R.rank == 3
      - W.dims == [directions, gates * hidden, X.dims[2]]
      - R.dims == [directions, gates * hidden, hidden]
      - B.dims == [directions, 2 * gates * hidden]
      - sequence_lens.dims == [batch]
      - initial_h.dims == state.dims
      - initial_c.dims == state.dims
      - P.dims == [directions, 3 * hidden]
    returns: tensor_shape
    value: >-
      state.dims if output > 0 else
      [steps, directions, batch, hidden] if layout == 0 else [batch, steps, directions, hidden]
