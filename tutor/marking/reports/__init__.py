"""What marking shows: reports, class tables, worksheets and prompts."""
