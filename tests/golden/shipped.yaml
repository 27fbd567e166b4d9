# Every shipped scene and kind of layout, small. After a change that is meant to show, look at the heat maps, then:
#   build/throng golden update tests/golden/shipped.yaml
version: 1
cases:
  boil-up: {scene: boil-up, frames: 0, scale: 0.06}
  dolphin: {scene: boil-up, seed: boil-up-dolphin, frames: 0, scale: 0.08, set: &sparse {populations.pilchard.count: 2000, populations.anchovy.count: 500}}
  gannets: {scene: boil-up, seed: boil-up-gannets, layout: hd, frames: 0, scale: 0.08, set: {<<: *sparse, grade.exposure: -0.3, camera: {position: [0, 2.5, 9], look_at: [0, 1, 0]}}}
  bait-ball: {scene: bait-ball, seed: bait-ball-rush, frames: 330, crop: 160x100+2500+300}
  procession: {scene: procession, seed: procession-cast, frames: 660, screen: three, scale: 0.4}
  debug: {scene: procession, frames: 0, crop: 260x200+4700+100, set: {render.debug: true}, quality: draft}
  aquarium: {scene: aquarium, frames: 300, scale: 0.08}
  tang: {scene: aquarium, frames: 30, scale: 0.04, set: {camera: {follow: {population: tangs}, position: [0.3, 0, 0], look_at: [0, 0, 0], smoothing: 0}}}
  asteroid-belt: {scene: asteroid-belt, frames: 0, screen: front, scale: 0.12, set: {warm_up: 6}}
  merging-school: {scene: merging-school, frames: 0, screen: front, scale: 0.12, set: {warm_up: 6}}
  riders: {scene: riders, frames: 0, screen: front, scale: 0.12, set: {warm_up: 5, populations.beetles.count: 12000}}
  butterflies: {scene: butterflies, frames: 0, scale: 0.12}
  couzin: {scene: couzin, frames: 90, scale: 0.1}
  room: &venue {scene: projection-test, layout: room, frames: 15, scale: 0.03}
  perspective: {<<: *venue, layout: hd, scale: 0.06}
  projectors: {<<: *venue, layout: cylinder-270-projectors, scale: 0.04, set: {layout.screens.projector.slices.blend: true}}
  dome: {<<: *venue, layout: dome-4k, scale: 0.02}
  stereo: {<<: *venue, layout: equirect-360-stereo, scale: 0.02}
  concourse: {<<: *venue, layout: led-concourse, scale: 0.03}
  walls: {<<: *venue, layout: lobby-l, scale: 0.03}
  cubemap: {<<: *venue, scale: 1, set: {layout: {type: cubemap, size: [32, 32]}}}
  strip: {<<: *venue, scale: 1, set: {layout: {type: orthographic, size: [160, 40], width: 12}}}
  curve: {<<: *venue, scale: 1, set: {layout: {screens: {curve: {radius: 3, arc: 200, height: 3, size: [140, 40]}}}}}
