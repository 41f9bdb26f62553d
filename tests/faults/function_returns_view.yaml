imports: [loco_attr.yaml]
functions:
  twice:
    params: {call: cop_call}
    returns: cop_call
    value: call
