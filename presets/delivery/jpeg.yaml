# JPEG, without chroma subsampling. The default for .jpg and .jpeg.
version: 1
type: sequence
extensions: [jpg, jpeg]
format: jpeg
bits: 8
quality: 95
limits: {player: JPEG, width: 65500, height: 65500}
