types:
  node:
    fields:
      children: {type: list(node), min_size: 1}
