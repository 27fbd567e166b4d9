# Five LED screens in a row along a walkway, 1480x336 pixels each. The eye is well back from the middle one.
version: 1
eye: [0, 1.68, 30]
screens:
  one: &screen {center: [-29.6, 1.68, 0], width: 14.8, height: 3.36, pitch: 10}
  two: {<<: *screen, center: [-14.8, 1.68, 0]}
  three: {<<: *screen, center: [0, 1.68, 0]}
  four: {<<: *screen, center: [14.8, 1.68, 0]}
  five: {<<: *screen, center: [29.6, 1.68, 0]}
