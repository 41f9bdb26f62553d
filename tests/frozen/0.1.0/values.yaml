# Each has `text` as a user or T_to_yaml stored it, and `means`, as T_to_yaml gives it back.
# A schema that is not in this folder is the bundled one, as it is today.
- schema: station.yaml
  type: station
  c_type: lab_station
  text: |
    label: no
    charge: 0x10
    enabled: Off
    unit: UTF-8
    grid: {extent: [8, null], margin: ["2", 1.0]}
  means: |-
    {label: "no", unit: UTF-8, charge: 16, enabled: false, grid: {extent: [8, unknown], margin: [2, 1]}, last: none}
- schema: station.yaml
  type: station
  c_type: lab_station
  text: '{"label": "caf\u00e9", "note": "a\nb", "grid": {"extent": [], "margin": []}, "last": {"count": 18446744073709551615}}'
  means: |-
    {label: "café", note: "a\nb", unit: metre, charge: 50, enabled: true, grid: {extent: [], margin: []}, last: {count: 18446744073709551615}}
- schema: station.yaml
  type: reading
  c_type: lab_reading
  text: |
    group:
      <<: &old {b: {offset: -9223372036854775808}, a: none}
      c: {group: *old}
      d: {raw: !!binary AP8=}
      e: {rows: [[0.1, -.inf], [], [1e-45, .nan]]}
      f: {level: -0.0}
  means: |-
    {group: {a: none, b: {offset: -9223372036854775808}, c: {group: {a: none, b: {offset: -9223372036854775808}}}, d: {raw: !!binary "AP8="}, e: {rows: [[0.1, -.inf], [], [1.0e-45, .nan]]}, f: {level: -0.0}}}
- schema: loco_attr.yaml
  type: cop_call
  c_type: loco_cop_call
  text: |
    name: Conv2D
    attrs:
      T: {type: half}
      strides: {int_list: [1, 2, 2, 1]}
      shape: {shape: {dims: [-1, 3]}}
      bias: {tensor: {dtype: int16, shape: [1], content: !!binary AQA=}}
  means: |-
    {name: Conv2D, attrs: {T: {type: half}, bias: {tensor: {dtype: int16, shape: [1], content: "\x01\x00"}}, shape: {shape: {dims: [unknown, 3]}}, strides: {int_list: [1, 2, 2, 1]}}}
- schema: loco_feature.yaml
  type: feature_shape
  c_type: loco_feature_shape
  text: "{depth: 3, height: 224, width: 224}"
  means: |-
    {count: unknown, depth: 3, height: 224, width: 224}
