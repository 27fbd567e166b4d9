# Luminous fish circle a dark room. They come to visitors at the walls, and at a touch flow together into one great
# fish.
version: 1
seed: 1
duration: 120
fps: 60
step_rate: 30
warm_up: 20
layout: room

room: {size: [8, 3.2, 6]}
audience: {crowd: 5, touches: 0.6}
camera: {position: [0, 1.6, 0], shutter: 0.2}

environment:
  sky: {color: [0.002, 0.005, 0.016], haze: 0.155}
  sun: {irradiance: 0}

populations:
  sapphires: &school
    type: flock
    count: 12500
    speed: 0.6
    size_spread: 0.35
    turn_rate: 110
    error: 1
    level: 0
    body:
      length: 0.15
      outline: {height: 0.24, width: 0.1}
      tail: {height: 0.28, fork: 0.45}
      markings: {back: "#8a8a8a", band: "#ffffff", flank: "#e0e0e0", belly: "#a0a0a0", fins: "#a8a8a8", spots: 0, scales: 0}
    material: &light {type: matte, glow: 1.5, palette: ["#1878ff", "#10a8ff"]}
    start: {type: belt, <<: &sapphires {center: &middle [0, 1.6, 0], axis: [0.12, 1, 0.08], radii: [5.5, 11], thickness: 6}}
    behaviors:
      - {type: orbit, weight: 0.5, <<: *sapphires}
      - &together {type: school, repel: 0.22, align: 0.42, attract: 0.42, discipline: 1.5}
      - &keep_out {type: avoid, shape: {type: box, center: *middle, size: [8.4, 3.6, 6.4]}, range: 0.7}
      - &follow {type: follow, beyond: 1.3, reach: 5, share: 0.06, radius: 0.75, haste: 2}
      # Each school makes the same form in the same place, so together they make one.
      - &merge
        type: merge
        beyond: 0.9
        reach: 7
        members: 420
        hold: 15
        haste: 3
        form: {length: 3.6, outline: {height: 0.3, width: 0.06}, tail: {height: 0.44, length: 0.22}, dorsal: {height: 0.22, length: 0.2}}
  emeralds:
    <<: *school
    material: {<<: *light, palette: ["#10e0a0", "#14d0d8"]}
    start: {type: belt, <<: &emeralds {center: *middle, axis: [-0.5, -1, 0.35], radii: [6, 11.5], thickness: 6}}
    behaviors: [{type: orbit, weight: 0.5, <<: *emeralds}, *together, *keep_out, *follow, *merge]
  amethysts:
    <<: *school
    material: {<<: *light, palette: ["#8a48ff", "#d040e0"]}
    start: {type: belt, <<: &amethysts {center: *middle, axis: [0.3, 0.55, 1], radii: [5.5, 11], thickness: 6}}
    behaviors: [{type: orbit, weight: 0.5, <<: *amethysts}, *together, *keep_out, *follow, *merge]
  topazes:
    <<: *school
    material: {<<: *light, palette: ["#ff9a20", "#ff4a60"]}
    start: {type: belt, <<: &topazes {center: *middle, axis: [1, -0.7, -0.4], radii: [6, 11.5], thickness: 6}}
    behaviors: [{type: orbit, weight: 0.5, <<: *topazes}, *together, *keep_out, *follow, *merge]

render: {bounces: 0, glow: {strength: 0.3, radius: 1.5}}
grade: {exposure: 0.3}
