imports: [loco_padding.yaml]
types:
  a: {fields: {shape: tensor_shape}}
