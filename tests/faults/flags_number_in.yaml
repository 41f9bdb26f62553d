types:
  t: {flags: [fuse, keep]}
  s:
    fields: {opts: t}
    invariants:
      - 1 in opts
