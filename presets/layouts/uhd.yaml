version: 1
type: perspective
size: [3840, 2160]
fov: 70
