version: 1
frames:
  0: "3dc09a0919b9bbe5"
