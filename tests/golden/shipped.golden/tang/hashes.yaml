version: 1
frames:
  30: "bcc67eb94d8eaab3"
