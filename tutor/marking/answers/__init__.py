"""Reading what a student wrote."""
