types:
  quant: {values: [f32, q4]}
functions:
  size:
    params: {type: quant}
    returns: u8
    value: {"f32": 4, "q4": 18}[type]
