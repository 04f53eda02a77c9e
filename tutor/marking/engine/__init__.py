"""Holding answers against runs of the solver, for their verdicts and their score."""
