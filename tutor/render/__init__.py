"""Documents written for a terminal, or as JSON, Markdown, LaTeX, HTML or PDF."""
