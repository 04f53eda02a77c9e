"""Starting a problem from a pasted question."""

from tutor.study.asking.prompt import confirm as confirm
from tutor.study.pasting.dialogue import Settle, confirmed


def from_paste(settle: Settle) -> tuple[str, str]:
    """The method and the problem file that the student confirms. EOFError if they leave."""
    draft = confirmed(settle)
    return draft.values["method"], draft.file
