# "Same take, but warmer, and fewer fish on the right."
version: 1
set:
  grade.temperature: 9500
  populations.pilchard.thin: &right {share: 0.7, axes: camera, region: {type: box, center: [20, 0, 0], size: [39, 40, 40]}}
  populations.anchovy.thin: *right
