version: 1
frames:
  0: "1edd2624ee777f7c"
