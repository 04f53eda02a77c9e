"""What fuzzy c-means and Gaussian mixtures share: memberships and a model, updated by turns."""
