# A room afloat in a planet's belt of rocks. Streams of them peel off toward visitors at the walls, and turn to
# embers at a touch.
version: 1
seed: 1
duration: 120
fps: 60
step_rate: 30
warm_up: 25
layout: room

room: {size: [8, 3.2, 6]}
audience: {crowd: 5}
camera: {position: [0, 1.6, 0], shutter: 0.2}

environment:
  sky: {color: [0.002, 0.003, 0.005], look: space}
  sun: {toward: [-0.62, 0.72, 0.25], irradiance: 3.2, angle: 0, color: [1, 0.96, 0.9]}

populations:
  boulders:
    type: flock
    count: 1100
    speed: 0.9
    speed_spread: 0.15
    size_spread: 0.8
    turn_rate: 40
    error: 0
    level: 0
    body: {type: rock, length: 0.8, tumble: 26, rock: {seed: 2, detail: 32, craters: 22}}
    material: {type: matte, palette: &dust ["#8c8378", "#7a7470", "#a08668", "#6a6664"]}
    start: &start {type: belt, center: &planet [5, 2.2, -24], axis: &axis [0.07, 1, 0.145], radii: &radii [16, 36], thickness: 6}
    behaviors:
      - &orbit {type: orbit, center: *planet, axis: *axis, radii: *radii, thickness: 6}
      - &keep_out {type: avoid, shape: {type: box, center: [0, 1.6, 0], size: [8.6, 3.8, 6.6]}, range: 3, weight: 3}
  rocks:
    type: flock
    count: 18000
    speed: 0.9
    speed_spread: 0.2
    size_spread: 0.7
    turn_rate: 70
    error: 0
    level: 0
    body: {type: rock, length: 0.2, tumble: 36, rock: {seed: 5, size: [1, 0.75, 0.65], detail: 16}}
    material: {type: matte, palette: *dust}
    guise:
      body: {type: rock, length: 0.16, rock: {seed: 9, worn: 0, craters: 0, size: [0.5, 0.5, 1], detail: 6}}
      material: {type: matte, glow: 1, palette: ["#ff7a20", "#ffb040", "#ff4a18"]}
    start: *start
    behaviors:
      - *orbit
      - *keep_out
      - {type: follow, beyond: 3.5, reach: 11, share: 0.1, radius: 1.3, haste: 2.5, weight: 4}
      - {type: change, beyond: 3.5, reach: 1.8}
  gravel:
    type: flock
    count: 32000
    speed: 0.9
    speed_spread: 0.2
    size_spread: 0.6
    turn_rate: 70
    error: 0
    level: 0
    body: {type: rock, length: 0.1, tumble: 50, rock: {seed: 7, size: [1, 0.6, 0.8], detail: 6, craters: 5}}
    material: {type: matte, palette: *dust}
    start: *start
    behaviors: [*orbit, *keep_out]

props:
  planet:
    shape: {type: sphere, size: [20.5, 19.6, 20.5]}
    position: *planet
    rotation: [0, -6, -6]
    material: {type: banded, count: 15, storms: 0.9}

render: {bounces: 1, glow: {strength: 0.04, radius: 1.5}}
grade: {exposure: 0.8}
