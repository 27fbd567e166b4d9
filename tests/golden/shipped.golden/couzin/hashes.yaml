version: 1
frames:
  90: "65bf90962289c387"
