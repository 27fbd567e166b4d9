version: 1
frames:
  0: "a30cf75e264bc34d"
