# boil-up over a dolphin's shoulder: round the ball, up through it, and to the surface for air.
version: 1
seed: 9
set:
  layout: hd
  camera: {follow: {population: dolphins, id: 0}, position: [0.9, 0.5, -2.8], smoothing: 3.5, highest: -0.5, clearance: 0.6, shutter: 0.17}
  populations.dolphins.count: 11
  populations.dolphins.speed: 2.1
  populations.dolphins.turn_rate: 60
  populations.dolphins.behaviors.hunt.under: 1.2
  populations.dolphins.behaviors.hunt.distance: 6
  populations.dolphins.behaviors.breathe.interval: 80
  populations.sharks.count: 1
  populations.whale.behaviors.lunge.interval: 0
