# A bait ball of pilchards, seen from the hole in its middle. The camera is off center, so the wall
# of fish passes close on one side and stands against the sunlit water on the other.
version: 1
duration: 60
fps: 60
step_rate: 30
warm_up: 35
layout: cylinder-270

camera:
  position: [0, 0.3, 2]
  look_at: [0.55, 0.3, 1.15]
  shutter: 0.17

environment:
  sky: {color: [0.45, 0.62, 0.85]}
  sun: {toward: [-0.3, 0.64, -0.7], irradiance: 7, color: [1.3, 1, 0.85], angle: 0}
  water:
    surface: 3
    absorption: [0.17, 0.05, 0.028]
    scatter: [0.018, 0.03, 0.04]
    glow: 0.65
    ripples: 1.2
    shafts: 1
    specks: 14

populations:
  pilchard:
    type: flock
    count: 20000
    body: {type: fish, length: 0.19, markings: {back_depth: 0.3}}
    material: {type: silvery, mirror: 0.9, roughness: 0.32}
    # Near the settled mill, to shorten the warm-up. From `type: ball` it forms by itself within two minutes.
    start: {type: ring, density: 110, hole: 0.5}
    speed: 1.1
    speed_spread: 0.3
    turn_rate: 105
    level: 0.35
    bank: 2.5
    behaviors:
      - {type: school, repel: 0.15, align: 0.3, attract: 0.3, discipline: 0.7, field_of_view: 235}
      - {type: centroid, weight: 0.03, slack: 2.5}
      # These two keep the ball from drifting off, and within a layer of water.
      - {type: bounds, shape: {type: sphere, radius: 3.6}, weight: 0.12}
      - {type: bounds, shape: {type: box, size: [100, 1, 100]}, weight: 0.11}
      # Keeps fish off the lens. Move it with the camera.
      - {type: avoid, shape: {type: sphere, center: [0, 0.3, 2], radius: 0.4}, range: 0.6}

render: {bounces: 3, glow: {strength: 0.08, radius: 1}}
grade: {exposure: 1.1}
