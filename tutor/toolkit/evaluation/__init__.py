"""Training and testing, for any classifier."""
