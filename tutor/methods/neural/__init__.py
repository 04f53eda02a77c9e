"""Networks of units with weights."""
