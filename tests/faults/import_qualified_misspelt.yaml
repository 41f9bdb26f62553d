imports: [loco_tensor.yaml]
types:
  a: {fields: {shape: loco_tensor.tensor_shap}}
