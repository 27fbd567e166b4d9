version: 1
frames:
  90: "f4883857ef167d02"
