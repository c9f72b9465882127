name: atomsmith-peers
channels: [conda-forge]
dependencies:
  - python=3.12
  - scikit-learn
  - scikit-image
