"""Going through a document one step at a time."""
