# TIFF, 16 bits. The default for .tif and .tiff.
version: 1
type: sequence
extensions: [tif, tiff]
format: tiff
bits: 16
