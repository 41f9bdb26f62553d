namespace: app
