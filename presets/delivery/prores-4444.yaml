# ProRes 4444, with alpha.
version: 1
type: video
extensions: [mov]
encoder: prores_aw
pixel_format: yuva444p10le
alpha: true
multiple: [2, 1]
options: {profile: 4, vendor: apl0}
limits: {player: ProRes, width: 16384, height: 16384}
