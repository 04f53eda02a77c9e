"""Documents as a terminal, JSON, Markdown, LaTeX or HTML shows them."""
