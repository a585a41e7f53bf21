# Add to .gitlab-ci.yml.
# Variables: PACTS_SOURCE (what pip installs, as in git+https://git.example.com/tools/pacts.git@COMMIT),
# PACTS_SERVER and STAGING_URL. Masked: PACTS_TOKEN, and GITLAB_TOKEN, an access token with the scope `api`.
browser-tests:
  image: python:3.12
  timeout: 20m
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - python3 -m venv .pacts-venv
    - .pacts-venv/bin/pip install --quiet "$PACTS_SOURCE"
  script:
    - >-
      .pacts-venv/bin/pacts run --server "$PACTS_SERVER" --lane pr --base-url "$STAGING_URL"
      --junit reports/pacts.xml --report reports/pacts.html --comment
  artifacts:
    when: always
    paths:
      - reports/
    reports:
      junit: reports/pacts.xml
