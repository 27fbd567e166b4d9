# An endless parade of soft characters on a travelator, across five LED screens.
version: 1
seed: 1
duration: 180
fps: 60
warm_up: 20
layout: led-concourse

# Nobody moves much over a pixel a frame, so the shutter is left shut.
camera: {position: [0, 7.2, 29.4], look_at: [0, 1.2, 0], flatten: 0.85, shutter: 0}

environment:
  sky: {color: [0.55, 0.57, 0.63]}
  sun: {toward: [-0.5, 0.8, 0.7], irradiance: 2.2, color: [1, 0.97, 0.92], angle: 7}

populations:
  parade:
    type: procession
    belt: {length: 82, speed: 0.6, width: 2, color: [0.74, 0.74, 0.76], other: [0.66, 0.66, 0.69]}
    flow: {gap: 0.9}
    groups:
      family: {weight: 3, adults: [1, 2], children: [1, 3], mutation: 0.12}
      couple: {weight: 2, adults: [2, 2], mutation: 1, spacing: 0, lean: 16}
      friends: {weight: 1, adults: [2, 3], mutation: 0.6, spacing: 0.25}
      team: {weight: 0.8, adults: [3, 5], mutation: 0.45, same_colors: true}
      loner: {weight: 3}

props:
  floor:
    shape: {type: plane, size: [400, 1, 400]}
    position: [0, -0.002, 0]
    material:
      type: painted
      color: "#e9e2d6"
      marks:
        - {center: [1.7, 0], size: [1.6, 400], color: "#2b2d55"}
        - {center: [0, 0], size: [2.4, 84], color: "#ffc21a"}
  # A sunrise and some hills, which repeat out of step with the screens.
  wall:
    shape: {type: box, size: [400, 27, 0.2]}
    position: [0, 0, -2.9]
    material:
      type: painted
      color: "#fbf3e4"
      repeat: 21.5
      marks:
        - {center: [0, -0.9], size: [6.4, 6.4], round: 1, color: "#ffe3a8"}
        - {center: [0, -0.9], size: [4.9, 4.9], round: 1, color: "#ffcfa8"}
        - {center: [0, -0.9], size: [3.4, 3.4], round: 1, color: "#ffb9ad"}
        - {center: [10, -3.1], size: [9.6, 9.6], round: 1, color: "#c4e8dc"}
        - {center: [6.4, -1.9], size: [5.8, 5.8], round: 1, color: "#bcdcf2"}
        - {center: [15, -2.3], size: [7, 7], round: 1, color: "#ddd2f5"}
        - {center: [5.2, 1.75], size: [1.7, 0.42], round: 1, color: "#ffffff"}
        - {center: [5.9, 1.45], size: [1.9, 0.42], round: 1, color: "#ffffff"}
        - {center: [15.6, 1.8], size: [2.3, 0.42], round: 1, color: "#ffffff"}
  # These hide the belt's ends from a wider layout.
  gates: {shape: {type: box, size: [3, 3, 2.6]}, position: [-41.4, 1.5, 0], copies: 2, step: [82.8, 0, 0], material: {color: "#fbf3e4"}}

render: {bounces: 2}
grade: {exposure: 0, tone: none}
