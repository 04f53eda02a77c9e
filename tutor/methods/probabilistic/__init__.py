"""Methods that reason with probabilities."""
