# The whole sphere, for 360 players and headsets.
version: 1
type: equirectangular
size: [4096, 2048]
