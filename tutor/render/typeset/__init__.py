"""Documents typeset as HTML, LaTeX and Markdown."""
