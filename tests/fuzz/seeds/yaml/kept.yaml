convolution: {a: &a [1, {b: 2}], <<: {dim: 3, c: *a}, unit: in, kernel: 3, logs: {file: NULL}}
