# Large, slow forms drift past the walls of a room. Bright beetles run over them, lift off, and land again.
version: 1
seed: 1
duration: 120
fps: 60
step_rate: 30
warm_up: 16
layout: room

camera: {position: [0, 1.6, 0], shutter: 0}

environment:
  sky: {color: [0.016, 0.03, 0.052], look: day, clouds: 0.3, haze: 0.022}
  sun: {toward: [0.35, 0.8, 0.5], irradiance: 2.2, angle: 0, color: [1, 0.8, 0.58]}
  lamps:
    room: {position: [0, 1, 0], look_at: [0, 1, -9], irradiance: 0.7, width: 0, cone: 360, color: [0.5, 0.7, 1]}

populations:
  pods: &forms
    type: flock
    count: 24
    speed: 0.3
    size_spread: 0.3
    turn_rate: 7
    error: 0
    level: 0
    bank: 0.3
    body: {type: sculpture, length: 5.4, girth: 0.2, lobes: 5, twist: 3, ridge: "#e6dccb", valley: "#9a8fa0"}
    material: {type: matte, color: [0.9, 0.9, 0.9]}
    start: &start {type: belt, center: &middle [0, 1.6, 0], radii: &radii [7, 13], thickness: 12}
    behaviors:
      - {type: orbit, center: *middle, radii: *radii, thickness: 13}
      - {type: give_way}
      - {type: avoid, shape: {center: *middle, radius: 6.3}, range: 1.5}
  rings:
    <<: *forms
    count: 14
    body: {type: sculpture, ring: true, length: 3.4, girth: 0.17, lobes: 3, depth: 0.36, twist: 5, ridge: "#c9d8dc", valley: "#5f7f96", swim: {sweep: 0.03}}
  beetles:
    type: flock
    count: 50000
    speed: 1.3
    size_spread: 0.25
    turn_rate: 160
    error: 4
    level: 0
    bank: 0.4
    body: {type: beetle, length: 0.09}
    material: {type: matte, glow: 0.2, palette: ["#ff3c1e", "#ff8a14", "#ffc41e", "#ff3c1e", "#f0287a"]}
    start: *start
    behaviors:
      - {type: school, repel: 0.1, align: 0.2, attract: 0.2, discipline: 1.5}
      - {type: seek, bodies: [pods, rings], range: 7, distance: 1, weight: 0.8}
      - {type: land, bodies: [pods, rings], range: 0.5, pace: 0.2, stay: 40, flight: 2}

render: {bounces: 0}
grade: {exposure: 1}
