"""From a question in a student's own words to the passage that answers it."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from difflib import get_close_matches
from functools import cache
from math import log
from typing import NamedTuple

from tutor.methods.registry import METHODS
from tutor.papers.topics import course_topics
from tutor.problem.refusal import Refusal, quoted
from tutor.working.blocks import Lines
from tutor.working.prose import Code, Text, listed, say
from tutor.working.trace import Document

from . import glossary
from .formulas import sheet
from .glossary import Subject
from .lesson import topics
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
    r"\b(?:vs|v/s|versus|compar\w+|differ(?:ences?|s|entiate)?|different from|distinguish|or)\b"
)
_SIDES = r"\b(?:vs|v/s|versus|and|or|from|with|to|than)\b|[,&]"
_PLAIN = """a about after algorithm all also an and any are as at b/w be better between briefly but by
calculate calculated called can common compute computed concept could data dataset deal define definition describe
detail did do does doing don during exactly exam example explain for from get give go handle handles
happen happens has have help how i idea if important in into intuition is it its know learn life list
main matter me mean meaning meant method much my need needed note notes of on or our please problem
purpose read real really role s say short should show simple so some state t take technique
tell than that the their them then there these they this to too two understand us use used using very
want was way we what whats when where which while who why will with work working works world would
write you your"""
_ALIKE = """choose pick select decide determine|stop converge terminate convergence end
|type kind family|normalise scale standardise normalisation|avoid prevent reduce|2 two|large big high
|small low|initial initialisation start|time complexity|sensitive affect affected effect drag pull|categorical category|best optimal
|find get|noise noisy|nonlinear nonlinearly"""
# The least share of a question, by the rarity of its words, that a passage must cover.
_ENOUGH = 0.62
LONGEST = 300
_NAMES = {
    re.sub(r"\W", "", name): listing.topic
    for method, listing in METHODS.items()
    for name in (listing.topic, *listing.aliases)
} | {"clustering": "clustering"}


class Found(NamedTuple):
    """`label` says what it is, and `others` also fit. A passage may lack some words asked for."""

    label: str
    document: Document
    others: Sequence[Passage] = ()
    lacking: Sequence[str] = ()


def answer(question: str, plots: bool, refusal: Refusal) -> Document | Subject:
    """A passage, or a subject if the question only names one. The `refusal` is for neither."""
    found = look_up(question, plots)
    if found is None:
        if named := [_NAMES[word] for word in _tokens(question[:LONGEST]) if word in _NAMES]:
            fix = f"Try other words, or read the whole lesson: `tutor explain {named[0]}`."
            raise Refusal(f"nothing in the lessons answers {quoted(question)}.", fix)
        raise refusal
    if isinstance(found, Subject):
        return found
    opening, notes = list(found.document.opening), list(found.document.notes)
    if found.lacking:
        words = listed([Code(word) for word in found.lacking], "or")
        opening.insert(0, say("This is the nearest passage. It does not mention #.", words))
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
    text = re.sub(r"\bwhich\b(?=.*\b(use|best|better)\b)", "choose", re.sub(_VERSUS, "and", text))
    with closing(_Index(known)) as index:
        words = index.asked(text)
        ranked = index.ranked(words, aspects, is_versus)
        best = [passage for passage, _ in ranked]
        sides = [side for part in re.split(_SIDES, text) if (side := index.asked(part))]
        if is_versus and len(sides) > 1 and (compared := _compared(sides, index, best, plots)):
            return compared
    if subject := _named(words):
        if not aspects:
            return subject
        if not subject.term or aspects == ["algorithm"]:
            return _aspects(subject, aspects, best)
    return _found(best, plots)._replace(lacking=ranked[0][1]) if ranked else None


def _found(best: Sequence[Passage], plots: bool) -> Found:
    first, *others = {p.within or p.name: None for p in best}
    places = {p.within or p.name: p for p in reversed(best)}
    label = f"{' '.join(best[0].topics)}: {best[0].title}"
    return Found(label, places[first].shown(plots), [places[name] for name in others])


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
    sides: Sequence[Sequence[str]], index: "_Index", best: Sequence[Passage], plots: bool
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
    names = [s.term.name if s.term else s.lesson.topic for s in subjects]
    return Found(f"{' '.join(sorted(about))}: {' and '.join(names)}", side_by_side(subjects), best)


@cache
def _long_names() -> re.Pattern[str]:
    names = {name for x in METHODS.values() for name in (x.topic, *x.aliases)}
    names |= {"k-means", "k-medoid", "k-nn", "fuzzy-c-means", "c-means", "non-linear"}
    spaced = (re.sub(r"\W", r"\\W?", name) for name in sorted(names, key=len, reverse=True))
    return re.compile(rf"\b(?:{'|'.join(name for name in spaced if '?' in name)})|\bk\W(?=me)")


def _tokens(text: str) -> list[str]:
    """A method's name is one word, so that "k-means" is about neither k nor a mean."""
    text = text.replace("O(", "complexity (")
    text = re.sub(r"(?<=\w\w[iy])z(?=[aei])", "s", text.casefold()).replace("bor", "bour")
    return re.findall(r"[^\W_]+", _long_names().sub(lambda m: re.sub(r"\W", "", m[0]), text))


