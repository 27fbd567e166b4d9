version: 1
frames:
  0: "7ef332a4431d8aea"
