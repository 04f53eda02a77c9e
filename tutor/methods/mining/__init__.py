"""Finding patterns in data that has no classes."""
