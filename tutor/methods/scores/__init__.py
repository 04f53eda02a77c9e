"""Distances, and the scores of a classifier or a clustering."""
