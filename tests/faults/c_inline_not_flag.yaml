c: {inline: never}
