types:
  quant: {values: [f32, q4, q8]}
  tile:
    fields: {side: u8}
    functions:
      area: {returns: u32, value: side * side}
  figure: {variants: {point: void, tile: tile}}
  block:
    fields: {type: quant, size: u32, figure: figure}
    invariants:
      - >-
        quant("q4") == type
