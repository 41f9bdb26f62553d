doc: A tensor with strides in bytes, whose elements may come in blocks, as in ggml.

types:
  element:
    values: [f32, f16, q4, q8]

  tensor:
    fields:
      type: element
      ne: {type: list(i64), size: 4, min: 0}
      nb: {type: list(u64), size: 4}
    invariants:
      - nb[0] == block_bytes()
      - ne[0] % block_length() == 0
      - all(stride % 2 == 0 for stride in nb)
    functions:
      block_bytes:
        returns: u32
        value: '{"f32": 4, "f16": 2, "q4": 18, "q8": 34}[type]'
      block_length:
        returns: u32
        value: '{"f32": 1, "f16": 1, "q4": 32, "q8": 32}[type]'
      offset:
        params: {i0: i64, i1: i64, i2: i64, i3: i64}
        requires:
          - 0 <= i0 < ne[0]
          - 0 <= i1 < ne[1]
          - 0 <= i2 < ne[2]
          - 0 <= i3 < ne[3]
        returns: u64
        value: i0 * nb[0] + i1 * nb[1] + i2 * nb[2] + i3 * nb[3]
      offset_at:
        params:
          at: {type: list(i64), size: 4}
        requires:
          - all(0 <= i < n for i, n in zip(at, ne))
        returns: u64
        value: sum(i * stride for i, stride in zip(at, nb))
