# DPX, 10 bits, full range. The default for .dpx.
version: 1
type: sequence
extensions: [dpx]
format: dpx
bits: 10
