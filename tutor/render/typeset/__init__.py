"""Documents typeset as PDF, HTML, LaTeX and Markdown."""
