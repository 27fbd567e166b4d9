# The gannets' take of boil-up: a hail of birds on a ball that is pinned near the surface, in greener water.
version: 1
seed: 7
set:
  populations.gannets.count: 90
  populations.gannets.start.density: 0.03
  populations.gannets.behaviors.dive.trigger: 9
  populations.gannets.behaviors.dive.patience: 14
  populations.gannets.behaviors.dive.rest: 6
  populations.pilchard.behaviors.depth: &shallow {type: depth, least: 0.25, margin: 0.7, usual: 2, weight: 0.12}
  populations.anchovy.behaviors.depth: *shallow
  populations.mackerel.behaviors.depth: *shallow
  populations.whale.count: 0
  populations.kahawai.count: 0
  camera.highest: -0.8
  environment.water.absorption: [0.19, 0.05, 0.043]
  environment.water.scatter: [0.022, 0.04, 0.043]
  environment.water.ripples: 1.4
