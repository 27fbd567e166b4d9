# For checking a venue by eye. From the camera, each square of the tube is 10 degrees wide, and the four red
# poles stand at 45 degrees to either side of the front and the back. If the layout is right, the poles
# are upright and the rings of squares are level, right through every corner and join.
version: 1
duration: 20
fps: 30
warm_up: 8
layout: room

environment:
  sky: {color: [1.5, 1.55, 1.6]}
  sun: {irradiance: 0}

props:
  tube:
    shape: {type: tube, size: [11.459156, 8, 11.459156]} # 36 m round
    material: &squares {type: checker, color: [0.75, 0.75, 0.75], other: [0.06, 0.07, 0.09], square: 1}
  floor: {shape: {type: plane, size: [12, 1, 12]}, position: [0, -4, 0], material: *squares}
  front-left: &pole
    shape: {type: cylinder, size: [0.24, 24, 0.24]}
    position: [-3, 8, -3]
    material: {color: [0.8, 0.02, 0.02]}
  front-right: {<<: *pole, position: [3, 8, -3]}
  back-right: {<<: *pole, position: [3, 8, 3]}
  back-left: {<<: *pole, position: [-3, 8, 3]}

populations:
  fish:
    type: flock
    count: 300
    body: {length: 0.35, markings: {flank: "#ffc21a", belly: "#ffe9a8", fins: "#ff7a00", back: "#b33c00", band: "#ff8c00", spots: 0}}
    material: {type: silvery, mirror: 0.3}
    start: {type: ring, density: 8, hole: 0.65}
    speed: 1.2
    behaviors:
      - {type: school, repel: 0.4, align: 0.7, attract: 0.9, discipline: 1}
      - {type: bounds, shape: {radius: 0}, weight: 0.06}
      - {type: bounds, shape: {radius: 3.2}, weight: 2}
      - {type: avoid, shape: {radius: 1.2}}

render: {bounces: 1}
