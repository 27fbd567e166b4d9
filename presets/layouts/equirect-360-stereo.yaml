# The whole sphere for each eye, with the left one on top.
version: 1
type: equirectangular
size: [4096, 4096]
stereo: 0.064
