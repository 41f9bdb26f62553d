imports: [loco_attr.yaml]
c: {include: [outside.h]}

types:
  node:
    fields:
      name: {type: bytes, min_size: 1}
      dtype: {type: data_type, default: float}
      group: {type: u32, min: 1, default: 1}
      dims: list(dim)

  graph:
    fields:
      nodes: list(node)

  tensor:
    extern: struct outside_tensor
    fields:
      name: cstring
      ndim: i32
      shape: {type: list(i64), size: ndim, view: true}
      strides: {type: list(i64), size: ndim, view: true, optional: true}

  table:
    fields:
      name: string
      scales: {type: list(f32), size: 256}

  index:
    fields:
      places: map(u32)
