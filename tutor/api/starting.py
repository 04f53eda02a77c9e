"""Starting a problem from a pasted question."""

from tutor.problem.ambiguity import Ambiguity, Reading
from tutor.study.asking.prompt import confirm as confirm
from tutor.study.pasting.dialogue import Settle, confirmed


def _one_by_one(doubt: Ambiguity) -> Reading | None:
    print(doubt.faults[0]._replace(fix=""))
    return next((way for way in doubt.readings if confirm(f"Is it that {way.meaning}?")), None)


def from_paste(settle: Settle = _one_by_one) -> tuple[str, str]:
    """The method and the problem file that the student confirms. EOFError if they leave."""
    draft = confirmed(settle)
    return draft.values["method"], draft.file
