# A feeding frenzy, seen from inside the bait ball. Dolphins drive the ball up, gannets drive it down again, sharks
# and gamefish cut through it, and now and then a whale takes a mouthful. The camera rises and falls with the ball.
version: 1
seed: 2
duration: 120
fps: 60
step_rate: 30
warm_up: 20
layout: cylinder-270

camera:
  track: pilchard
  smoothing: 4
  position: &lens [0, 0.3, 3.1]
  look_at: [0, 0.3, 0]
  shutter: 0.17

environment:
  sky: {color: [0.45, 0.62, 0.85]}
  sun: {toward: [-0.3, 0.64, -0.7], irradiance: 5.2, color: [1.3, 1, 0.85], angle: 0}
  water:
    surface: 0
    absorption: [0.17, 0.05, 0.028]
    scatter: [0.018, 0.03, 0.04]
    glow: 0.8
    ripples: 1.2
    shafts: 1
    specks: 14

populations:
  pilchard: &bait
    type: flock
    count: 14000
    body: {type: fish, length: 0.19, markings: {back_depth: 0.3}}
    material: {type: silvery, mirror: 0.9, roughness: 0.42}
    start: {type: ring, center: [0, -4, 0], density: 100, hole: 0.5}
    speed: 1.1
    speed_spread: 0.3
    turn_rate: 105
    level: 0.35
    bank: 2.5
    mingles: [pilchard, anchovy, mackerel]
    behaviors:
      - {type: school, repel: 0.15, align: 0.3, attract: 0.3, discipline: 0.7, field_of_view: 235}
      # These three make room for a ring, which may rise and fall but not wander off. The fish mill in it by themselves.
      - {type: bounds, shape: {type: cylinder, radius: 3.6}, weight: 0.5}
      - {type: bounds, around: pilchard, shape: {type: box, size: [100, 1.4, 100]}, weight: 0.13}
      - {type: avoid, around: pilchard, shape: {radius: 0}, range: 3.2, weight: 1}
      - {type: depth, least: 0.25, margin: 0.7, usual: 5, weight: 0.032}
      - type: flee
        from: [kahawai, kingfish, sharks, dolphins, gannets, whale]
        range: 0.3
        weight: 3
        burst: 2.2
        calm: 0.7
        contagion: 0.7
        wariness: 0.18
      - {type: avoid, around: pilchard, smoothing: 4, shape: {center: *lens, radius: 0.6}, range: 1.2}
  anchovy:
    <<: *bait
    count: 3500
    body:
      length: 0.125
      outline: {height: 0.135, width: 0.08, snout: 0.9, belly: 0.52}
      eye: {size: 0.05}
      markings: {back: [0.02, 0.07, 0.06], band: [0.2, 0.42, 0.36], back_depth: 0.34, spots: 0}
    start: {type: ring, center: [0, -4, 0], density: 30, hole: 0.5}
  mackerel:
    <<: *bait
    count: 700
    body:
      length: 0.31
      outline: {height: 0.18, width: 0.115, snout: 0.9, waist: 0.17}
      tail: {length: 0.16, height: 0.24, fork: 0.7}
      markings: {back: [0.02, 0.12, 0.12], band: [0.06, 0.33, 0.33], back_depth: 0.36, spots: 0, bars: 24, scales: 0}
    start: {type: ring, center: [0, -4, 0], density: 6, hole: 0.5}

  kahawai:
    type: flock
    count: 36
    body:
      length: 0.55
      outline: {height: 0.225, width: 0.13, snout: 0.68, waist: 0.27}
      tail: {length: 0.2, height: 0.3}
      dorsal: {at: 0.3, length: 0.42, height: 0.075, taper: 0.6}
      eye: {size: 0.034}
      markings: {back: [0.04, 0.1, 0.09], band: [0.2, 0.36, 0.32], ink: [0.1, 0.09, 0.05], fins: [0.25, 0.27, 0.2], back_depth: 0.34, spots: 16, scales: 55}
    material: &gamefish {type: silvery, mirror: 0.75, roughness: 0.46}
    start: {center: [-6, -5, -4], radius: 2}
    speed: 1.5
    turn_rate: 110
    behaviors:
      - {type: boids, range: 2.5, spacing: 0.8, separation: 2, alignment: 0.6, cohesion: 0.3}
      - {type: hunt, prey: &prey [pilchard, anchovy, mackerel], distance: 7, interval: 19, together: true, sprint: 2, reach: 0.3, appetite: 6}
      - {type: flee, from: [sharks, dolphins, whale], bubbles: false, range: 0.3, burst: 1.6, wariness: 0}
      - {type: depth, least: 0.4}
      - {type: avoid, around: pilchard, smoothing: 4, shape: {center: *lens, radius: 0.7}, range: 1.2}
  kingfish:
    type: flock
    count: 9
    body:
      length: 1.2
      outline: {height: 0.21, width: 0.125, snout: 0.7, waist: 0.17, belly: 0.52}
      tail: {length: 0.18, height: 0.3, fork: 0.7}
      dorsal: {at: 0.42, length: 0.34, height: 0.085, taper: 0.85}
      anal: {at: 0.58, length: 0.19, height: 0.07, taper: 0.85}
      eye: {size: 0.028}
      markings: {back: [0.025, 0.07, 0.085], band: [0.5, 0.45, 0.1], fins: [0.85, 0.66, 0.05], back_depth: 0.42, spots: 0, scales: 110}
      swim: {trails: true}
    material: *gamefish
    start: {center: [7, -6, -3], radius: 3}
    speed: 1.7
    turn_rate: 85
    behaviors:
      - {type: boids, range: 4, spacing: 1.4, separation: 1.5, alignment: 0.5, cohesion: 0.2}
      - {type: hunt, prey: *prey, distance: 8, under: 0.5, interval: 23, together: true, sprint: 2, reach: 0.45}
      - {type: give_way, margin: 0.2}
      - {type: depth, least: 0.5}
      - &off-lens {type: avoid, around: pilchard, smoothing: 4, shape: {center: *lens, radius: 1.1}, range: 2.2}

  sharks:
    type: flock
    count: 3
    body: {type: shark}
    material: &skin {type: silvery, mirror: 0.2, roughness: 0.5}
    start: {center: [0, -7, -9], radius: 3}
    speed: 1.25
    acceleration: 1.5
    turn_rate: 32
    error: 1
    bank: 0.35
    behaviors:
      - {type: hunt, prey: *prey, distance: 7.5, interval: 34, sprint: 1.7, reach: 0.6}
      - {type: give_way, foresight: 3}
      - {type: depth, least: 0.8, margin: 1.5}
      - *off-lens
  dolphins:
    type: flock
    count: 7
    body: {type: dolphin}
    material: *skin
    start: {center: [8, -8, 4], radius: 3}
    speed: 2.5
    acceleration: 3
    turn_rate: 75
    error: 1
    level: 0
    bank: 0.9
    behaviors:
      - {type: boids, range: 7, spacing: 1.6, separation: 1, alignment: 0.4, cohesion: 0.25}
      - {type: hunt, prey: *prey, distance: 7.5, under: 3, interval: 15, together: true, sprint: 1.5, reach: 0.6, appetite: 3, bubbles: 0.8}
      - {type: breathe, interval: 45}
      - {type: give_way, foresight: 1.5}
      - {type: depth, least: 0.05, margin: 0.1}
      - *off-lens
  gannets:
    type: flock
    count: 30
    body: {type: bird}
    material: {type: matte, color: [1, 1, 1]}
    start: {type: ring, center: [0, 14, 0], density: 0.02, hole: 0.6}
    speed: 8
    turn_rate: 60
    error: 2
    bank: 9
    behaviors:
      - {type: boids, range: 6, spacing: 3.5, separation: 1.5, alignment: 0.3, cohesion: 0}
      - {type: dive, prey: *prey, height: 13, trigger: 4.2, momentum: 5.5, patience: 6}
      - {type: give_way}
      - {type: avoid, around: pilchard, smoothing: 4, shape: {center: *lens, radius: 0.7}, range: 0.1}
  whale:
    type: flock
    count: 1
    body: {type: whale}
    material: *skin
    start: {center: [-10, -9, -20], radius: 0}
    speed: 2
    size_spread: 0
    acceleration: 0.6
    turn_rate: 16
    error: 0
    level: 0
    bank: 0.5
    behaviors:
      # It runs from side to side, in front of the camera.
      - {type: lunge, prey: *prey, distance: 22, interval: 100, along: [1, 0]}
      - {type: give_way, foresight: 4}
      - {type: depth, least: 1, margin: 1}

render: {bounces: 3, glow: {strength: 0.08, radius: 1}}
grade: {exposure: 1.45}
