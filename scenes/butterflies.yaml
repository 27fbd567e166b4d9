# Butterflies cross a sunny glade of pillars, to a new goal every twelve seconds.
version: 1
seed: 1
duration: 120
fps: 60
step_rate: 60
warm_up: 12
layout: hd

camera: {position: [0, 1.7, 8.2], look_at: [0, 1.25, 0], shutter: 0.1}

environment:
  sky: {color: [0.17, 0.26, 0.43], look: day, haze: 0.015}
  sun: {toward: [-0.8, 0.42, -0.1], irradiance: 3.3, angle: 2, color: [1, 0.88, 0.68]}

populations:
  monarchs: &butterflies
    type: flock
    count: 300
    speed: 1.4
    speed_spread: 0.25
    size_spread: 0.2
    turn_rate: 260
    level: 0.25
    bank: 2
    body: {type: butterfly, span: 0.22, stride: 1.3}
    material: {type: matte, color: [1, 1, 1], translucency: 0.5}
    start: {type: disc, center: [0, 1.5, 1], radius: 4}
    mingles: [monarchs, morphos, brimstones]
    behaviors:
      - {type: boids, separation: 1.1, alignment: 0.1, cohesion: 0.02, spacing: 0.55, range: 0.6}
      - {type: flutter, weight: 1.2}
      - {type: route, props: &obstacles [pillars, stumps], center: [0, 1.7, 1.6], size: [14, 2.6, 11], radius: 3.5, every: 12, clearance: 0.25}
      - {type: avoid, shape: {type: box, center: [0, -4.8, 0], size: [200, 10, 200]}, range: 0.2}
      - {type: avoid, props: *obstacles, range: 0.5}
      - {type: avoid, shape: {center: [0, 1.7, 8.2], radius: 0.9}, range: 0.8}
  morphos:
    <<: *butterflies
    count: 100
    body: {type: butterfly, span: 0.26, stride: 1.4, inner: "#1450e0", outer: "#2cb4ff", veins: 0.25, border: 0.17}
  brimstones:
    <<: *butterflies
    count: 120
    body: {type: butterfly, span: 0.18, stride: 1.2, inner: "#f4e670", outer: "#ffd820", ink: "#6a5010", spots: "#ff9a20", veins: 0.25, border: 0.08}

props:
  ground:
    shape: {type: sand, size: [160, 1, 160], dunes: [0.22, 5]}
    position: [0, -1.05, 0]
    solid: false
    material: {type: stone, color: "#8a7650", other: "#8a8a42", moss: 0.3, moss_color: "#647e30", grain: 0.014, bump: 1.5}
  pillars:
    shape: {type: pillar, height: 4.6, width: 0.8}
    position: [-7.5, -0.25, -1.2]
    copies: 6
    step: [3, 0, 0]
    material: &marble {type: stone, color: "#e0d4bc", other: "#c8b896", moss: 0.1, grain: 0.006, bump: 0.3}
  stumps: {shape: {type: pillar, height: 3.4, width: 0.7}, position: [-5.6, -0.25, 3.2], copies: 4, step: [3.9, 0, -0.35], material: *marble}
  far: {shape: {type: pillar, height: 5, width: 0.9}, position: [-15, -0.25, -7], copies: 9, step: [3.7, 0, -0.3], solid: false, material: *marble}
  stones:
    shape: {type: rock, size: [0.9, 0.5, 0.7], worn: 0.4, detail: 32}
    scatter: {count: 30, area: [26, 18], scales: [0.25, 1.3], tumble: 20, on: ground}
    position: [0, 0, -3]
    solid: false
    material: {type: stone, color: "#9a948a", moss: 0.4, grain: 0.005}
  crags:
    shape: {type: rock, size: [16, 9, 12], seed: 6, worn: 0.5, layers: 0.4}
    scatter: {count: 46, area: [150, 22], scales: [0.7, 1.6], tumble: 10, on: ground, seed: 3}
    position: [0, 0, -42]
    solid: false
    material: {type: stone, color: "#7c8488", other: "#6a7c58", moss: 0.6, moss_color: "#4c7034", grain: 0.06}
  tufts:
    shape: {type: plant, stems: 30, spread: [0.5, 0.5], height: 0.42, width: 0.022, lean: 28, droop: 55, sway: 6, color: "#6a9428", tips: "#d4dc68"}
    scatter: {count: 30, area: [17, 11], scales: [0.6, 1.3], on: ground, seed: 5}
    position: [0, 0, 0.4]
    solid: false

render: {bounces: 1}
grade: {exposure: 0.8}
