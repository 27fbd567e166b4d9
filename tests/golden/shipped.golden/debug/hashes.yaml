version: 1
frames:
  0: "1967a34490d67244"
