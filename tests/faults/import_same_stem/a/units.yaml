prefix: a
