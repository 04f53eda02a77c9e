"""From a question in a student's own words to the passage that answers it."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from tutor.problem.refusal import Refusal, quoted
from tutor.working.blocks import Lines
from tutor.working.prose import Code, Text, listed, say
from tutor.working.trace import Document

from . import glossary
from .formulas import sheet
from .glossary import Subject
from .index import NAMES, Hit, Index, tokens
from .passages import Passage, parts, passages, side_by_side

# How a student asks for each part of a lesson.
_ASPECTS = {
    "strengths": r"advantages?|strengths?|pros|ben[ei]fits?|merits?|good (at|for|about)",
    "weaknesses": r"disadvantages?|weakness(es)?|cons|drawbacks?|limitations?|demerits?|downsides?"
    r"|shortcomings?|(problems?|issues?) (with|of)|fails?",
    "uses": r"applications?|use ?cases?|uses|(?<=where ).*?\b(?P<last>used?)|used for"
    r"|when (to|should \w+|do \w+) use",
    "mistakes": r"mistakes?|pitfalls?|common errors?",
    "algorithm": r"steps|pseudo ?code|procedure|algorithm (of|for)|write(?= .*algorithm)",
    "formulas": r"formula[es]?",
}
_VERSUS = (
    r"\b(?:vs|v/s|versus|compar\w+|dif+e?r(?:[ea]nces?|s|entiate|ent from)?|diff|distinguish|or)\b"
)
_SIDES = r"\b(?:vs|v/s|versus|and|or|from|with|to|than|over)\b|[,&]"
LONGEST = 300


class Found(NamedTuple):
    """`label` says what it is, and `others` also fit. `doubt` warns of a loose fit."""

    label: str
    document: Document
    others: Sequence[Passage] = ()
    doubt: Sequence[Text] = ()


def answer(question: str, plots: bool, refusal: Refusal) -> Document | Subject:
    """A passage, or a subject if the question only names one. The `refusal` is for neither."""
    found = look_up(question, plots)
    if found is None:
        if named := [NAMES[word] for word in tokens(question[:LONGEST]) if word in NAMES]:
            fix = f"Try other words, or read the whole lesson: `tutor explain {named[0]}`."
            raise Refusal(f"nothing in the lessons answers {quoted(question)}.", fix)
        raise refusal
    if isinstance(found, Subject):
        return found
    opening, notes = [*found.doubt, *found.document.opening], list(found.document.notes)
    if found.others:
        notes += [say("These may also help:"), Lines(list(map(_pointer, found.others[:3])))]
    return found.document._replace(opening=opening, notes=notes)


def _pointer(passage: Passage) -> tuple[Text, Text]:
    name = passage.name if re.fullmatch(r"[\w /-]+", passage.name) else f'"{passage.name}"'
    return say("`tutor explain #`", name), say(passage.title if passage.kind == "written" else "")


def look_up(question: str, plots: bool = False) -> Found | Subject | None:
    known = list(passages())
    for passage in known:
        if passage.name.casefold() == question.casefold():
            return _found([passage], plots)
    text, aspects = question[:LONGEST].casefold(), []
    for aspect, pattern in _ASPECTS.items():
        if match := re.search(rf"\b(?:{pattern})\b", text):
            start, end = match.span("last" if match.groupdict().get("last") else 0)
            text = text[:start] + text[end:]
            aspects.append(aspect)
    is_versus = bool(re.search(_VERSUS, text))
    text = re.sub(rf"{_VERSUS}|\bb/w\b", "and", text)
    text = re.sub(r"number of (?=clusters|neighbo)", "k ", text)
    if not is_versus:
        text = re.sub(r"\bwhich\b(?=.*\b(use|best|better)\b)", "choose", text)
    with closing(Index(known)) as index:
        words = index.asked(text)
        ranked = _ranked(index.hits(words), aspects, is_versus)
        best = [hit.passage for hit in ranked]
        asked = (tuple(index.asked(part)) for part in re.split(_SIDES, text))
        sides = list(dict.fromkeys(filter(None, asked)))
        # The advantages of one method over another are a comparison too.
        is_pair = is_versus or not {"strengths", "weaknesses"}.isdisjoint(aspects)
        if is_pair and sides[1:] and (compared := _compared(sides, index, best, plots)):
            return compared
    if subject := _named(words):
        if not aspects:
            return subject
        if not subject.term or aspects == ["algorithm"]:
            return _aspects(subject, aspects, best)
    return _found(best, plots)._replace(doubt=_doubt(ranked[0], aspects)) if ranked else None


def _doubt(hit: Hit, aspects: Sequence[str]) -> list[Text]:
    if hit.lacking:
        words = listed([Code(word) for word in hit.lacking], "or")
        return [say("This is the nearest passage. It does not mention #.", words)]
    is_sure = hit.in_title or _asks_for(hit.passage, aspects)
    return [] if is_sure else [say("This passage has your words, but may not answer you.")]


def _ranked(hits: Sequence[Hit], aspects: Sequence[str], is_versus: bool) -> list[Hit]:
    """The best, and those that come near it. A comparison seldom answers another question."""

    def score(hit: Hit) -> float:
        is_aside = hit.passage.title.startswith("Compare") and not is_versus
        return hit.score * (1 + _asks_for(hit.passage, aspects)) / (1 + is_aside)

    ranked = sorted(hits, key=score, reverse=True)
    return [hit for hit in ranked if score(hit) >= score(ranked[0]) / 2]


def _found(best: Sequence[Passage], plots: bool) -> Found:
    """A section and its terms count as one passage."""
    places: dict[str, Passage] = {}
    for passage in best:
        places.setdefault(passage.within or passage.name, passage)
    first, *others = places.values()
    return Found(f"{' '.join(first.topics)}: {first.title}", first.shown(plots), others)


def _named(words: Sequence[str]) -> Subject | None:
    with suppress(Refusal):
        return glossary.find(" ".join(words), exactly=True)
    return None


def _aspects(subject: Subject, aspects: Sequence[str], best: Sequence[Passage]) -> Found:
    label, method = f"{subject.lesson.topic}: {' '.join(aspects)}", subject.section
    kinds = [aspect for aspect in aspects if aspect != "formulas"]
    if not kinds:
        return Found(label, sheet([method.method if method else subject.lesson.topic]))
    written = [p for p in best if p.kind == "written" and _asks_for(p, kinds)]
    return Found(label, parts(subject, kinds), written[:2])


def _asks_for(passage: Passage, aspects: Sequence[str]) -> bool:
    title = passage.title.casefold()
    return passage.kind in aspects or any(re.search(_ASPECTS[a], title) for a in aspects)


def _compared(
    sides: Sequence[Sequence[str]], index: Index, best: Sequence[Passage], plots: bool
) -> Found | None:
    """A written comparison of these, or else the two next to each other."""
    subjects = [subject for side in sides if (subject := _named(side))]
    about = {subject.lesson.topic for subject in subjects}
    are_lessons = len(about) == len(sides) and not any(s.section for s in subjects)
    titled = set.intersection(*(set(index.scores(w, "title")) for side in sides for w in side))
    for n, passage in enumerate(index.known):
        fits = set(passage.topics) == about if are_lessons else n in titled
        if fits and passage.kind == "written" and re.search(_VERSUS, passage.title.casefold()):
            return _found([passage, *best], plots)
    meanings = {s.term.definition if s.term else s.lesson.topic for s in subjects}
    if len(meanings) < len(sides):
        return None
    names = [subject.name for subject in subjects]
    return Found(f"{' '.join(sorted(about))}: {' and '.join(names)}", side_by_side(subjects), best)
