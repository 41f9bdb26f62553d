prefix: onnx
doc: A node as an operator sees it, and the signatures that nodes are checked against.
c: {omit: [accessors, hash]}
imports: [loco_tensor.yaml, onnx_tensor.yaml]

constants:
  oldest_opset: 9
  newest_opset: 29
  newest_ml_opset: 5

types:
  domain:
    doc: The domains that ONNX defines. Its checker finds no operator under "ai.onnx" itself.
    values:
      "": {c_name: default}
      ai.onnx:
      ai.onnx.ml:
      ai.onnx.training:
      ai.onnx.preview:
      ai.onnx.preview.training:

  input:
    fields:
      tensor: {type: tensor, view: true, optional: true, doc: Absent if the input is left out.}
      constant:
        type: list(i64)
        default: []
        doc: >-
          The elements of an int64 constant that has too many for `tensor` to carry, or none. A
          Split into many parts needs them.

  node:
    doc: >-
      All of a node but its operator and attributes. What its functions say of an input is unknown
      if that input is left out, so a rule about an optional input needs no guard.
    fields:
      domain: {type: domain, default: ""}
      opset: {type: i64, doc: The version of the domain that the model imports.}
      inputs: {type: list(input), default: []}
      outputs: {type: list(bool), default: [true], doc: False for each that is left out.}
    functions:
      is_covered:
        doc: Whether this library has the operators of the node's domain and opset.
        returns: bool
        value: >-
          {"": oldest_opset <= opset <= newest_opset,
           "ai.onnx.ml": opset <= newest_ml_opset, ...: true}[domain]

      since:
        doc: These types from that opset on, and none before it.
        params: {version: u8, types: type_set}
        returns: type_set
        value: types if opset >= version else 0
      types:
        doc: >-
          A set of types that gained bfloat16 at the opset `bf16`, and from the opset `narrow` has
          each type of 8 bits or fewer as ONNX brought it in.
        params: {base: type_set, bf16: u8, narrow: {type: u8, default: 255}}
        returns: type_set
        value: >-
          base | since(bf16, only_bfloat16) |
          (0 if opset < narrow else
           float8s | since(21, int4s) | since(23, only_float4) | since(24, only_float8e8m0) |
           since(25, int2s))

      given:
        params: &input {i: u64}
        returns: bool
        value: i < len(inputs) and inputs[i].tensor is not None
      type:
        params: *input
        returns: element_type
        value: >-
          inputs[i].tensor.type if i < len(inputs) and inputs[i].tensor is not None else "undefined"
      shape:
        params: *input
        returns: tensor_shape
        value: >-
          inputs[i].tensor.shape
            if i < len(inputs) and inputs[i].tensor is not None and
               inputs[i].tensor.shape is not None else unknown
      length:
        doc: The number of elements.
        params: *input
        returns: dim
        value: carried(i) if carried(i) > 0 else prod(shape(i).dims)
      is_scalar:
        doc: A vector of one element passes too, since exporters write those and runtimes take them.
        params: *input
        returns: bool
        value: shape(i).dims == [] or shape(i).dims == [1]

      item:
        doc: Element `k` of an input, in row-major order.
        params: &item {i: u64, k: {type: i64, default: 0}}
        let:
          values: inputs[i].tensor.values
        returns: scalar
        value: >-
          values[k] if i < len(inputs) and inputs[i].tensor is not None and
                       0 <= k < len(values) and values[k].kind != "unknown" else unknown
      constant_item:
        doc: The same for a constant that has too many elements to be carried.
        params: *item
        returns: i64
        value: >-
          inputs[i].constant[k] if i < len(inputs) and 0 <= k < len(inputs[i].constant) else unknown
      integer:
        params: *item
        returns: i64
        value: item(i, k).integer()
      number:
        params: *item
        returns: f64
        value: item(i, k).number()
      carried:
        doc: How many of an input's elements are carried, which is all or none.
        params: *input
        returns: {type: u32, max: max_values}
        value: >-
          len(inputs[i].tensor.values) if i < len(inputs) and inputs[i].tensor is not None else 0
      item_at:
        doc: The element at these coordinates. Unknown if they lie outside the input.
        params:
          i: u64
          at: {type: list(i64), max_size: max_values}
        let:
          dims: inputs[i].tensor.shape.dims
        returns: scalar
        value: >-
          item(i, ravel(at, dims))
            if carried(i) > 0 and all(0 <= c < extent for c, extent in zip(at, dims)) else unknown
      broadcast_item:
        doc: The element of an input that goes into element `k` of a broadcast result.
        params: {i: u64, result: tensor_shape, k: u32}
        let:
          dims: inputs[i].tensor.shape.dims
          here: coordinates(result, k)
        returns: scalar
        value: >-
          item(i) if carried(i) <= 1 else
          item(i, k) if carried(i) == prod(result.dims) else
          item_at(i, [c % extent for c, extent in zip(here.items[-len(dims):], dims)])
      ints:
        doc: An input that has one integer for each of some axes, if all are known.
        params: *input
        requires:
          - {rule: shape(i).rank <= 1, message: a list of integers must be a vector}
        returns: integers
        value: >-
          [integer(i, k) for k in range(carried(i))]
            if 0 < carried(i) <= max_rank or length(i) == 0 else unknown
      extents:
        doc: The shape that an input spells out, as far as its length and values are known.
        params: *input
        let:
          vector: shape(i)
        requires:
          - {rule: vector.rank == 1, message: a list of extents must be a vector}
        returns: tensor_shape
        value: >-
          [extent(i, k) for k in range(vector.dims[0])] if vector.dims[0] <= max_rank else unknown
      extent:
        doc: An element that is a size or a count.
        params: *item
        let:
          size: integer(i, k) if carried(i) > 0 else constant_item(i, k)
        requires:
          - {rule: size >= 0, message: a size must not be negative, if_unknown: pass}
        returns: dim
        value: size

      same_shape:
        doc: The shape of two inputs that must have the same.
        params: {i: u64, j: u64}
        let: {first: shape(i), second: shape(j)}
        requires:
          - {rule: first.dims == second.dims, message: the shapes must be equal, if_unknown: pass}
        returns: tensor_shape
        value: >-
          second if not known(first) else first if not known(second) else
          [either(a, b) for a, b in zip(first.dims, second.dims)]
      broadcast:
        doc: The shape that all inputs broadcast to, by NumPy's rule.
        let:
          rank: max(shape(i).rank for i in range(len(inputs)))
        returns: tensor_shape
        value: >-
          shape(0).broadcast(shape(1)) if len(inputs) == 2 else
          [broadcast_extent(rank - 1 - axis) for axis in range(rank)]
      broadcast_extent:
        doc: Its extent along an axis that is counted from the innermost.
        params: {axis: u32}
        let:
          extents: "[shape(i).dim_from_end(axis) for i in range(len(inputs))]"
          stated: "[extent for extent in extents if known(extent) and extent != 1]"
        returns: dim
        value: >-
          1 if all(known(extent) and extent == 1 for extent in extents) else
          broadcast_dim(min(stated, default=unknown), max(stated, default=unknown))

  slot:
    doc: >-
      One input or output of a signature: a type variable or a type. With `?` it may be left out,
      and with `*` it comes one or more times. Its number modulo 8 tells the variable or type.
    base: u8
    values:
      T: 0
      U: 1
      V: 2
      W: 3
      int64: 4
      int32: 5
      float: 6
      bool: 7
      T?: {value: 8, c_name: optional_T}
      U?: {value: 9, c_name: optional_U}
      V?: {value: 10, c_name: optional_V}
      int64?: {value: 12, c_name: optional_int64}
      int32?: {value: 13, c_name: optional_int32}
      float?: {value: 14, c_name: optional_float}
      bool?: {value: 15, c_name: optional_bool}
      T*: {value: 16, c_name: many_T}

  signature:
    doc: What an operator takes and gives at one opset.
    fields:
      domain: {type: domain, default: ""}
      since: {type: u8, default: 1, doc: The first opset that has the operator.}
      deprecated: {type: bool, default: false}
      in_scope: {type: bool, default: true, doc: "If false, nothing is known of the outputs."}
      any_attributes: {type: bool, default: false, doc: ONNX lets unknown attributes pass.}
      is_literal: {type: bool, default: false, doc: The output is the value of an attribute.}
      inputs: {type: list(slot), max_size: 9, default: [T]}
      outputs: {type: list(slot), max_size: 5, default: [T]}
      T: &variable {type: type_set, default: 0, doc: The types that this variable may stand for.}
      U: *variable
      V: *variable
      W: *variable
      result:
        type: element_type
        default: undefined
        doc: The type of an output whose variable no input settles.
    functions:
      check_form:
        doc: Checks the node's domain and opset, and which inputs and outputs it has.
        params: {node: node}
        let:
          opset: node.opset
          num_inputs: len(node.inputs)
          num_outputs: len(node.outputs)
          min_inputs: fewest(inputs)
          min_outputs: fewest(outputs)
        requires:
          - {rule: node.domain == domain, message: the operator belongs to another domain}
          - {rule: opset >= since, message: the operator came in a later opset}
          - {rule: not deprecated, message: the operator is deprecated in this opset}
          - {rule: num_inputs >= min_inputs, message: there are too few inputs}
          - rule: num_inputs <= len(inputs) or "T*" in inputs
            message: there are too many inputs
          - {rule: num_outputs >= min_outputs, message: there are too few outputs}
          - rule: num_outputs <= len(outputs) or "T*" in outputs
            message: there are too many outputs
          - {rule: num_inputs + num_outputs > 0, message: a node needs an input or an output}
          - rule: all(node.given(i) or int(slot) >= 8 for i, slot in enumerate(inputs))
            message: a required input is left out
          - rule: all(wanted or int(slot) >= 8 for wanted, slot in zip(node.outputs, outputs))
            message: a required output is left out
        returns: bool
        value: true

      allows:
        params: {variable: u8, type: element_type}
        let:
          types: >-
            {0: T, 1: U, 2: V, 3: W,
             4: only_int64, 5: only_int32, 6: only_float, ...: only_bool}[variable]
        returns: bool
        value: type == "undefined" or has_type(types, type)
      input_variable:
        doc: The inputs past the last slot are those of `T*`.
        params: {input: u64}
        returns: u8
        value: int(inputs[input]) % 8 if input < len(inputs) else 0
      settled:
        doc: The type of the first input that has this variable and a known type.
        params: {node: node, variable: u8}
        let:
          sources: >-
            [input_variable(i) == variable and node.type(i) != "undefined"
             for i in range(len(node.inputs))]
        returns: element_type
        value: node.type(sources.index(true)) if any(sources) else "undefined"
      takes:
        params: {input: u64, type: element_type}
        returns: bool
        value: allows(input_variable(input), type)
      check_input:
        params: {node: node, input: u64}
        let:
          type: node.type(input)
          earlier: settled(node, input_variable(input))
        requires:
          - rule: takes(input, type)
            message: the operator does not take this element type here
          - rule: type == "undefined" or is_like_first(node, input) or type == earlier
            message: the input must have the element type of an earlier one
        returns: bool
        value: true
      is_like_first:
        params: {node: node, input: u64}
        returns: bool
        value: input_variable(input) == input_variable(0) and node.type(input) == node.type(0)
      output_type:
        doc: Checks the inputs' element types, and gives that of one output.
        params: {node: node, output: u64}
        let:
          variable: int(outputs[output]) % 8 if output < len(outputs) else 0
          inherited: >-
            node.type(0) if variable == input_variable(0) and node.type(0) != "undefined" else
            settled(node, variable)
          type: >-
            {4: "int64", 5: "int32", 6: "float", 7: "bool",
             ...: result if inherited == "undefined" else inherited}[variable]
        requires:
          - all(check_input(node, i) for i in range(len(node.inputs)))
          - {rule: "allows(variable, type)", message: the operator cannot give this element type}
        returns: element_type
        value: type

functions:
  fewest:
    doc: How many inputs or outputs a node needs to reach the last that is not optional.
    params: {slots: {type: list(slot)}}
    returns: u64
    value: max((i + 1 for i, slot in enumerate(slots) if not bit(int(slot), 3)), default=0)
