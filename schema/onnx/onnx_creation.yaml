prefix: onnx
doc: Operators that make a tensor from attributes, from a shape, or at random.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  creation_op:
    variants:
      Bernoulli: Bernoulli
      Constant: Constant
      ConstantOfShape: ConstantOfShape
      EyeLike: EyeLike
      Multinomial: Multinomial
      OneHot: OneHot
      RandomNormal: RandomNormal
      RandomNormalLike: RandomNormalLike
      RandomUniform: RandomUniform
      RandomUniformLike: RandomUniformLike
      Range: Range
      Shape: Shape
      Size: Size

  Constant:
    fields:
      value: {type: tensor, view: true, optional: true}
      sparse_value: {type: sparse_tensor, view: true, optional: true}
      value_float: {type: f32, optional: true}
      value_floats: {type: list(f32), optional: true}
      value_int: {type: i64, optional: true}
      value_ints: {type: list(i64), optional: true}
      value_string: {type: bytes, optional: true}
      value_strings: {type: list(bytes), optional: true}
    invariants:
      - rule: >-
          [value is None, sparse_value is None, value_float is None, value_floats is None,
           value_int is None, value_ints is None, value_string is None, value_strings is None
          ].count(false) == 1
        message: exactly one attribute must give the value
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: name == "value" or opset >= (11 if name == "sparse_value" else 12)
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: >-
          signature(inputs=[], is_literal=true, T=node.types(basic_types, bf16=13, narrow=19),
                    result=
            value.type if value is not None else
            sparse_value.type if sparse_value is not None else
            "float" if value_float is not None or value_floats is not None else
            "int64" if value_int is not None or value_ints is not None else "string")
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        value: >-
          (value.shape if value.shape is not None else unknown) if value is not None else
          (sparse_value.shape if sparse_value.shape is not None else unknown)
            if sparse_value is not None else
          [len(value_floats)] if value_floats is not None else
          [len(value_ints)] if value_ints is not None else
          [len(value_strings)] if value_strings is not None else []
      element:
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        value: >-
          value.values[k] if value is not None and k < len(value.values) else
          scalar(real=value_float) if value_float is not None else
          scalar(real=value_floats[k]) if value_floats is not None else
          scalar(int=value_int) if value_int is not None else
          scalar(int=value_ints[k]) if value_ints is not None else unknown

  ConstantOfShape:
    fields:
      value: {type: tensor, view: true, optional: true, doc: "If absent, a float 0."}
    invariants:
      - rule: value is None or value.shape is not None and value.shape.dims == [1]
        message: the value must be a vector of one element
    functions:
      form:
        <<: *form
        value: >-
          signature(inputs=["int64"], T=node.types(numbers | only_bool, bf16=20, narrow=20),
                    result="float" if value is None else value.type)
      shape:
        <<: *shape
        value: node.extents(0)
      element:
        <<: *element
        value: >-
          scalar(real=0) if value is None else value.values[0] if len(value.values) > 0 else unknown

  Shape:
    fields:
      start: {type: i64, default: 0}
      end: {type: i64, optional: true}
    functions:
      defines:
        <<: *defines
        value: opset >= 15
      form: &measure
        <<: *form
        value: signature(outputs=["int64"], T=node.types(basic_types, bf16=13, narrow=19))
      shape:
        <<: *shape
        let: &taken
          data: node.shape(0)
          taken: data.dims[start:max_rank if end is None else end]
        value: "[len(taken)]"
      element: {<<: *element, let: *taken, value: "scalar(int=taken[k])"}

  Size:
    fields: {}
    functions:
      form: *measure
      shape:
        <<: *shape
        value: "[]"
      element:
        <<: *element
        value: scalar(int=node.length(0))

  Range:
    fields:
      stash_type: {type: type_number, default: 1}
    functions:
      defines:
        <<: *defines
        value: opset >= 27
      form:
        <<: *form
        value: >-
          signature(since=11, inputs=["T", "T", "T"],
                    T=only_float | only_double | only_int16 | index_types |
                      node.since(27, all_floats))
      shape:
        <<: *shape
        let:
          delta: node.number(2)
          span: node.number(1) - node.number(0)
          steps: (f32(span) if node.type(0) == "float" and abs(span) < 3e38 else span) / delta
        requires:
          - rule: node.is_scalar(0) and node.is_scalar(1) and node.is_scalar(2)
            message: start, limit and delta must be scalars
          - delta != 0
        value: >-
          [len(range(node.integer(0), node.integer(1), node.integer(2)))
             if has_type(all_ints, node.type(0)) else
           max(ceil(steps), 0) if abs(steps) < 9e18 else unknown]
      element:
        <<: *element
        value: >-
          scalar(int=range(node.integer(0), node.integer(1), node.integer(2))[k])

  EyeLike:
    fields:
      dtype: &dtype {type: type_number, optional: true, doc: "If absent, the input's."}
      k: {type: i64, default: 0}
    functions:
      form:
        <<: *form
        let:
          types: node.types(numbers | only_bool, bf16=22)
        value: >-
          signature(outputs=["U"], T=types, U=types,
                    result=node.type(0) if dtype is None else element_type(dtype))
      shape:
        <<: *shape
        let: {input: node.shape(0)}
        requires: [input.rank == 2]
        value: input.dims if known(input) else [unknown, unknown]
      element:
        <<: *element
        value: truth(k % result.dims[1] - k // result.dims[1] == self.k)

  OneHot:
    fields:
      axis: {type: i64, default: -1}
    functions:
      form:
        <<: *form
        value: >-
          signature(inputs=["U", "V", "T"], T=node.types(basic_types, bf16=28),
                    U=numbers, V=numbers)
      shape:
        <<: *shape
        let:
          indices: node.shape(0)
          values: node.shape(2)
          depth: node.item(1).cast("int64").integer()
          at: position(axis, indices.rank + 1)
        requires:
          - {rule: node.is_scalar(1), message: depth must be a scalar}
          - indices.rank >= 1
          - depth >= 0
          - values.dims == [2]
          - rule: node.opset >= 11 or all(node.number(0, n) >= 0 for n in range(node.carried(0)))
            message: before opset 11, an index cannot be negative
        value: shape_or_unknown(indices.dims[:at] + [depth] + indices.dims[at:])

  # Random numbers

  RandomNormal:
    fields:
      dtype: {type: type_number, default: 1}
      shape: {type: list(natural)}
      <<: &normal
        mean: {type: f32, default: 0}
        scale: {type: f32, default: 1}
        seed: &seed {type: f32, optional: true}
    functions: &random
      form:
        <<: *form
        value: >-
          signature(inputs=[], T=node.types(ieee_floats, bf16=22), result=element_type(dtype))
      shape:
        <<: *shape
        value: shape if len(shape) <= max_rank else unknown

  RandomUniform:
    fields:
      dtype: {type: type_number, default: 1}
      shape: {type: list(natural)}
      <<: &uniform
        low: {type: f32, default: 0}
        high: {type: f32, default: 1}
        seed: *seed
    functions: *random

  RandomNormalLike:
    fields: {dtype: *dtype, <<: *normal}
    functions: &random_like
      form:
        <<: *form
        value: >-
          signature(outputs=["U"], T=node.types(basic_types, bf16=22),
                    U=node.types(ieee_floats, bf16=22),
                    result=node.type(0) if dtype is None else element_type(dtype))

  RandomUniformLike:
    fields: {dtype: *dtype, <<: *uniform}
    functions: *random_like

  Bernoulli:
    fields: {dtype: *dtype, seed: *seed}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=15, outputs=["U"], T=node.types(ieee_floats, bf16=22),
                    U=numbers | only_bfloat16 | only_bool,
                    result=node.type(0) if dtype is None else element_type(dtype))

  Multinomial:
    fields:
      dtype: {type: type_number, default: 6}
      sample_size: {type: natural, default: 1}
      seed: *seed
    functions:
      form:
        <<: *form
        value: >-
          signature(outputs=["U"], T=node.types(ieee_floats, bf16=22), U=index_types,
                    result=element_type(dtype))
      shape:
        <<: *shape
        let: {input: node.shape(0)}
        requires: [input.rank == 2]
        value: "[input.dims[0], sample_size]"
