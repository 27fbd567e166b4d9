# A directed take of procession: a stubborn tot drops into the middle screen and holds up the queue, until it is
# lifted out. Its sibling follows, and then a team.
version: 1
seed: 3
characters:
  tot: {height: 0.8, girth: 0.72, head: 0.95, attitude: 1, pace: -0.6, hue: 42, smile: -0.3, hair: curl, hair_hue: 10, hair_brightness: 0.9}
cues:
  - {at: 1, do: spawn, name: tot, x: 2}
  - {at: 10, do: lift, name: tot}
  - {at: 16, do: sibling, x: 2}
  - {at: 20, do: group, name: team}
