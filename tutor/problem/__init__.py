"""Text to a typed problem: YAML, tables, exam notation, and refusals with their line."""
