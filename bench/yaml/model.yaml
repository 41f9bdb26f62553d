prefix: b
doc: A model's operators, and the shapes of document whose loading must scale.

types:
  kind:
    values: [conv, depthwise_conv, max_pool, average_pool, batch_norm, add, concat, reshape]
  window:
    fields:
      height: {type: u32, min: 1}
      width: {type: u32, min: 1}
  op:
    fields:
      name: string
      kind: kind
      inputs: {type: list(string), min_size: 1}
      shape: {type: list(i64), min: 1, max_size: 6}
      window: window
      stride: window
      epsilon: {type: f32, min: 0}
      scale: f64
      fused: bool
    invariants:
      - stride.height <= window.height and stride.width <= window.width
  model:
    fields:
      ops: list(op)

  large:
    variants:
      list: list(window)
      map: map(window)
