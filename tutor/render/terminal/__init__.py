"""Documents as lines of styled text."""
