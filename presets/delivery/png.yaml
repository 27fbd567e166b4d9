# PNG, 8 bits. The default for .png.
version: 1
type: sequence
extensions: [png]
format: png
bits: 8
