"""What soft clusterings share: memberships and a model, updated by turns until they settle."""
