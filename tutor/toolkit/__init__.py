"""What methods share. Nothing here imports a method."""
