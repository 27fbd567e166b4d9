# HEVC Main 10.
version: 1
type: video
extensions: [mp4, mov, mkv]
encoder: libx265
pixel_format: yuv420p10le
tag: hvc1 # Apple's players need this one.
least: [144, 64] # In a narrower picture, x265's bytes differ from run to run.
threads: 2
options:
  preset: faster
  crf: 16
  x265-params: open-gop=0:aq-mode=3:info=0:log-level=none
limits: {player: HEVC level 6.2, width: 16888, height: 16888, pixels: 35651584, pixel_rate: 4278190080}
