imports: loco_tensor.yaml
types:
  a: {fields: {shape: tensor_shape}}
