prefix: app
prefix: lib
