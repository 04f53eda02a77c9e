"""Learning what to do from rewards."""
