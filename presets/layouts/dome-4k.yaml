# A dome master. Give `tilt` for a dome that leans forward.
version: 1
type: fisheye
size: [4096, 4096]
fov: 180
