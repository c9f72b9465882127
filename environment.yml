# What the native library, the command, their tests and the C++ linters need.
name: atomsmith
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - ccache
  - eigen=5.0
  - libhwy=1.4
  - cli11
  - fmt
  - indicators
  - libopenimageio
  - libtiff
  - nlohmann_json
  - gtest
  - benchmark
  - clang-tools=22
  - clang-22 # The built-in headers, for clang-tidy.
