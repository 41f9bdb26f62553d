types:
  window:
    fields:
      greeting: {type: string, default: Hello, world}
