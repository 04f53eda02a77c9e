"""A question as a paper sets it: parts, what each asks for, and its marks."""
