# HAP Q: finer color than HAP, at twice the data.
version: 1
type: video
extensions: [mov]
encoder: hap
pixel_format: rgba
multiple: [4, 4]
options: {format: hap_q, chunks: 4} # A player decodes the chunks side by side; there may be up to 64.
limits: {player: a HAP texture, width: 16384, height: 16384}
