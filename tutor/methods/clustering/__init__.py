"""Finding groups in points that have no labels."""
