prefx: app
