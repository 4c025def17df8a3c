# What the package's tests and checks need: micromamba create -p DIR -f python/environment.yml
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch-cpu
  - pytorch_geometric
  - scikit-learn
  - pandas
  - pyarrow
  - pip
  - hatchling
  - pytest
  - mypy
  - ruff=0.16
