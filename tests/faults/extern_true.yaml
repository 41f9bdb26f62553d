c: {include: [a.h]}
types:
  t: {extern: true, fields: {}}
