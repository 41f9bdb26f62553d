types:
  tag: {type: string, max_size: 4}
  code:
    fields:
      first: {type: tag, size: 5}
