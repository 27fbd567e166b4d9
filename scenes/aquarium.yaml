# A planted display tank, through its front glass: yellow tangs, zebra danios, clownfish and angelfish.
version: 1
seed: 1
duration: 120
fps: 60
warm_up: 20
layout: uhd

camera: {position: [0, 0.515, 1.7], look_at: [0, 0.515, 0], shutter: 0.25}

environment:
  sky: {color: [0.002, 0.003, 0.004]}
  sun: {irradiance: 0}
  lamps:
    left: {position: [-0.6, 2.1, 1.05], look_at: [-0.42, 0.25, 0], irradiance: 3.6, width: 0.08, cone: 46, softness: 0.5, color: [1, 0.95, 0.86]}
    right: {position: [0.5, 2.1, 1.05], look_at: [0.52, 0.25, 0], irradiance: 3.2, width: 0.08, cone: 42, softness: 0.5, color: [0.92, 0.97, 1]}
  tank:
    center: [0, 0.505, 0]
    size: [1.9, 1.01, 0.9]
    absorption: [0.22, 0.05, 0.04]
    haze: 0.13
    tint: [0.01, 0.14, 0.24]
    ambient: [0.24, 0.25, 0.26]
    backing: [0.002, 0.04, 0.13]
    shafts: 1.3
    bubblers:
      - {position: [0.3, 0.16, -0.36], rate: 90, size: 0.006}

