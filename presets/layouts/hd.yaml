# One flat picture of 1920x1080, as from a camera.
version: 1
type: perspective
size: [1920, 1080]
fov: 70
