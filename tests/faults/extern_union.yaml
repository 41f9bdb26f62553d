c: {include: [a.h]}
types:
  t: {extern: T, variants: {a: u8}}
