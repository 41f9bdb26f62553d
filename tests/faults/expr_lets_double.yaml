functions:
  f:
    params: {a: u32, x: f32}
    let:
      l0: "[a, a]"
      l1: l0 + l0
      l2: l1 + l1
      l3: l2 + l2
      l4: l3 + l3
      l5: l4 + l4
      l6: l5 + l5
      l7: l6 + l6
      l8: l7 + l7
      l9: l8 + l8
      l10: l9 + l9
      l11: l10 + l10
      l12: l11 + l11
      l13: l12 + l12
      l14: l13 + l13
      l15: l14 + l14
      l16: l15 + l15
    returns: u64
    value: sum(l16)
