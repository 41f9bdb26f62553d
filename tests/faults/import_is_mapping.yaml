imports:
  - {path: loco_tensor.yaml}
