c: {include: [a.h]}
types:
  t: {extern: struct mode, values: [a]}
