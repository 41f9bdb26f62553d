types:
  marker:
