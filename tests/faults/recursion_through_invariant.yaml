types:
  window:
    fields:
      width: u32
      height: u32
    invariants:
      - turned().width > 0
    functions:
      turned:
        returns: window
        value: window(width=height, height=width)
