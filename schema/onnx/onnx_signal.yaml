prefix: onnx
doc: Fourier transforms, and the windows and filter banks that go with them.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  signal_op:
    variants:
      BlackmanWindow: cosine_window
      DFT: DFT
      HammingWindow: HammingWindow
      HannWindow: cosine_window
      MelWeightMatrix: MelWeightMatrix
      STFT: STFT

  DFT:
    doc: The last axis holds a real number or a complex one. From opset 20, the axis is an input.
    fields:
      axis: {type: i64, default: 1}
      inverse: {type: flag, default: 0}
      onesided: {type: flag, default: 0}
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: name != "axis" or opset < 20
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: >-
          signature(since=17, inputs=["T", "U?", "int64?"][:2 if node.opset < 20 else 3],
                    T=all_floats, U=index_types)
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let:
          input: node.shape(0)
          parts: input.dims[-1]
          along: axis if node.opset < 20 else node.integer(2) if node.given(2) else -2
          at: position(along, input.rank)
          to_real: onesided == 1 and inverse == 1
          length: >-
            node.integer(1) if node.given(1) else
            2 * (input.dims[at] - 1) if to_real else input.dims[at]
          bins: length // 2 + 1 if onesided == 1 and inverse == 0 else length
          resized: node.given(1) or onesided == 1
        requires:
          - input.rank >= 2
          - rule: parts in [1, 2] if onesided == 0 else parts == 1 + inverse
            message: the last axis must hold a real or a complex number, as the transform needs
          - rule: node.shape(1).rank == 0 and node.shape(2).rank == 0
            message: dft_length and axis must be scalars
          - {rule: at < input.rank - 1, message: the last axis cannot be transformed}
          - length >= (1 if node.given(1) else 0)
        value: >-
          [bins if resized and i == at else extent for i, extent in enumerate(input.dims[:-1])] +
          [1 if to_real else 2]

  STFT:
    fields:
      onesided: {type: flag, default: 1}
    functions:
      form:
        <<: *form
        value: signature(since=17, inputs=["T", "U", "T?", "U?"], T=all_floats, U=index_types)
      shape:
        <<: *shape
        let:
          signal: node.shape(0)
          window: node.shape(2)
          step: node.integer(1)
          length: >-
            either(node.extent(3), window.dims[0]) if node.given(2) or node.given(3) else
            signal.dims[1]
          spare: signal.dims[1] - length if node.given(2) or node.given(3) else 0
        requires:
          - signal.rank == 3 and window.rank == 1
          - rule: signal.dims[2] == 1 or signal.dims[2] == 2 and onesided == 0
            message: the last axis must hold a real number, or a complex one if it is not onesided
          - rule: node.shape(1).rank == 0 and node.shape(3).rank == 0
            message: frame_step and frame_length must be scalars
          - step >= 1 and length >= 1
          - window.dims == [length]
          - {rule: "length <= signal.dims[1]", message: a frame must fit the signal}
        value: >-
          [signal.dims[0], 1 if spare == 0 else spare // step + 1,
           length // 2 + 1 if onesided == 1 else length, 2]

  cosine_window:
    doc: BlackmanWindow and HannWindow.
    fields: &window
      output_datatype: &output_datatype {type: type_number, default: 1}
      periodic: {type: flag, default: 1}
    functions: &windowing
      form:
        <<: *form
        value: >-
          signature(since=17, outputs=["U"], T=index_types, U=numbers | only_bfloat16,
                    result=element_type(output_datatype))
      shape:
        <<: *shape
        requires:
          - {rule: node.shape(0).rank == 0, message: size must be a scalar}
          - {rule: node.integer(0) > 0, message: size must be positive}
        value: "[node.extent(0)]"

  HammingWindow:
    fields:
      <<: *window
      alpha: {type: f32, default: 0.54}
      beta: {type: f32, default: 0.46}
    functions:
      <<: *windowing
      defines:
        <<: *defines
        value: opset >= 29 or name not in ["alpha", "beta"]

  MelWeightMatrix:
    fields: {output_datatype: *output_datatype}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=17, inputs=["T", "T", "T", "U", "U"], outputs=["V"], T=index_types,
                    U=all_floats, V=numbers | only_bfloat16, result=element_type(output_datatype))
      shape:
        <<: *shape
        requires:
          - rule: all(node.shape(i).rank == 0 for i in range(5))
            message: the inputs must be scalars
        value: "[node.extent(1) // 2 + 1, node.extent(0)]"
