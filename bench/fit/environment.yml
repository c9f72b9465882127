# What the fitters, their tests and the Python linters need.
name: atomsmith-fit
channels: [conda-forge]
dependencies:
  - python=3.12
  - scipy>=1.14
  - pillow>=10.4
  - scipy-stubs
  - mypy
  - pytest
  - ruff
