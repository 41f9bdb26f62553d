imports: [loco_tensor.yaml]
types:
  window:
    fields:
      shape: {type: tensor_shape, one_of: [[1]]}
