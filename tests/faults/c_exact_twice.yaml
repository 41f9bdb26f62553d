types:
  t: {values: {a: {c_exact: kOn}}}
  u: {values: {b: {c_exact: kOn}}}
