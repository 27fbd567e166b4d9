# HAP with alpha.
version: 1
type: video
extensions: [mov]
encoder: hap
pixel_format: rgba
alpha: true
multiple: [4, 4]
options: {format: hap_alpha, chunks: 4} # A player decodes the chunks side by side; there may be up to 64.
limits: {player: a HAP texture, width: 16384, height: 16384}
