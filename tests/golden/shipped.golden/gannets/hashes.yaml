version: 1
frames:
  0: "311eaa2c13acb7f8"
