imports: [loco_attr.yaml]
types:
  window:
    fields:
      mode: {type: data_type, max: half}
