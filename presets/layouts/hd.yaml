version: 1
type: perspective
size: [1920, 1080]
fov: 70
