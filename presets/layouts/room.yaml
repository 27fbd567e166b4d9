# A room in which every surface is a screen.
version: 1
eye: [0, 1.6, 0]
room: {width: 8, depth: 6, height: 3.2, pitch: 5}
