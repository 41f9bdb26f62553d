types:
  attr:
    variants: {none: void, int: i64}
  conv:
    fields:
      value: attr
    invariants:
      - value.none == 1
