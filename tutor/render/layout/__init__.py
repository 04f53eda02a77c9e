"""Where the parts of a picture or a table go, whatever will draw it."""
