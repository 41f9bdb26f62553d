prefix: onnx
doc: Casts, quantisation, and the packing of small codes.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  conversion_op:
    variants:
      BitCast: BitCast
      Cast: Cast
      CastLike: CastLike
      DequantizeLinear: DequantizeLinear
      DequantizePacked: DequantizePacked
      DynamicQuantizeLinear: DynamicQuantizeLinear
      Pack: Pack
      QuantizeLinear: QuantizeLinear
      Unpack: Unpack

  round_mode:
    values: [up, down, nearest]

  Cast:
    fields:
      to: type_number
      <<: &rounding
        saturate: &saturate {type: flag, default: 1}
        round_mode: {type: round_mode, default: up}
    functions:
      defines: &rounds
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: opset >= (19 if name == "saturate" else 24 if name == "round_mode" else 1)
      form:
        <<: &form {params: {node: node}, returns: signature}
        let:
          types: castable_types(node) | node.since(28, float6s)
        value: signature(outputs=["U"], T=types, U=types, result=element_type(to))
      element: &same
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        value: node.item(0, k)

  CastLike:
    fields: *rounding
    functions:
      defines: *rounds
      form:
        <<: *form
        value: >-
          signature(since=15, inputs=["T", "U"], outputs=["U"], T=castable_types(node),
                    U=castable_types(node))
      element: *same

  BitCast:
    fields:
      to: type_number
    functions:
      form:
        <<: *form
        let:
          types: node.types(numbers | only_bool | complexes, bf16=26, narrow=26)
        value: signature(since=26, outputs=["U"], T=types, U=types, result=element_type(to))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let: {from_bits: type_width(node.type(0)), to_bits: type_width(element_type(to))}
        requires:
          - {rule: from_bits == to_bits, message: the two types must have one width}
        value: node.shape(0)

  # Linear quantisation

  QuantizeLinear:
    fields:
      <<: &linear
        axis: {type: i64, default: 1}
        block_size: {type: natural, default: 0, doc: 0 is one scale in all or for each index.}
        output_dtype: &optional_type {type: i32, min: 0, max: 28, default: 0, doc: 0 is none.}
      precision: *optional_type
      saturate: *saturate
    functions:
      defines:
        <<: *defines
        value: >-
          opset >= (13 if name == "axis" else 19 if name == "saturate" else
                    23 if name == "precision" else 21)
      form:
        <<: *form
        let:
          reals: only_float | only_int32 | node.since(19, short_floats)
        value: >-
          signature(since=10, outputs=["V"], T=reals, U=reals | node.since(24, only_float8e8m0),
                    inputs=["T", "float" if node.opset < 19 else "T" if node.opset < 23 else "U",
                            "V?"],
                    V=quantized_types(node),
                    result=element_type(output_dtype) if output_dtype != 0 else
                           "undefined" if node.given(2) else "uint8")
      shape:
        <<: *shape
        requires:
          - rule: output_dtype == 0 or node.type(2) in ["undefined", element_type(output_dtype)]
            message: output_dtype must be the type of the zero point
        value: quantized_shape(node, axis, block_size)

  DequantizeLinear:
    fields: *linear
    functions:
      defines:
        <<: *defines
        value: opset >= (13 if name == "axis" else 21 if name == "block_size" else 23)
      form:
        <<: *form
        value: >-
          signature(since=10, inputs=["T", "U", "T?"], outputs=["V"],
                    T=quantized_types(node) | only_int32, V=short_floats,
                    U=only_float | node.since(19, short_floats) | node.since(24, only_float8e8m0),
                    result="float" if node.opset < 19 else
                           node.type(1) if output_dtype == 0 else element_type(output_dtype))
      shape:
        <<: *shape
        value: quantized_shape(node, axis, block_size)

  DynamicQuantizeLinear:
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=11, inputs=["float"], outputs=["T", "float", "T"], T=only_uint8,
                    result="uint8")
      shape:
        <<: *shape
        value: node.shape(0).dims if output == 0 else []

  # Packed codes

  packed_format:
    doc: The block formats of GGUF.
    values:
      ["gguf:q1_0", "gguf:q2_0", "gguf:q4_0", "gguf:q4_1", "gguf:q5_0", "gguf:q5_1", "gguf:q8_0",
       "gguf:q8_1", "gguf:q2_k", "gguf:q3_k", "gguf:q4_k", "gguf:q5_k", "gguf:q6_k", "gguf:q8_k",
       "gguf:iq1_s", "gguf:iq1_m", "gguf:iq2_xxs", "gguf:iq2_xs", "gguf:iq2_s", "gguf:iq3_xxs",
       "gguf:iq3_s", "gguf:iq4_nl", "gguf:iq4_xs", "gguf:tq1_0", "gguf:tq2_0", "gguf:mxfp4",
       "gguf:nvfp4"]

  DequantizePacked:
    fields:
      format: packed_format
      shape: {type: list(natural), min_size: 1}
      output_dtype: {type: type_number, default: 1}
    invariants:
      - {rule: "shape[-1] % block_elements() == 0", message: a row must be made of whole blocks}
    functions:
      block_elements:
        returns: u32
        value: >-
          {"gguf:q4_0": 32, "gguf:q4_1": 32, "gguf:q5_0": 32, "gguf:q5_1": 32, "gguf:q8_0": 32,
           "gguf:q8_1": 32, "gguf:iq4_nl": 32, "gguf:mxfp4": 32, "gguf:nvfp4": 64, "gguf:q2_0": 64,
           "gguf:q1_0": 128, ...: 256}[format]
      block_bytes:
        returns: u32
        value: >-
          {"gguf:q1_0": 18, "gguf:q2_0": 18, "gguf:q4_0": 18, "gguf:q4_1": 20, "gguf:q5_0": 22,
           "gguf:q5_1": 24, "gguf:q8_0": 34, "gguf:q8_1": 36, "gguf:q2_k": 84, "gguf:q3_k": 110,
           "gguf:q4_k": 144, "gguf:q5_k": 176, "gguf:q6_k": 210, "gguf:q8_k": 292,
           "gguf:iq1_s": 50, "gguf:iq1_m": 56, "gguf:iq2_xxs": 66, "gguf:iq2_xs": 74,
           "gguf:iq2_s": 82, "gguf:iq3_xxs": 98, "gguf:iq3_s": 110, "gguf:iq4_nl": 18,
           "gguf:iq4_xs": 136, "gguf:tq1_0": 54, "gguf:tq2_0": 66, "gguf:mxfp4": 17,
           "gguf:nvfp4": 36}[format]
      form:
        <<: *form
        value: >-
          signature(since=29, outputs=["U"], T=only_uint8, U=all_floats,
                    result=element_type(output_dtype))
      shape:
        <<: *shape
        let:
          x: node.shape(0)
          size: prod(shape) // block_elements() * block_bytes()
        requires:
          - {rule: "x.dims == [size]", message: the input must be a vector of the blocks' bytes}
        value: shape if len(shape) <= max_rank else unknown

  Pack:
    fields:
      <<: &codes
        axis: {type: i64, default: -1}
        bits: {type: u8, min: 1, max: 8, optional: true}
        radix: {type: u16, min: 2, max: 256, optional: true}
        group_size: {type: u8, min: 1, max: 62, optional: true}
      output_type: {type: type_number, one_of: [2, 12], default: 2}
    invariants: &one_spelling
      - rule: (bits is None) != (radix is None) and (radix is None) == (group_size is None)
        message: there must be either bits, or radix and group_size
      - rule: radix is None or prod([f64(radix)] * group_size) < 9223372036854775808.0
        message: radix ** group_size must fit int64
    functions:
      form:
        <<: *form
        value: >-
          signature(since=29, outputs=["U"], T=only_uint8, U=only_uint8 | only_uint32,
                    result=element_type(output_type))
      shape:
        <<: *shape
        let: {X: node.shape(0), at: "position(axis, X.rank)"}
        value: >-
          with_extent(X, at,
                      packed_words(X.dims[at], element_type(output_type), bits, radix, group_size))

  Unpack:
    fields: *codes
    invariants: *one_spelling
    functions:
      form:
        <<: *form
        value: >-
          signature(since=29, inputs=["T", "int64"], outputs=["U"], T=only_uint8 | only_uint32,
                    U=only_uint8, result="uint8")
      shape:
        <<: *shape
        let:
          X: node.shape(0)
          count: node.extent(1)
          at: position(axis, X.rank)
          words: packed_words(count, node.type(0), bits, radix, group_size)
        requires:
          - {rule: node.shape(1).rank == 0, message: count must be a scalar}
          - {rule: "X.dims[at] == words", message: the input must have the words that count needs}
        value: with_extent(X, at, count)

functions:
  castable_types:
    params: {node: node}
    returns: type_set
    value: node.types(numbers | only_bool | only_string, bf16=13, narrow=19)

  quantized_types:
    params: {node: node}
    returns: type_set
    value: >-
      int8s | node.since(19, float8s) | node.since(21, int16s | int4s) |
      node.since(23, only_float4) | node.since(25, int2s) | node.since(28, float6s)

  quantized_shape:
    doc: Checks a scale and a zero point against the input, and gives the input's shape.
    params: {node: node, axis: i64, block_size: natural}
    let:
      x: node.shape(0)
      scale: node.shape(1)
      at: position(axis, x.rank)
    if_unknown: pass
    requires:
      - rule: node.is_scalar(1) and node.is_scalar(2) or scale == node.shape(2)
        message: the zero point must have the shape of the scale
      - rule: node.is_scalar(1) or node.opset >= 13
        message: before opset 13, the scale must be a scalar
      - rule: >-
          node.is_scalar(1) or
          (scale.dims == [x.dims[at]] if block_size == 0 else
           scale == with_extent(x, at, ceil_div(x.dims[at], block_size)))
        message: there must be one scale in all, or one for each index or block along the axis
    returns: tensor_shape
    value: x

  packed_words:
    doc: How many words of this type hold that many codes.
    params:
      count: dim
      word: element_type
      bits: {type: u8, optional: true}
      radix: {type: u16, optional: true}
      group_size: {type: u8, optional: true}
    let:
      groups: radix ** group_size
      group_bits: "[groups <= 1 << n for n in range(64)].index(true)"
    returns: dim
    value: >-
      ceil_div(ceil_div(count, group_size) * group_bits if bits is None else count * bits,
               type_width(word))
