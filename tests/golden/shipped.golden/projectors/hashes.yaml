version: 1
frames:
  15: "63e8352fd8dbdf29"
