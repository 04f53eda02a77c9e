"""From a table as it was typed, pasted or saved, to a grid of cells, and so to the data."""