populations:
  tangs:
    type: tank
    count: 5
    speed: 0.6
    dart_speed: 2.5
    coast: 0.35
    minds: {cruise: 4, hover: 1.2, dart: 0.15, graze: 1.3}
    turning: {bend: 95, sharp_time: 1, shallow_time: 0.8}
    material: {gloss: 0.018, roughness: 0.42}
    body:
      length: 0.2
      detail: 3
      swim: {sweep: 0.16, wavelength: 1.3, stride: 0.6}
      outline:
        height: 0.52
        width: 0.115
        deepest: 0.38
        snout: 1
        waist: 0.17
        belly: 0.46
        top: [[0, 0], [0.008, 0.045], [0.05, 0.1], [0.1, 0.24], [0.15, 0.52], [0.22, 0.78], [0.32, 0.95], [0.44, 1], [0.58, 0.88], [0.7, 0.56], [0.79, 0.18], [0.87, 0.12]]
        bottom: [[0, 0], [0.008, 0.05], [0.05, 0.12], [0.11, 0.25], [0.18, 0.52], [0.28, 0.84], [0.44, 1], [0.58, 0.88], [0.7, 0.52], [0.79, 0.14], [0.87, 0.08]]
      tail: {length: 0.17, height: 0.27, fork: 0.08, color: &yellow "#ffd200", clear: 0.22, rays: 16}
      dorsal: {at: 0.22, length: 0.56, height: 0.2, rake: [25, 62], edge: [[0, 0.1], [0.12, 0.55], [0.35, 0.92], [0.6, 1], [0.85, 0.8], [1, 0.25]], color: *yellow, clear: 0.1, rays: 28}
      anal: {at: 0.38, length: 0.4, height: 0.16, rake: [25, 62], edge: [[0, 0.15], [0.2, 0.75], [0.5, 1], [0.82, 0.85], [1, 0.28]], color: *yellow, clear: 0.1, rays: 22}
      pelvic: {at: 0.28, length: 0.05, height: 0.13, rake: [30, 65], taper: 0.6, color: *yellow, clear: 0.15, rays: 5}
      pectoral: {at: 0.29, length: 0.02, height: 0.19, rake: [108, 58], edge: [[0, 0.9], [0.2, 1], [1, 0.45]], color: "#ffdc28", clear: 0.8, rays: 13}
      eye: {at: 0.195, height: 0.56, size: 0.052, bulge: 0.6, color: "#6e5410"}
      markings:
        {back: *yellow, band: *yellow, flank: *yellow, belly: "#ffd80a", spots: 0, scales: 0, silver: 0, patches: [
          {center: [0.45, 0.07], size: [0.36, 0.07], blur: 0.06, color: "#ffe020", on: body},
          {center: [0.775, 0.006], size: [0.05, 0.02], blur: 0.003, color: "#ffffff", on: body}]}

  danios:
    type: tank
    count: 42
    speed: 1.9
    dart_speed: 8
    coast: 0.7
    foresight: 0.9
    minds: {cruise: 0.5, hover: 0.2, shoal: 8, dart: 0.25}
    turning: {bend: 130, sharp_time: 0.34, shallow_time: 0.26}
    home: {center: [0, 0.7, 0.16], size: [1.7, 0.24, 0.45]}
    material: {type: silvery, mirror: 0.5, roughness: 0.45}
    body:
      length: 0.07
      detail: 2
      outline: {height: 0.19, width: 0.105, deepest: 0.4, snout: 0.68, waist: 0.44, belly: 0.6}
      tail: {length: 0.2, height: 0.24, fork: 0.38, color: &straw "#d8c074", clear: 0.7}
      dorsal: {at: 0.52, length: 0.12, height: 0.13, taper: 0.45, rake: [42, 72], color: *straw, rim: "#cfe6ff", clear: 0.6, rays: 8}
      anal: {at: 0.56, length: 0.17, height: 0.14, taper: 0.55, rake: [42, 70], color: *straw, clear: 0.55, rays: 12}
      pelvic: {at: 0.41, height: 0.1, color: *straw, clear: 0.7, rays: 6}
      pectoral: {height: 0.15, color: *straw, clear: 0.75, rays: 9}
      eye: {at: 0.07, size: 0.06, bulge: 0.35, color: "#e6dcc0"}
      markings:
        back: "#6a5c30"
        band: "#b89a50"
        flank: "#d8cba4"
        belly: "#d9d4c4"
        ink: &blue "#1a3284"
        back_depth: 0.13
        spots: 0
        stripes: 4
        scales: 36
        patches:
          - {center: [0.9, 0], size: [0.4, 0.022], color: *blue, on: fins}
          - {center: [0.9, 0.04], size: [0.5, 0.02], color: *blue, on: fins}
          - {center: [0.9, -0.04], size: [0.36, 0.02], color: *blue, on: fins}
          - {center: [0.7, -0.11], size: [0.3, 0.018], color: *blue, on: fins}
          - {center: [0.7, -0.15], size: [0.3, 0.016], color: *blue, on: fins}

  clownfish:
    type: tank
    count: 5
    speed: 0.75
    dart_speed: 3.5
    coast: 0.2
    minds: {cruise: 3, hover: 3, dart: 0.2}
    turning: {bend: 100, sharp_time: 0.6, shallow_time: 0.5}
    home: {center: [0.35, 0.3, 0.22], size: [0.8, 0.22, 0.36]}
    material: {gloss: 0.035, roughness: 0.42}
    body:
      length: 0.1
      detail: 3
      swim: {sweep: 0.2, wavelength: 1.1, stride: 0.36}
      outline: {height: 0.35, width: 0.15, deepest: 0.36, snout: 0.56, waist: 0.38, belly: 0.5}
      tail: {length: 0.2, height: 0.27, fork: -0.55, color: &orange "#ff6a00", rim: &black "#0c0806", rim_width: 0.16, clear: 0.2}
      dorsal: {at: 0.26, length: 0.48, height: 0.14, rake: [30, 68], edge: [[0, 0.2], [0.15, 0.62], [0.48, 0.42], [0.68, 1], [0.88, 0.9], [1, 0.35]], color: *orange, rim: *black, rim_width: 0.16, clear: 0.15, rays: 24}
      anal: {at: 0.58, length: 0.16, height: 0.14, rake: [30, 68], edge: [[0, 0.4], [0.3, 0.95], [0.65, 1], [1, 0.4]], color: *orange, rim: *black, rim_width: 0.16, clear: 0.15, rays: 12}
      pelvic: {at: 0.33, length: 0.08, height: 0.17, rake: [25, 65], edge: [[0, 0.75], [0.35, 1], [1, 0.6]], color: *orange, rim: *black, rim_width: 0.24, clear: 0.1, rays: 6}
      pectoral: {at: 0.3, length: 0.02, height: 0.19, rake: [112, 42], edge: [[0, 0.6], [0.25, 0.95], [0.55, 1], [1, 0.62]], color: *orange, rim: *black, rim_width: 0.12, clear: 0.25, rays: 15}
      eye: {at: 0.095, height: 0.3, size: 0.066, bulge: 0.5, color: "#c85a10"}
      markings:
        {back: "#f05200", band: "#ff6000", flank: *orange, belly: "#ff8a14", ink: *black, spots: 0, scales: 46, silver: 0, patches: [
          {center: [0.235, 0], size: [0.085, 0.6], bow: -0.02, border: 0.012, color: &white "#f6f8ff", on: body},
          {center: [0.48, 0], size: [0.115, 0.56], bow: 0.022, border: 0.013, color: *white},
          {center: [0.785, 0], size: [0.05, 0.2], border: 0.011, color: *white}]}

  angelfish:
    type: tank
    count: 4
    speed: 0.42
    dart_speed: 2
    coast: 0.5
    minds: {cruise: 3, hover: 3, shoal: 2, dart: 0.05}
    turning: {bend: 75, sharp_time: 1.3, shallow_time: 1}
    home: {center: [0, 0.68, 0], size: [1.5, 0.2, 0.5]}
    material: {type: silvery, mirror: 0.35, roughness: 0.5}
    body:
      length: 0.15
      detail: 3
      swim: {sweep: 0.11, wavelength: 1.4, stride: 0.45}
      outline:
        height: 0.58
        width: 0.11
        deepest: 0.36
        snout: 0.85
        waist: 0.2
        belly: 0.5
        top: [[0, 0], [0.01, 0.06], [0.08, 0.2], [0.16, 0.48], [0.28, 0.82], [0.42, 1], [0.56, 0.8], [0.68, 0.38], [0.74, 0.2], [0.82, 0.15]]
        bottom: [[0, 0], [0.01, 0.06], [0.08, 0.27], [0.18, 0.62], [0.3, 0.9], [0.42, 1], [0.56, 0.8], [0.68, 0.38], [0.74, 0.2], [0.82, 0.15]]
      tail: {length: 0.27, height: 0.46, fork: 0.2, color: &pearl "#dfe6e8", clear: 0.68}
      dorsal: {at: 0.3, length: 0.41, height: 0.56, rake: [28, 48], edge: [[0, 0.05], [0.2, 0.3], [0.36, 0.85], [0.44, 1], [0.56, 0.62], [0.8, 0.4], [1, 0.2]], color: *pearl, clear: 0.55, rays: 30}
      anal: {at: 0.34, length: 0.37, height: 0.58, rake: [26, 48], edge: [[0, 0.05], [0.15, 0.3], [0.3, 0.85], [0.38, 1], [0.5, 0.6], [0.8, 0.36], [1, 0.18]], color: *pearl, clear: 0.55, rays: 28}
      pelvic: {at: 0.24, length: 0.03, height: 0.6, rake: [18, 30], edge: [[0, 1], [0.2, 0.4], [1, 0.18]], color: "#f2f6ff", clear: 0.15, rays: 3}
      pectoral: {at: 0.27, length: 0.02, height: 0.2, rake: [100, 60], color: *pearl, clear: 0.8, rays: 11}
      eye: {at: 0.135, height: 0.32, size: 0.07, bulge: 0.4, color: "#b8381c"}
      markings:
        {back: "#b89a55", band: "#e6d6a4", flank: "#eef0ea", back_depth: 0.1, spots: 0, scales: 50, silver: 0.4, patches: [
          {center: [0.135, 0], size: [0.04, 0.7], bow: 0.022, blur: 0.007, color: &bar "#15140f", on: body},
          {center: [0.32, 0.04], size: [0.055, 0.72], bow: 0.006, blur: 0.008, color: *bar},
          {center: [0.52, 0], size: [0.085, 1.5], bow: 0.024, blur: 0.008, color: *bar},
          {center: [0.745, 0], size: [0.035, 0.22], blur: 0.006, color: *bar}]}

