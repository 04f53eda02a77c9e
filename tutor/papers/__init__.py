"""Generating, setting and printing questions."""
