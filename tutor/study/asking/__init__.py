"""Asking a student for working at the prompt."""
