c: {omit: [hashes]}
