imports: [loco_attr.yaml]
types:
  window:
    fields:
      mode: {type: data_type, one_of: [float, hlaf]}
