# OpenEXR in half floats: linear light, as rendered. The default for .exr.
version: 1
type: sequence
extensions: [exr]
format: exr
bits: 16
