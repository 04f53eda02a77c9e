"""Marking what a class hands in for a paper: a gradebook, and feedback for each student."""
