"""Marking a student's own working, for any method, through the sheet."""
