types:
  attr:
    variants: {none: void, int: i64}
  conv:
    fields:
      value: attr
    invariants:
      - value == attr(int=1, none=None)
