c: {include: ['inc\a.h']}
types:
  t: {extern: T, fields: {}}
