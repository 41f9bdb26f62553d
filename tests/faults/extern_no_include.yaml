types:
  t: {extern: struct rect, fields: {}}
