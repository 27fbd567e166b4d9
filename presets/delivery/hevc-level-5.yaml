# HEVC Main 10, within what signage players such as BrightSign decode.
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
  x265-params: open-gop=0:aq-mode=3:info=0:log-level=none:level-idc=51:high-tier=0:vbv-maxrate=40000:vbv-bufsize=40000
limits: {player: HEVC level 5.1, width: 8444, height: 8444, pixels: 8912896, pixel_rate: 534773760}
