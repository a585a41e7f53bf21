"""This folder goes on the path of a pytest suite, so it holds only the shim."""
