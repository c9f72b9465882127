name: atomsmith
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - emscripten=4.0.9
  - eigen=5.0
  - libhwy=1.4
  - gtest
  - benchmark
  - cli11
  - nodejs=24
  - clang-tools
  - cmake
  - ninja
  - libopenimageio
  - fmt
  - indicators
  - nlohmann_json
