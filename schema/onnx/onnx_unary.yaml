prefix: onnx
doc: Operators that work on each element of one tensor, whose shape they keep.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  unary_op:
    variants:
      Abs: Abs
      Acos: circular
      Acosh: circular
      Asin: circular
      Asinh: circular
      Atan: circular
      Atanh: circular
      BitwiseNot: BitwiseNot
      Ceil: Ceil
      Celu: Celu
      Clip: Clip
      Cos: circular
      Cosh: circular
      Elu: Elu
      Erf: Erf
      Exp: exponential
      Expm1: near_one
      Floor: Floor
      GeGLU: GeGLU
      Gelu: Gelu
      HardSigmoid: HardSigmoid
      HardSwish: HardSwish
      Identity: Identity
      IsInf: IsInf
      IsNaN: IsNaN
      LeakyRelu: LeakyRelu
      Log: exponential
      Log1p: near_one
      Mish: Mish
      Neg: Neg
      Not: Not
      Reciprocal: Reciprocal
      Relu: Relu
      Round: Round
      Selu: Selu
      Shrink: Shrink
      Sigmoid: exponential
      Sign: Sign
      Sin: circular
      Sinh: circular
      Softplus: circular
      Softsign: circular
      Sqrt: exponential
      SwiGLU: SwiGLU
      Swish: Swish
      Tan: circular
      Tanh: exponential
      ThresholdedRelu: ThresholdedRelu

  exponential:
    doc: Exp, and the other functions of floats that have bfloat16 from opset 13.
    fields: {}
    functions:
      form: &floats_13
        <<: &form {params: {node: node}, returns: signature}
        value: signature(T=node.types(ieee_floats, bf16=13))

  circular:
    doc: Sin, and the other functions of floats that have bfloat16 from opset 22.
    fields: {}
    functions:
      form: &floats_22
        <<: *form
        value: signature(T=node.types(ieee_floats, bf16=22))

  near_one:
    doc: Expm1 and Log1p.
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=29, T=all_floats)

  Erf:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(T=numbers if node.opset < 13 else all_floats)

  Identity:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(T=node.types(basic_types, bf16=13, narrow=19))
      element:
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        value: node.item(0, k)

  # Sign and rounding

  Abs:
    fields: {}
    functions:
      form: &numbers_13
        <<: *form
        value: signature(T=node.types(numbers, bf16=13))
      element:
        <<: *element
        value: negated(node.item(0, k)) if node.number(0, k) < 0 else node.item(0, k)

  Neg:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(T=node.types(ieee_floats | signed_ints, bf16=13))
      element:
        <<: *element
        value: negated(node.item(0, k))

  Sign:
    fields: {}
    functions:
      form: *numbers_13
      element:
        <<: *element
        let: {x: "node.number(0, k)"}
        value: scalar(int=1 if x > 0 else -1 if x < 0 else 0 if x == 0 else unknown)

  Floor:
    fields: {}
    functions:
      form: *floats_13
      element:
        <<: *element
        let: &modest
          x: node.number(0, k) if abs(node.number(0, k)) < 9e18 else unknown
        value: scalar(int=floor(x))

  Ceil:
    fields: {}
    functions:
      form: *floats_13
      element: {<<: *element, let: *modest, value: scalar(int=ceil(x))}

  Round:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=11, T=node.types(ieee_floats, bf16=22))
      element: {<<: *element, let: *modest, value: scalar(int=round(x))}

  Reciprocal:
    fields: {}
    functions:
      form: *floats_13
      element: {<<: *element, let: *modest, value: scalar(real=1 / x) if x != 0 else unknown}

  Clip:
    doc: From opset 11, the bounds are inputs.
    fields:
      min: {type: f32, default: -3.4028235e38}
      max: {type: f32, default: 3.4028235e38}
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: opset < 11
      form:
        <<: *form
        value: >-
          signature(inputs=["T"] if node.opset < 11 else ["T", "T?", "T?"],
                    T=node.types(ieee_floats | node.since(12, all_ints), bf16=13))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        requires:
          - {rule: node.is_scalar(1) and node.is_scalar(2), message: min and max must be scalars}
        value: node.shape(0)
      element:
        <<: *element
        let:
          x: node.item(0, k)
          low: scalar(real=min) if node.opset < 11 else node.item(1) if node.given(1) else x
          raised: low if x.is_below(low) else x
          high: scalar(real=max) if node.opset < 11 else node.item(2) if node.given(2) else raised
        value: high if high.is_below(raised) else raised

  # Logic

  Not:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(inputs=["bool"], outputs=["bool"])
      element:
        <<: *element
        value: truth(node.integer(0, k) == 0)

  BitwiseNot:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=18, T=all_ints)
      element:
        <<: *element
        value: scalar(int=-1 - node.integer(0, k))

  IsInf:
    fields:
      detect_negative: {type: flag, default: 1}
      detect_positive: {type: flag, default: 1}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=10, outputs=["bool"],
                    T=only_float | only_double | node.since(20, all_floats | float8s))

  IsNaN:
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(outputs=["bool"], T=node.types(ieee_floats, bf16=13) | node.since(20, float8s))

  # Activations

  Relu:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(T=node.types(ieee_floats, bf16=13) | node.since(14, signed_ints))
      element:
        <<: *element
        value: scalar(int=0) if node.number(0, k) < 0 else node.item(0, k)

  LeakyRelu:
    fields:
      alpha: {type: f32, default: 0.01}
    functions:
      form:
        <<: *form
        value: signature(T=node.types(ieee_floats, bf16=16))

  Elu:
    fields: &alpha
      alpha: {type: f32, default: 1}
    functions: {form: *floats_22}

  ThresholdedRelu:
    fields: *alpha
    functions:
      form:
        <<: *form
        value: signature(since=10, T=node.types(ieee_floats, bf16=22))

  Celu:
    fields: *alpha
    functions:
      form:
        <<: *form
        value: signature(since=12, T=only_float | node.since(28, all_floats))

  Swish:
    fields: *alpha
    functions:
      form:
        <<: *form
        value: signature(since=24, T=all_floats)

  Selu:
    fields:
      alpha: {type: f32, default: 1.6732632}
      gamma: {type: f32, default: 1.050701}
    functions: {form: *floats_22}

  HardSigmoid:
    fields:
      alpha: {type: f32, default: 0.2}
      beta: {type: f32, default: 0.5}
    functions: {form: *floats_22}

  HardSwish:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=14, T=node.types(ieee_floats, bf16=22))

  Mish:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=18, T=node.types(ieee_floats, bf16=22))

  Shrink:
    fields:
      bias: {type: f32, default: 0}
      lambd: {type: f32, default: 0.5}
    functions:
      form:
        <<: *form
        value: signature(T=numbers)

  approximation:
    values: [none, tanh]

  Gelu:
    fields: &approximate
      approximate: {type: approximation, default: none}
    functions:
      form:
        <<: *form
        value: signature(since=20, T=all_floats)

  # An activation of one tensor, times another of the same shape

  GeGLU:
    fields: *approximate
    functions:
      form:
        <<: *form
        value: signature(since=29, inputs=["T", "T"], T=all_floats)
      shape: &gated
        <<: *shape
        value: node.same_shape(0, 1)

  SwiGLU:
    fields: *alpha
    functions:
      form:
        <<: *form
        value: signature(since=28, inputs=["T", "T"], T=all_floats)
      shape: *gated

functions:
  negated:
    params: {x: scalar}
    returns: scalar
    value: >-
      scalar(real=-x.real) if x.kind == "real" else
      scalar(int=-x.integer()) if x.number() > -9e18 else unknown
