doc: Exclusive bounds.

constants:
  limit: 4

types:
  scale: {type: f32, above: 0, below: .inf}
  quantization:
    fields:
      scale: scale
      rate: {type: f64, above: -.inf, below: 1, default: 0}
      steps: {type: list(i8), above: -limit, below: limit, max_size: 2, default: []}
      extent: {type: dim, above: 0, default: unknown}
      small: {type: scale, max: 0.1, default: 0.1}
    examples:
      valid:
        - {scale: 1e-45}
        - {scale: 3.4028235e38, rate: 0.9999999999999999, steps: [-3, 3], extent: 1}
      invalid:
        - {scale: 0}
        - {scale: -0.0}
        - {scale: 1e-46}
        - {scale: .inf}
        - {scale: .nan}
        - {scale: 1, rate: 1}
        - {scale: 1, rate: -.inf}
        - {scale: 1, steps: [4]}
        - {scale: 1, steps: [-4]}
        - {scale: 1, extent: 0}
        - {scale: 1, small: 0}

functions:
  a_parameter_and_a_result_exclude_their_bounds:
    params: {n: {type: u8, above: 0, below: 255}}
    returns: {type: u64, below: limit}
    value: 12 // n
    examples:
      - {args: {n: 4}, gives: 3}
      - {args: {n: 254}, gives: 0}
      - {args: {n: 3}, fails: INVALID}
      - {args: {n: 0}, fails: INVALID}
      - {args: {n: 255}, fails: INVALID}

  a_value_is_rounded_before_it_meets_its_bound:
    params: {x: f64}
    returns: quantization
    value: quantization(scale=x)
    examples:
      - {args: {x: 0.5}, gives: {scale: 0.5}}
      - {args: {x: 1e-60}, fails: INVALID}
      - {args: {x: .inf}, fails: INVALID}
      - {args: {x: .nan}, fails: INVALID}
