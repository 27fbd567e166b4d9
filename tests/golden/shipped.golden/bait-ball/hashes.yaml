version: 1
frames:
  330: "08179d57a8c2d31c"
