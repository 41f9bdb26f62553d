c: {include: [a.h]}
types:
  t:
    extern: T
    fields:
      max-size: u32
