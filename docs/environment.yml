# What the API reference needs.
name: atomsmith-docs
channels: [conda-forge]
dependencies:
  - doxygen
