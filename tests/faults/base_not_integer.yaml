types:
  t: {base: uint8_t, values: [a]}
