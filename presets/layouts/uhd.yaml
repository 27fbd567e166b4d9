# One flat picture of 3840x2160, as from a camera.
version: 1
type: perspective
size: [3840, 2160]
fov: 70
