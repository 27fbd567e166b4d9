version: 1
frames:
  330: "d5fb13212b993ec0"
