# What the npm package and the demo need.
name: atomsmith-wasm
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - nodejs=24
  - cmake
  - ninja
  - eigen=5.0
  - libhwy=1.4
