"""CSV that a spreadsheet opens as text and numbers, and never as formulas."""

import csv
import io
import re
from collections.abc import Sequence

# A spreadsheet may split on any of these, and then it minds no quotes in the middle of a line.
_BREAK = r"[;\t\r\n]"
_FORMULA = re.compile(rf"""(^|(?<={_BREAK}))(?=[\s"]*[-=+@－＝＋＠])""")
_NEGATIVE = re.compile(r"-\d+([.,]\d+)?%?")


def safe_csv(rows: Sequence[Sequence[str]]) -> str:
    """With a `'` before any text that a spreadsheet would take for a formula."""
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [cell if _NEGATIVE.fullmatch(cell) else _FORMULA.sub("'", cell) for cell in row]
        (quoting if re.search(_BREAK, "".join(row)) else plain).writerow(cells)
    return text.getvalue()
