doc:
  Note: read this first
