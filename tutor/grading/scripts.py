"""Each student's script: the one file for each question, and what a person must decide."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from tutor.marking.answers.file import Answers, is_blank
from tutor.problem.refusal import Refusal, listed

from .labels import labelled
from .owners import ClassList, Owned, without_class_list
from .paper_folder import Candidate, PaperFolder
from .uploads import Upload

Kind: TypeAlias = Literal[
    "unplaced", "unmarked", "unread", "written", "other", "gradebook", "earlier", "missing", "late"
]


class Note(NamedTuple):
    """Something for a person to know. With no question, it is on the whole script."""

    kind: Kind
    id: str
    question: int | None
    words: str


class Script(NamedTuple):
    candidate: Candidate
    files: dict[int, list[Upload]]
    notes: list[Note]

    def note(self, kind: Kind, question: int | None, words: str) -> None:
        if (note := Note(kind, self.candidate.id, question, words)) not in self.notes:
            self.notes.append(note)

    def remove_notes(self, kind: Kind, question: int | None) -> None:
        self.notes[:] = [n for n in self.notes if (n.kind, n.question) != (kind, question)]

    def only_file(self, number: int) -> Upload | None:
        """A copy of the same file, or a worksheet left blank, is no second answer."""
        files = list({file.text.strip(): file for file in self.files.get(number, ())}.values())
        if files[1:]:
            files = [file for file in files if not _is_blank(file)] or files[:1]
        if files[1:]:
            paths = " and ".join(file.path for file in files)
            self.note("unmarked", number, f"{paths} differ. Remove all but one.")
        return files[0] if len(files) == 1 else None


def sort_scripts(paper: PaperFolder, uploads: Sequence[Upload]) -> tuple[list[Script], list[Note]]:
    """With notes on the files that are nobody's."""
    files = [file for upload in uploads for file in labelled(upload)]
    if candidates := paper.candidates:
        owned = ClassList(candidates).owners(files)
    else:
        candidates, owned = without_class_list(files, paper.variants)
    scripts = {candidate.id: Script(candidate, {}, []) for candidate in candidates}
    notes = []
    for one in owned:
        if len(one.ids) == 1:
            _add(scripts[min(one.ids)], one, paper)
        else:
            notes.append(Note("unplaced", "", None, _why_unplaced(one)))
    return list(scripts.values()), list(dict.fromkeys(notes))


def _why_unplaced(owned: Owned) -> str:
    file, ids, others = owned
    path, _, fault = file.upload
    if ids:
        return f"{path} could belong to {listed(sorted(ids), 'or')}."
    if others:
        return f"{path} names {listed(sorted(others))}, and so does another account's file."
    return f"{path} names nobody in the class{f', and {fault}' * bool(fault)}."


def _add(script: Script, owned: Owned, paper: PaperFolder) -> None:
    file, (path, _, fault) = owned.file, owned.file.upload
    said = file.questions if paper.questions.keys() != {1} else {1}
    number = min(said) if len(said) == 1 and said <= paper.questions.keys() else None
    if file.late:
        script.note("late", None, "Handed in late.")
    if owned.others:
        script.note("other", number, f"The file has the id {listed(sorted(owned.others))}.")
    if fault:
        script.note("unmarked", number, f"{path} {fault}.")
    elif not script.candidate.variant:
        script.note("unmarked", None, "The files do not name one variant of this paper.")
    elif number:
        script.files.setdefault(number, []).append(file.upload)
    else:
        which = f"is labelled as question {' and as '.join(map(str, sorted(said)))}"
        script.note("unmarked", None, f"{path} {which if said else 'names no question'}.")


def _is_blank(file: Upload) -> bool:
    try:
        answers = Answers.from_text(file.text)
    except Refusal:
        return False
    return is_blank(answers.root) and not answers.aside
