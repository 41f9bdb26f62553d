prefix: onnx
doc: >-
  Control flow, sequences and optionals. Their attributes and their numbers of inputs and outputs
  are checked, but nothing is known of the outputs, unless an optional is a plain tensor.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  control_op:
    variants:
      ConcatFromSequence: ConcatFromSequence
      If: If
      Loop: Loop
      Optional: Optional
      OptionalGetElement: OptionalGetElement
      OptionalHasElement: OptionalHasElement
      Scan: Scan
      SequenceAt: SequenceAt
      SequenceConstruct: SequenceConstruct
      SequenceEmpty: SequenceEmpty
      SequenceErase: SequenceErase
      SequenceInsert: SequenceInsert
      SequenceLength: SequenceLength
      SequenceMap: SequenceMap
      SplitToSequence: SplitToSequence
      ATen: experimental
      Affine: experimental
      ConstantFill: experimental
      Crop: experimental
      DynamicSlice: experimental
      GRUUnit: experimental
      GivenTensorFill: experimental
      ImageScaler: experimental
      ParametricSoftplus: experimental
      Scale: experimental
      ScaledTanh: experimental

  If:
    fields: {then_branch: graph, else_branch: graph}
    functions:
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: signature(in_scope=false, outputs=["T*"])

  Loop:
    fields: {body: graph}
    functions:
      form:
        <<: *form
        value: >-
          signature(in_scope=false, outputs=["T*"],
                    inputs=["int64?", "bool?", "T*"]
                           [:2 if node.opset >= 11 and len(node.inputs) == 2 else 3])

  Scan:
    fields:
      body: graph
      num_scan_inputs: positive
      scan_input_axes: {type: list(i64), optional: true}
      scan_input_directions: {type: list(flag), optional: true}
      scan_output_axes: {type: list(i64), optional: true}
      scan_output_directions: {type: list(flag), optional: true}
    functions:
      form:
        <<: *form
        value: signature(in_scope=false, inputs=["T*"], outputs=["T*"])

  Optional:
    fields:
      type: {type: type_proto, optional: true}
    functions:
      form:
        <<: *form
        value: signature(since=15, in_scope=false, inputs=["T?"])

  OptionalGetElement:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=15, T=optional_types(node))
      element:
        <<: &element
          params: {node: node, output: u32, result: tensor_shape, k: u32}
          returns: scalar
        value: node.item(0, k)

  OptionalHasElement:
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=15, inputs=["T" if node.opset < 18 else "T?"], outputs=["bool"],
                    T=optional_types(node))
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        value: "[]"

  SequenceAt:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=11, in_scope=false, inputs=["T", "U"])

  SequenceConstruct:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=11, in_scope=false, inputs=["T*"])

  SequenceEmpty:
    fields:
      dtype: {type: type_number, optional: true}
    functions:
      form:
        <<: *form
        value: signature(since=11, in_scope=false, inputs=[])

  SequenceErase:
    fields: {}
    functions:
      form: &with_position
        <<: *form
        value: signature(since=11, in_scope=false, inputs=["T", "U?"])

  SequenceInsert:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=11, in_scope=false, inputs=["T", "U", "V?"])

  SequenceLength:
    fields: {}
    functions:
      form: &of_sequence
        <<: *form
        value: signature(since=11, in_scope=false)

  SequenceMap:
    fields: {body: graph}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=17, in_scope=false, outputs=["T*"],
                    inputs=["T"] if len(node.inputs) < 2 else ["T", "T*"])

  ConcatFromSequence:
    fields:
      axis: i64
      new_axis: {type: flag, default: 0}
    functions: {form: *of_sequence}

  SplitToSequence:
    fields:
      axis: {type: i64, default: 0}
      keepdims: {type: flag, default: 1}
    functions: {form: *with_position}

  experimental:
    doc: Operators that ONNX has withdrawn, and whose nodes its checker still lets pass.
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(in_scope=false, any_attributes=true, inputs=["T*"][:len(node.inputs)],
                    outputs=["T*"][:len(node.outputs)])

functions:
  optional_types:
    doc: The types of the plain tensors that may stand for an optional.
    params: {node: node}
    returns: type_set
    value: node.since(18, basic_types) | node.since(28, node.types(float6s, bf16=28, narrow=28))
