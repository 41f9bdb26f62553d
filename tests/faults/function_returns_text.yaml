functions:
  twice:
    returns: string
    value: '"aa"'
