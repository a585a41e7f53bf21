name: visual-regression
version: 1.0.0
kind: check
description: Fails a scenario whose screenshots differ from those of its golden baseline.
entry: visual_regression:check
evidence: [screenshots, baseline]
timeout_seconds: 120
dependencies:
  python_packages: [pacts, pillow>=11]
configuration:
  allowed_percent: 0.0  # How much of a picture may change.
  only_tag: ""          # Such as @visual. With none, every scenario is checked.
