constants:
  mode: 0644
