types:
  t: {flags: [a, b]}
  s:
    fields:
      opts: {type: t, default: a}
