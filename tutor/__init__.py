"""Solve, learn and mark machine-learning exam problems by hand."""

__version__ = "0.1.0"
