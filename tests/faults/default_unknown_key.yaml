imports: [loco_ops.yaml]
types:
  window:
    fields:
      stride: {type: extent_2d, default: {verticle: 2}}
