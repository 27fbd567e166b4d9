# OpenEXR in full floats: linear light, as rendered.
version: 1
type: sequence
extensions: [exr]
format: exr
bits: 32
