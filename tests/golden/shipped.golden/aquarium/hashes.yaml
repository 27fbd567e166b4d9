version: 1
frames:
  300: "475a0ba862a4b7c0"
