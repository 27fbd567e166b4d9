version: 1
frames:
  660: "d625f1d5de619f7b"
