types:
  node:
    fields:
      next: {type: node, view: true}
