"""Predicting a class from the nearest points, or from a boundary."""
