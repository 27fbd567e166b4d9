# H.264 High, 8 bits, within what hardware players decode.
version: 1
type: video
extensions: [mp4, mov, mkv]
encoder: libx264
pixel_format: yuv420p
threads: 4
options:
  preset: faster
  crf: 15
  # Stitchable keeps the headers the same in every segment. The rest keep the dither in dark gradients.
  x264-params: stitchable=1:cpu-independent=1:aq-mode=3:aq-strength=1.4:deblock=-3,-3:deadzone-intra=6:deadzone-inter=6:trellis=0:no-dct-decimate=1:chroma-qp-offset=-4:level=5.2:vbv-maxrate=240000:vbv-bufsize=240000
limits: {player: H.264 level 5.2, width: 8688, height: 8688, macroblocks: 36864, macroblock_rate: 2073600}
