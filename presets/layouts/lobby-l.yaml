# Two LED walls that meet in a corner, ahead and to the right of the eye. The long one has a doorway.
version: 1
eye: [0, 1.6, 0]
screens:
  long:
    center: [-1, 2, -5]
    cabinets: {grid: [20, 8], pixels: [192, 192], size: [0.5, 0.5]}
    cutouts: [{from: [1.5, 0], size: [1.5, 2.5]}]
  short:
    center: [4, 2, -2]
    turn: [-90, 0, 0]
    cabinets: {grid: [12, 8], pixels: [192, 192], size: [0.5, 0.5]}
