--- # devices
devices:
  - &a {name: &n first, tags: [x], limits: &l {a: 1, b: 2}, range: {high: 3}}
  - &b {<<: *a, port: 1, backup: *a, colour: blue}
  - {<<: [*b, {gain: 2, <<: *a}], name: *n, limits: {<<: *l, b: 3}}
...
