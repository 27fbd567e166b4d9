# ProRes 422 HQ, 10 bits, for editing. The default for .mov.
version: 1
type: video
extensions: [mov]
encoder: prores_aw
pixel_format: yuv422p10le
options: {profile: 3, vendor: apl0}
limits: {player: ProRes, width: 16384, height: 16384}
