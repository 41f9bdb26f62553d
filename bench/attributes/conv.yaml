prefix: b
imports: [loco_ops.yaml]

types:
  conv:
    doc: The attributes of loco_conv2d, in lists of a fixed size, as ONNX has them.
    fields:
      strides: {type: list(u32), size: 2, min: 1, default: [1, 1]}
      dilations: {type: list(u32), size: 2, min: 1, default: [1, 1]}
      pad_mode: {type: pad_mode, default: explicit}
      pads: {type: list(u32), size: 4, default: [0, 0, 0, 0]}
      group: {type: u32, min: 1, default: 1}
    invariants:
      - pad_mode == "explicit" or all(p == 0 for p in pads)
