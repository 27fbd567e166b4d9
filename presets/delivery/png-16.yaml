# PNG, 16 bits.
version: 1
type: sequence
extensions: [png]
format: png
bits: 16
