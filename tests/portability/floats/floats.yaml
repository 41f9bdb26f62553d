prefix: fl
doc: Each thing that a rule can do with floats.

constants:
  tenth: 0.1
  awkward: 0.002877  # rounds to another double by way of an x87's 64 bits

types:
  pair:
    fields: {a: f64, b: f64}
    functions:
      add: {returns: f64, value: a + b}
      sub: {returns: f64, value: a - b}
      mul: {returns: f64, value: a * b}
      div: {returns: f64, value: a / b}
      fused: {returns: f64, value: a * b - 1}
      regrouped: {returns: f64, value: a + b - b}
      third: {returns: f64, value: a / 3}
      itself: {returns: f64, value: a - a}
      nothing: {returns: f64, value: a * 0 + 0}
      scaled: {returns: f64, value: a * tenth + awkward}
      negated: {returns: f64, value: -a}
      size: {returns: f64, value: abs(a)}
      least: {returns: f64, value: "min(a, b)"}
      most: {returns: f64, value: "max(a, b)"}
      narrow: {returns: f32, value: f32(a)}
      down: {returns: i64, value: floor(a)}
      up: {returns: i64, value: ceil(a)}
      nearest: {returns: i64, value: round(a)}
      lt: {returns: bool, value: a < b}
      le: {returns: bool, value: a <= b}
      gt: {returns: bool, value: a > b}
      ge: {returns: bool, value: a >= b}
      eq: {returns: bool, value: a == b}
      ne: {returns: bool, value: a != b}
      positive: {returns: bool, value: a > 0}
      finite: {returns: bool, value: isfinite(a)}
  single:
    fields: {x: f32, y: f32}
    functions:
      wide: {returns: f64, value: f64(x)}
      lt: {returns: bool, value: x < y}
      eq: {returns: bool, value: x == y}
      finite: {returns: bool, value: isfinite(x)}
  bounded:
    fields:
      gain: {type: f32, min: 0, max: 16, default: -0.0}
      tiny: {type: f32, min: 1.0e-40, default: 1}
      ratio: {type: f64, min: -0.1, max: 0.1, default: 0.1}
      step: {type: f64, one_of: [0, 0.5], default: 0}
      unset: {type: f32, default: .nan}
      limit: {type: f64, min: -.inf, one_of: [1, .inf], default: .inf}
