# ProRes 4444, with alpha.
version: 1
type: video
extensions: [mov]
encoder: prores_ks
pixel_format: yuva444p10le
alpha: true
multiple: [2, 1]
# A fixed quantizer is three times as quick as a search for a bit rate.
options: {profile: 4, vendor: apl0, flags: +qscale, global_quality: 354}
limits: {player: ProRes, width: 16384, height: 16384}
