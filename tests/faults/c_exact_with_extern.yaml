c: {include: [a.h]}
types:
  t: {extern: T, c_exact: U, fields: {}}
