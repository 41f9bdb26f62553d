types:
  conv:
    fields:
      flag: bool
    invariants:
      - flag == 1
