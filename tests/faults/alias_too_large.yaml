types:
  page: {type: string, max_size: 1000000}
