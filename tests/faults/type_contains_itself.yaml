types:
  node:
    fields:
      next: {type: node, optional: true}
