"""Runs the stages in order, over any number of files. The commands and the Python API call this."""
