constants:
  names: [red, green]
