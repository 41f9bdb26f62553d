c: {include: [a.h]}
types:
  t:
    extern: T
    fields:
      shape: list(i64)
