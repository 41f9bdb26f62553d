imports: [loco_attr.yaml]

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

  index:
    fields:
      places: map(u32)
