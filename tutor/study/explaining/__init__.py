"""Lessons, their terms, and the library of problems."""
