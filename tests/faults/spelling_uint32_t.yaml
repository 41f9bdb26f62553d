types:
  window:
    fields:
      value: uint32_t
