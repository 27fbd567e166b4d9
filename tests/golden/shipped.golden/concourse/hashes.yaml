version: 1
frames:
  15: "7a70051d0474052d"
