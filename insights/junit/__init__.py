"""Takes in the results of other suites, as JUnit XML."""
