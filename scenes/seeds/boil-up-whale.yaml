# The whale's take of boil-up: it lunges three times, with the sun on its flank, while the camera slowly looks about.
version: 1
seed: 4
set:
  populations.whale.behaviors.lunge.interval: 0
  populations.gannets.count: 8
  populations.kahawai.count: 12
  camera.keys:
    - {at: 0, look_at: [2, 0.3, 0]}
    - {at: 40, look_at: [-1.5, 0.3, 0]}
    - {at: 120, look_at: [1.5, 0.3, 0]}
  environment.sun.toward: [0.35, 0.8, 0.45]
cues:
  - {at: 0, do: lunge, who: whale}
  - {at: 45, do: lunge, who: whale}
  - {at: 90, do: lunge, who: whale}
