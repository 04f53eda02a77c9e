"""Training and testing, and scoring predictions or clusters against known classes."""
