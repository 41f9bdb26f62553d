functions:
  twice:
    params: {n: dim}
    requires:
      - {rule: n > 0, if_unknown: fail}
    returns: dim
    value: 2 * n
