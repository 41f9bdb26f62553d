types:
	window: {fields: {}}
