prefix: onnx
doc: Operators that combine tensors element by element, with NumPy's broadcasting.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  broadcast_op:
    variants:
      Add: Add
      And: And
      BitShift: BitShift
      BitwiseAnd: BitwiseAnd
      BitwiseOr: BitwiseOr
      BitwiseXor: BitwiseXor
      Div: Div
      Equal: Equal
      Greater: Greater
      GreaterOrEqual: GreaterOrEqual
      Less: Less
      LessOrEqual: LessOrEqual
      Max: Max
      Mean: Mean
      Min: Min
      Mod: Mod
      Mul: Mul
      Or: Or
      PRelu: PRelu
      Pow: Pow
      Sub: Sub
      Sum: Sum
      Where: Where
      Xor: Xor

  # Arithmetic

  Add:
    fields: {}
    functions: &arithmetic
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: >-
          signature(inputs=["T", "T"],
                    T=node.types(wide_numbers, bf16=13) | node.since(14, all_ints))
      shape: &broadcast
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        value: node.broadcast()
      element: &pair
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        let:
          a: node.broadcast_item(0, result, k)
          b: node.broadcast_item(1, result, k)
        value: calculate(a, "add", b)

  Sub:
    fields: {}
    functions: {<<: *arithmetic, element: {<<: *pair, value: 'calculate(a, "sub", b)'}}

  Mul:
    fields: {}
    functions: {<<: *arithmetic, element: {<<: *pair, value: 'calculate(a, "mul", b)'}}

  Div:
    fields: {}
    functions: {<<: *arithmetic, element: {<<: *pair, value: 'calculate(a, "div", b)'}}

  Mod:
    fields:
      fmod: {type: flag, default: 0, doc: "The result has the sign of A, and not of B."}
    functions:
      form:
        <<: *form
        value: signature(since=10, inputs=["T", "T"], T=node.types(numbers, bf16=13))
      shape: *broadcast
      element:
        <<: *pair
        value: >-
          unknown if b.integer() == 0 else
          scalar(int=a.integer() % b.integer()) if fmod == 0 else
          calculate(a, "sub", calculate(calculate(a, "div", b), "mul", b))

  Pow:
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(inputs=["T", "T"], T=ieee_floats) if node.opset < 12 else
          signature(inputs=["T", "U"], T=node.types(ieee_floats | index_types, bf16=13),
                    U=node.types(numbers, bf16=15))
      shape: *broadcast
      element:
        <<: *pair
        value: >-
          scalar(int=a.integer() ** floor(b.number()))
            if 0 <= b.number() < 63 and b.number() == floor(b.number()) and
               prod([abs(a.number())] * floor(b.number())) < 9e18 else unknown

  Sum:
    fields: {}
    functions:
      form: &many_floats
        <<: *form
        value: signature(inputs=["T*"], T=node.types(ieee_floats, bf16=13))
      shape: *broadcast

  Mean:
    fields: {}
    functions: {form: *many_floats, shape: *broadcast}

  Max:
    fields: {}
    functions: &extreme
      form:
        <<: *form
        value: >-
          signature(inputs=["T*"], T=node.types(ieee_floats, bf16=13) | node.since(12, all_ints))
      shape: *broadcast
      element: &each
        <<: *element
        let:
          items: "[node.broadcast_item(i, result, k) for i in range(len(node.inputs))]"
        value: >-
          scalar(int=max(x.integer() for x in items)) if items[0].kind == "int" else
          scalar(real=max(x.number() for x in items))

  Min:
    fields: {}
    functions:
      <<: *extreme
      element:
        <<: *each
        value: >-
          scalar(int=min(x.integer() for x in items)) if items[0].kind == "int" else
          scalar(real=min(x.number() for x in items))

  PRelu:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(inputs=["T", "T"], T=node.types(wide_numbers, bf16=16))
      shape:
        <<: *shape
        let: {X: node.shape(0), slope: node.shape(1)}
        requires:
          - broadcasts_to(slope, X)
        value: X

  # Comparison

  Equal:
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(inputs=["T", "T"], outputs=["bool"],
                    T=node.types(only_bool | index_types, bf16=13) | node.since(11, numbers) |
                      node.since(19, only_string))
      shape: *broadcast
      element: {<<: *pair, value: truth(a == b)}

  Less:
    fields: {}
    functions: &strict
      form:
        <<: *form
        value: signature(inputs=["T", "T"], outputs=["bool"], T=node.types(numbers, bf16=13))
      shape: *broadcast
      element: {<<: *pair, value: truth(a.is_below(b))}

  Greater:
    fields: {}
    functions: {<<: *strict, element: {<<: *pair, value: truth(b.is_below(a))}}

  LessOrEqual:
    fields: {}
    functions: &or_equal
      form:
        <<: *form
        value: >-
          signature(since=12, inputs=["T", "T"], outputs=["bool"], T=node.types(numbers, bf16=16))
      shape: *broadcast
      element: {<<: *pair, value: truth(a.is_below(b) or a == b)}

  GreaterOrEqual:
    fields: {}
    functions: {<<: *or_equal, element: {<<: *pair, value: truth(b.is_below(a) or a == b)}}

  # Logic

  And:
    fields: {}
    functions: &logic
      form:
        <<: *form
        value: signature(inputs=["bool", "bool"], outputs=["bool"])
      shape: *broadcast
      element: {<<: *pair, value: truth(a.integer() != 0 and b.integer() != 0)}

  Or:
    fields: {}
    functions:
      <<: *logic
      element: {<<: *pair, value: truth(a.integer() != 0 or b.integer() != 0)}

  Xor:
    fields: {}
    functions: {<<: *logic, element: {<<: *pair, value: truth(a != b)}}

  Where:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(inputs=["bool", "T", "T"], T=node.types(basic_types, bf16=16))
      shape: *broadcast
      element:
        <<: *element
        value: >-
          node.broadcast_item(1 if node.broadcast_item(0, result, k).integer() != 0 else 2,
                              result, k)

  # Bits. Only values that are not negative are carried.

  BitwiseAnd:
    fields: {}
    functions: &bitwise
      form:
        <<: *form
        value: signature(since=18, inputs=["T", "T"], T=all_ints)
      shape: *broadcast
      element: {<<: *pair, value: scalar(int=bits_of(a) & bits_of(b))}

  BitwiseOr:
    fields: {}
    functions: {<<: *bitwise, element: {<<: *pair, value: scalar(int=bits_of(a) | bits_of(b))}}

  BitwiseXor:
    fields: {}
    functions: {<<: *bitwise, element: {<<: *pair, value: scalar(int=bits_of(a) ^ bits_of(b))}}

  shift_direction:
    values: [LEFT, RIGHT]

  BitShift:
    fields:
      direction: shift_direction
    functions:
      form:
        <<: *form
        value: >-
          signature(since=11, inputs=["T", "T"], T=unsigned_ints | node.since(28, signed_ints))
      shape: *broadcast
      element:
        <<: *pair
        value: >-
          scalar(int=bits_of(a) >> bits_of(b)) if direction == "RIGHT" else
          calculate(a, "mul", scalar(int=1 << bits_of(b))) if bits_of(b) < 63 else unknown

  operation:
    values: [add, sub, mul, div]

functions:
  calculate:
    doc: Integers divide toward zero. A division by zero or an integer's overflow is unknown.
    params: {a: scalar, operation: operation, b: scalar}
    let:
      x: a.number()
      y: b.number()
      estimate: >-
        {"add": x + y, "sub": x - y, "mul": x * y, "div": x / y if y != 0 else unknown}[operation]
      i: a.integer()
      j: b.integer()
    returns: scalar
    value: >-
      scalar(real=estimate) if a.kind == "real" else
      scalar(int={"add": i + j, "sub": i - j, "mul": i * j,
                  "div": i // j if (i < 0) == (j < 0) else ceil_div(i, j)}[operation])
        if abs(estimate) < 9e18 else unknown
    examples:
      - {args: {a: {int: -7}, operation: div, b: {int: 2}}, gives: {int: -3}}
      - {args: {a: {int: 9223372036854775807}, operation: add, b: {int: 1}}, fails: UNKNOWN}

  bits_of:
    params: {x: scalar}
    returns: u64
    value: x.integer() if x.integer() >= 0 else unknown
