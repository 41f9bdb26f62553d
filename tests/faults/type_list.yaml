types:
  colour: [red, green]
