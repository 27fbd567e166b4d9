# A wall curved three quarters of the way round the audience, with the eye at its center and half its height.
version: 1
type: cylindrical
size: [5160, 800]
fov: 270
