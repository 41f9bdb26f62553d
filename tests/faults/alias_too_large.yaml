types:
  page: {type: string, max_size: 1000000}
  book: {fields: {cover: page}}
