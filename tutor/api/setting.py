"""Fresh problems, and papers made of them."""

import gc
import shlex
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from tutor.methods.registry import setting_alias
from tutor.papers import generation
from tutor.papers.generation import Level, fresh_seed
from tutor.papers.planning import plan
from tutor.problem.course import current
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source
from tutor.render.export import Export, Format
from tutor.working.prose import counted

from .options import as_list, check_level, check_whole
from .solving import Watch, method_named


class Written(NamedTuple):
    """A paper's folders, for the students and for the staff, with its size and any advice.

    Each has the same `folders` inside, one for each variant. With no time limit `minutes` is 0.
    """

    students: Path
    staff: Path
    questions: int
    minutes: int
    notes: list[str]
    folders: list[str]
    seed: int


def generate(
    method: str,
    *,
    seed: int | None = None,
    level: Level = "exam",
    tie: bool = False,
    settings: Sequence[str] = (),
) -> str:
    """A fresh problem file. Its first line is the command that makes it again.

    `settings` are keys that it must have, such as "metric=manhattan".
    """
    name, seed = method_named(method), fresh_seed() if seed is None else seed
    check_level(level)
    settings = as_list(settings)
    problem = generation.generate(method, seed, level, tie, keys=open_source({}, settings).pairs)
    words = [setting_alias(method) or name, "--seed", str(seed), "--level", level, *["--tie"] * tie]
    words += [word for setting in settings for word in ("--set", setting)]
    lines = f"tutor generate {shlex.join(words)}".splitlines()
    lines += ["It follows the conventions of a course."] * bool(current().keys_for(name))
    return "".join(f"# {line}\n" for line in lines) + problem.text


def paper(
    file: str | Path | None = None,
    folder: str | Path = "paper",
    *,
    topics: Sequence[str] | None = None,
    seed: int | None = None,
    minutes: int | None = None,
    level: Level | None = None,
    written: int | None = None,
    variants: int = 1,
    students: str | Path | None = None,
    format: Format = "html",
    force: bool = False,
    watch: Watch = lambda done, total: None,
) -> Written:
    """Write a paper, its solutions and its mark scheme. The options are those of `tutor paper`."""
    from tutor.papers.class_list import class_csv, newcomers_last, read_class
    from tutor.papers.handouts import CLASS, STAFF, STUDENTS, handouts
    from tutor.render.saving import save

    check_level(level)
    check_whole("variants", variants, 1)
    chosen = plan(
        Path(file) if file else None, as_list(topics or ()), seed, minutes, level, written
    )
    folder = Path(folder)
    if variants > 1 and not chosen.varies:
        cause = "every problem on this paper is fixed, so its variants would all be the same."
        raise Refusal(cause, "Add `vary: true` to one, or an entry such as `generate: kmeans`.")
    _check_folder(folder)
    if students and variants > 1:
        raise Refusal("each student gets a variant of their own.", "Leave out `--variants`.")
    sides = [folder / STUDENTS, folder / STAFF]
    cohort, notes = read_class(Path(students)) if students else ([], [])
    cohort = newcomers_last(cohort, sides[1] / CLASS)
    if cohort and not (file or minutes):
        chosen = chosen._replace(cover=chosen.cover._replace(timed=False))
    if cohort and not chosen.varies:
        notes.append("Every student has the same numbers. To change that, add `vary: true`.")
    count = len(cohort) or variants
    ids = [student.id for student in cohort]
    papers = chosen.papers(ids) if cohort else map(chosen.paper, range(1, count + 1))

    def pages() -> Iterator[tuple[Path, Export]]:
        for done, (paper, student) in enumerate(zip_longest(papers, cohort), 1):
            for path, made in handouts(chosen, paper, student, count, folder, format):
                if not force and path.match("problem-*.yaml"):
                    _check_same_problem(path, made)
                notes.extend(made.notes)
                yield path, made
            # The command seldom collects garbage, and a figure is full of it.
            gc.collect(0)
            watch(done, count)
        if cohort:
            yield sides[1] / CLASS, Export(class_csv(cohort), "csv")

    files = set(save(pages(), force))
    folders = [student.folder for student in cohort] or [f"variant-{n + 1}" for n in range(count)]
    notes = [*dict.fromkeys(notes), *_leftovers(sides, files)]
    minutes = chosen.minutes * chosen.cover.timed
    return Written(sides[0], sides[1], len(chosen.slots), minutes, notes, folders, chosen.seed)


def _check_folder(folder: Path) -> None:
    if folder.suffix.lower() in (".html", ".tex", ".md", ".txt", ".pdf"):
        fix = f"Give a folder, as in `-o {folder.with_suffix('')}`, and choose with `--format`."
        raise Refusal("a paper is several files, and `-o` names the folder for them.", fix)


def _check_same_problem(path: Path, made: Export) -> None:
    """A paper that was handed out cannot be marked once its problems and its seed are gone."""
    from tutor.render.stamp import stamped

    if path.is_file() and path.read_bytes() != stamped(made.text.encode(), made.kind):
        fix = "For the same paper, give the `--seed` that its solutions show. For a new one, "
        fix += "choose another folder with `-o`, or add `--force` to write over it."
        cause = f"`{path}` is another paper's or has been changed, so nothing was written."
        raise Refusal(cause, fix)


def _leftovers(folders: list[Path], written: Collection[Path]) -> list[str]:
    """They may be an earlier paper's, or a student's work, so they are named but not removed."""
    found = (path for folder in folders for path in sorted(folder.rglob("*")))
    others = [path for path in found if path.is_file() and path not in written]
    if not others:
        return []
    more = f" and {counted(len(others) - 1, 'other file')}" * (len(others) > 1)
    return [f"Not part of this paper, and left alone: {others[0]}{more}. Check before handing out."]
