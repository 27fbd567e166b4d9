# H.264 High, 8 bits, for review and for software players. The default for .mp4.
version: 1
type: video
extensions: [mp4, mov, mkv]
encoder: libx264
pixel_format: yuv420p
threads: 4
options:
  preset: faster
  crf: 15
  # Stitchable keeps the headers the same in every segment. Without cpu-independent, the bytes differ from run to run
  # on AVX-512. The rest keep the dither in dark gradients.
  x264-params: stitchable=1:cpu-independent=1:aq-mode=3:aq-strength=1.4:deblock=-3,-3:deadzone-intra=6:deadzone-inter=6:trellis=0:no-dct-decimate=1:chroma-qp-offset=-4
limits: {player: H.264 level 6.2, width: 16384, height: 16384, macroblocks: 139264, macroblock_rate: 16711680}
