version: 1
frames:
  0: "f3bccc5208cc8ab2"