props:
  sand:
    shape: {type: sand, size: [1.902, 0.05, 0.898], rise: 0.14, dunes: [0.022, 0.36]}
    material: {type: sand, color: "#c4a878", other: "#846a48", grain: 0.0022}
  crag: {shape: {type: rock, size: [0.36, 0.62, 0.3], seed: 3, layers: 0.6, detail: 96}, position: [-0.47, 0.3, -0.16], rotation: [20, 0, -14], material: &stone {type: stone, color: "#5c5a58", other: "#8a755a", moss: 0.4, moss_color: "#44561f", grain: 0.0022}}
  shoulder: {shape: {type: rock, size: [0.34, 0.3, 0.28], seed: 8, layers: 0.6, detail: 80}, position: [-0.24, 0.18, -0.06], rotation: [70, 0, -10], material: *stone}
  foot: {shape: {type: rock, size: [0.3, 0.2, 0.22], seed: 5, layers: 0.5}, position: [-0.66, 0.13, 0.12], rotation: [10, 0, 12], material: *stone}
  chip: {shape: {type: rock, size: [0.14, 0.09, 0.11], seed: 14, detail: 40}, position: [-0.4, 0.09, 0.2], material: *stone}
  tooth: {shape: {type: rock, size: [0.28, 0.4, 0.24], seed: 11, layers: 0.6, detail: 80}, position: [0.6, 0.24, -0.14], rotation: [-30, 0, 18], material: *stone}
  slab: {shape: {type: rock, size: [0.26, 0.15, 0.2], seed: 21, layers: 0.5}, position: [0.43, 0.14, -0.02], rotation: [40, 0, 8], material: *stone}
  pebbles:
    shape: {type: rock, size: [0.04, 0.024, 0.032], worn: 0.85, detail: 10}
    scatter: {count: 36, area: [0.8, 0.34], scales: [0.3, 1.1], tumble: 20, on: sand}
    position: [-0.42, 0, 0.22]
    material: {type: stone, color: "#8a8378", other: "#b9a68a", grain: 0.001, bump: 0.3}
  shingle:
    shape: {type: rock, size: [0.036, 0.02, 0.03], worn: 0.85, seed: 4, detail: 10}
    scatter: {count: 24, area: [0.6, 0.3], scales: [0.3, 1.1], tumble: 20, on: sand, seed: 2}
    position: [0.55, 0, 0.14]
    material: {type: stone, color: "#6a6562", other: "#a8845f", grain: 0.001, bump: 0.3}
  tape: {shape: {type: plant, stems: 90, spread: [0.5, 0.08], height: 0.86, width: 0.015, lean: 5, droop: 16}, position: [-0.69, 0.15, -0.36]}
  reeds: {shape: {type: plant, stems: 76, spread: [0.34, 0.08], height: 0.84, width: 0.014, lean: 5, droop: 18, seed: 2}, position: [0.74, 0.15, -0.35]}
  ludwigia:
    shape: {type: plant, stems: 34, spread: [0.32, 0.1], height: 0.48, leaves: 36, leaf: 0.046, width: 0.02, lean: 12, droop: 12, sway: 6, seed: 3, color: "#4f7a22", tips: "#e0502e"}
    position: [-0.1, 0.15, -0.33]
  rotala:
    shape: {type: plant, stems: 34, spread: [0.26, 0.08], height: 0.42, leaves: 44, leaf: 0.038, width: 0.009, lean: 12, droop: 14, sway: 7, seed: 6, color: "#3f8420", tips: "#c4dc48"}
    position: [0.42, 0.15, -0.33]
  sword:
    shape: {type: plant, stems: 24, spread: [0.03, 0.03], height: 0.3, width: 0.052, stalk: 0.3, lean: 36, droop: 55, sway: 4, seed: 4, color: "#2f7a1e", tips: "#7fc034"}
    position: [0.76, 0.09, 0.1]
  crypt:
    shape: {type: plant, stems: 18, spread: [0.04, 0.04], height: 0.17, width: 0.03, stalk: 0.35, lean: 42, droop: 55, sway: 4, seed: 9, color: "#4a6420", tips: "#9a5a30"}
    position: [-0.5, 0.09, 0.1]
  tuft: {shape: &grass {type: plant, stems: 150, spread: [0.2, 0.1], height: 0.085, width: 0.003, lean: 25, droop: 50, seed: 5, color: "#58902c", tips: "#a8d848"}, position: [-0.1, 0.1, 0.06]}
  fringe: {shape: {<<: *grass, seed: 7, spread: [0.24, 0.1]}, position: [-0.76, 0.055, 0.3]}
  sprig: {shape: {<<: *grass, seed: 8, stems: 110, spread: [0.16, 0.08]}, position: [0.28, 0.125, -0.08]}

cues:
  - {at: 75, do: feed, position: [0.1, 1.01, 0.22]}

grade: {exposure: 0.3}
