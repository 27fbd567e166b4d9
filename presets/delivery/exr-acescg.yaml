# OpenEXR in half floats, converted to ACEScg.
version: 1
type: sequence
extensions: [exr]
format: exr
bits: 16
ocio: {space: ACEScg}
