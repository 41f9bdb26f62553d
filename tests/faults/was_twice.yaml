types:
  t:
    values:
      a: {was: [c]}
      b: {was: [c]}
