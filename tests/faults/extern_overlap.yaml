c: {include: [a.h]}
types:
  t: {extern: union u, fields: {a: u8, b: f32}}