class _Index:
    """SQLite finds words by their stems, and scores them by BM25."""

    def __init__(self, known: Sequence[Passage]) -> None:
        self.known, self.database = known, sqlite3.connect(":memory:")
        self.close = self.database.close
        names = {t: " ".join(n for n in _NAMES if _NAMES[n] == t) for t in topics()}
        rows = [
            [" ".join(_tokens(text)) for text in (p.title, p.text)]
            + [" ".join(names.get(topic, topic) for topic in p.topics)]
            for p in known
        ]
        self.words = set(" ".join(map(" ".join, rows)).split())
        self.database.execute(
            "CREATE VIRTUAL TABLE p USING fts5(title, text, about, tokenize=porter)"
        )
        self.database.executemany("INSERT INTO p VALUES (?, ?, ?)", rows)

    def scores(self, word: str, columns: str = "title text about") -> dict[int, float]:
        """For each passage that has the word, or one like it."""
        # The stem of "transformer" is that of "transform", but it is another thing.
        if re.search("ers?$", word) and self.words.isdisjoint([word, word[:-1], f"{word}s"]):
            return {}
        alike = [w for group in map(str.split, _ALIKE.split("|")) if word in group for w in group]
        query = " OR ".join(f'"{w}"' for w in alike or [word])
        select = "SELECT rowid - 1, -bm25(p, 6, 1, 1) FROM p WHERE p MATCH ?"
        return dict(self.database.execute(select, [f"{{{columns}}}: ({query})"]))

    def asked(self, text: str) -> list[str]:
        """The words that matter, with slips of the fingers mended."""
        words = [word for word in _tokens(text) if word not in _PLAIN.split()]
        return list(dict.fromkeys(map(self._mended, words)))

    def _mended(self, word: str) -> str:
        if len(word) < 5 or self.scores(word):
            return word
        alike = [w for w in self.words if w[0] == word[0] and abs(len(w) - len(word)) < 2]
        alike = [w for w in alike if w[-1] == word[-1] or w[-2:] == word[:-3:-1] or w[:-1] == word]
        return next(iter(get_close_matches(word, alike, 1, 0.85)), word)

    def ranked(
        self, words: Sequence[str], aspects: Sequence[str], is_versus: bool
    ) -> list[tuple[Passage, list[str]]]:
        """The passages that fit, best first, each with the words that it lacks."""
        scores = {word: self.scores(word) for word in words}
        rarity = {word: log(len(self.known) / (len(scores[word]) + 1)) for word in words}
        on_course, found = course_topics(), []
        for n in sorted({n for hits in scores.values() for n in hits}):
            passage, lacking = self.known[n], [word for word in words if n not in scores[word]]
            share = 1 - sum(map(rarity.__getitem__, lacking)) / sum(rarity.values())
            if share < _ENOUGH or not _NAMES.keys().isdisjoint(lacking):
                continue
            score = share**2 * sum(hits.get(n, 0) for hits in scores.values())
            score *= 1.3 if passage.topics[0] in on_course else 1
            score *= 1 if is_versus or len(passage.topics) == 1 else 0.7
            score *= 1.5 if passage.topics[0] in map(_NAMES.get, words) else 1
            score *= 1.5 if _asks_for(passage, aspects) else 1
            found.append((score, passage, lacking))
        found.sort(key=lambda item: -item[0])
        return [(p, lacking) for score, p, lacking in found if score > found[0][0] / 2]
