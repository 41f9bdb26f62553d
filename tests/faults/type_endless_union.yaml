types:
  expr:
    variants:
      negated: {type: expr, view: true}
