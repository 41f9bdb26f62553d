types:
  t: {flags: [fuse, keep]}
  s:
    fields: {opts: t}
    invariants:
      - '"fuze" in opts'
