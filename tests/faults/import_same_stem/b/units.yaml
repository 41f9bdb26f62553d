prefix: b
