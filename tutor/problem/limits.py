"""How much input is read. Anything past these is refused at once."""

MOST_ROWS = 200_000
MOST_PAIRED_ROWS = 5_000  # for methods that need the distance between every pair
MOST_COLUMNS = 5_000
MOST_CELLS = 25_000_000
MOST_BYTES = 100_000_000  # a CSV or TSV file, or a workbook once it is unpacked
MOST_YAML_BYTES = 20_000_000
MOST_YAML_LINES = 500_000
MOST_TOKENS = 1_000_000  # words, brackets and commas in one typed list; a plain row counts as one
MOST_NESTING = 20
MOST_ALIASED = 100_000  # values that YAML aliases may stand for
MOST_EXPRESSION = 300  # characters
MOST_FAULTS = 8  # mistakes reported together
MOST_MINUTES = 600  # of a paper, or of revision in a day
LEAST_DAILY_MINUTES = 20
MOST_QUESTIONS = 50  # on a paper

# Squares and products of squares must stay within what a float can hold.
LARGEST = 1e50
SMALLEST = 1e-50
