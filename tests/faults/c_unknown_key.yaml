c: {includes: [a.h]}
