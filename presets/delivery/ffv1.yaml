# FFV1: lossless 10-bit RGB with alpha, for archives. The default for .mkv.
version: 1
type: video
extensions: [mkv]
encoder: ffv1
pixel_format: gbrap10le
alpha: true
options: {level: 3, g: 1, slicecrc: 1}
limits: {player: FFmpeg's decoder, pixels: 260000000}
