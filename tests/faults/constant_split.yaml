constants: {a: 1, b: max(a, 2)}
