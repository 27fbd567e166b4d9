version: 1
frames:
  0: "c3addf47f7191002"
