# A bait ball of pilchards, seen from the hole in its middle.
version: 1
duration: 60
fps: 60
step_rate: 60
warm_up: 20
layout: cylinder-270

camera:
  position: [0, 0, 0]
  shutter: 0.3

environment:
  sky: {color: [0.4, 0.55, 0.75]}
  sun: {toward: [-0.55, 0.7, -0.5], irradiance: 5, color: [1, 0.95, 0.85], angle: 0.5}
  water: {surface: 4.5}

populations:
  pilchard:
    type: flock
    count: 20000
    body: {type: fish, length: 0.18}
    material: {type: silvery, mirror: 0.9, roughness: 0.38}
    start: {type: ring}
    speed: 1
    behaviors:
      - {type: school, repel: 0.15, align: 0.3, attract: 0.4}
      - {type: centroid, weight: 0.05}

grade: {exposure: 1}
