version: 1
frames:
  0: "97580166333356a9"
