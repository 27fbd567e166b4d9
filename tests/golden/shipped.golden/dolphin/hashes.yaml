version: 1
frames:
  0: "9adaf8d5e6104f09"
