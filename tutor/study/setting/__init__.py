"""Setting problems, papers and quiz questions."""
