prefix: [app]
