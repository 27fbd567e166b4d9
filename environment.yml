# For a system without apt. scripts/setup makes it, in .conda.
# conda-forge has no liblo and no HAP encoder, so throng built here has neither OSC nor HAP.
name: throng
channels: [conda-forge, nodefaults]
dependencies:
  - gcc_linux-64 >=16
  - gxx_linux-64 >=16
  - cmake >=4.4
  - ninja
  - pkg-config
  - assimp
  - catch2 >=3
  - cli11
  - cpp-httplib
  - embree >=4
  - ffmpeg =*=gpl*
  - fmt
  - glm
  - jsonschema
  - libdeflate
  - libhwy
  - libopencolorio
  - nlohmann_json
  - openimageio
  - xxhash
  - yaml-cpp
  - zlib
