# Another take of bait-ball, in which the ball speeds up and then settles.
version: 1
seed: 4
cues:
  - {at: 4, do: set, key: populations.pilchard.speed, value: 1.6, over: 2}
  - {at: 12, do: set, key: populations.pilchard.speed, value: 1.1, over: 6}
