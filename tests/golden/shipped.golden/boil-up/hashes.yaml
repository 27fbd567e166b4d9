version: 1
frames:
  0: "cca7d30e1d196273"
