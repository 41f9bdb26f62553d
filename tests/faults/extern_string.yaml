c: {include: [a.h]}
types:
  t:
    extern: T
    fields:
      name: {type: string, max_size: 15}
