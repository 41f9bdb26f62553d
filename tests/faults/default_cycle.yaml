types:
  node:
    fields:
      children: {type: list(node), default: [{}]}
