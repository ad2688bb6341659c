check:
  # This image also has curl, make and g++.
  image: python:3.12
  timeout: 15m
  script:
    - sh .ci/check.sh
  artifacts:
    when: always
    paths:
      - warren-check/
    reports:
      junit: warren-check/junit.xml
