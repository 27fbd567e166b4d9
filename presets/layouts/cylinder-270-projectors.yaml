# The 270 degree wall, lit by four projectors of 1440x800 that overlap by 200 pixels.
# Add `blend: true` to the slices if the media server does not blend the overlaps itself.
version: 1
screens:
  projector:
    type: cylindrical
    size: [5160, 800]
    fov: 270
    slices: {count: 4, overlap: 200}
