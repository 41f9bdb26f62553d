prefix: onnx
doc: >-
  ONNX's operators: checked attributes, and the element type, shape and small values of each output.
  To take only some families, copy this file and shorten its two lists.
c: {omit: [accessors, hash]}
imports:
  - loco_tensor.yaml
  - onnx_tensor.yaml
  - onnx_node.yaml
  - onnx_unary.yaml
  - onnx_broadcast.yaml
  - onnx_creation.yaml
  - onnx_layout.yaml
  - onnx_indexing.yaml
  - onnx_reduction.yaml
  - onnx_matrix.yaml
  - onnx_window.yaml
  - onnx_normalization.yaml
  - onnx_recurrent.yaml
  - onnx_attention.yaml
  - onnx_image.yaml
  - onnx_conversion.yaml
  - onnx_signal.yaml
  - onnx_text.yaml
  - onnx_control.yaml
  - onnx_ml.yaml

types:
  op:
    doc: An operator, with its attributes. Each variant has the name of a node's op_type.
    includes:
      - unary_op
      - broadcast_op
      - creation_op
      - layout_op
      - indexing_op
      - reduction_op
      - matrix_op
      - window_op
      - normalization_op
      - recurrent_op
      - attention_op
      - image_op
      - conversion_op
      - signal_op
      - text_op
      - control_op
      - ml_op
    functions:
      check:
        doc: >-
          Checks what does not depend on the inputs' types and shapes: the domain and opset, which
          inputs and outputs there are, and that the opset has each attribute that the node sets.
        params:
          node: node
          attributes: {type: list(string), doc: The names of those attributes.}
        requires:
          - {rule: node.is_covered(), message: this opset is not covered}
          - form(node).check_form(node)
          - all(check_attribute(name, node.opset) for name in attributes)
        returns: bool
        value: true
      check_attribute:
        params: {name: string, opset: i64}
        requires:
          - rule: defines(name, opset)
            message: the operator has no such attribute in this opset
        returns: bool
        value: true

      output:
        doc: Checks the inputs of a node that has passed `check`, and gives one of its outputs.
        params: {node: node, output: u32}
        let:
          signature: form(node)
          type: signature.output_type(node, output) if signature.in_scope else "undefined"
          result: shape(node, output) if signature.in_scope else unknown
          count: element_count(result) if known(result) and has_type(carried_types, type) else 0
        requires:
          - output < len(node.outputs)
        returns: tensor
        value: >-
          tensor(type=type, shape=result if known(result) else None,
                 values=[value(node, output, type, result, k) for k in range(count)])
        examples:
          - self: {Conv: {strides: [2, 2], auto_pad: SAME_UPPER}}
            args:
              output: 0
              node:
                opset: 22
                inputs:
                  - tensor: {type: float, shape: [unknown, 3, 224, 224]}
                  - tensor: {type: float, shape: [64, 3, 7, 7]}
            gives: {type: float, shape: [unknown, 64, 112, 112]}
      value:
        params: {node: node, output: u32, type: element_type, result: tensor_shape, k: u32}
        let:
          found: element(node, output, result, k).cast(type)
        returns: scalar
        value: found if known(found) else scalar(unknown=None)

      # What each operator states. Only `form` is required of it.
      form:
        params: {node: node}
        returns: signature
        value: self.form(node)
      defines:
        doc: Whether the operator has this attribute of its struct in that opset.
        params: {name: string, opset: i64}
        returns: bool
        value: self.defines(name, opset) if hasattr(self, "defines") else true
      shape:
        doc: The shape of one output, or UNKNOWN if not even its rank is known.
        params: {node: node, output: u32}
        returns: tensor_shape
        value: self.shape(node, output) if hasattr(self, "shape") else node.shape(0)
      element:
        doc: Element `k` of an output whose shape is `result`, or UNKNOWN.
        params: {node: node, output: u32, result: tensor_shape, k: u32}
        returns: scalar
        value: self.element(node, output, result, k) if hasattr(self, "element") else unknown
    examples:
      valid: [{Conv: {auto_pad: SAME_UPPER, strides: [2, 2]}}]
      invalid:
        - Conv: {auto_pad: SAME_UPER}
        - Conv: {strides: [0, -1]}
        - Conv: {group: 0}
        - Conv: {strides: [1, 1], pads: [0, 0]}
