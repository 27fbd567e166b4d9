version: 1
frames:
  0: "ee6363b1231e51e0"
