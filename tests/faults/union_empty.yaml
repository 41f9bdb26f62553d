types:
  choice: {variants: {}}
