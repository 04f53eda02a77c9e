"""The passages that have a question's words, and how well each fits."""

import re
import sqlite3
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from math import log
from typing import NamedTuple

from tutor.methods.registry import METHODS
from tutor.papers.topics import course_topics

from .lesson import topics
from .passages import Passage

_STOP_WORDS = """
a about after algorithm all also an and any are as at be better between briefly but by
calculate calculated called can common compute computed concept could data dataset deal define
definition describe detail did do does doing don during exactly exam example explain for from get
give go handle handles happen happens has have help how i idea if important in into intuition is it
its know learn life list main make makes matter me mean meaning meant method much my need needed
note notes of on or our please problem problems purpose read real really role s say short should
show simple so some state students t take technique tell than that the their them then there these
they this to too two understand us use used using very want was way we what whats when where which
while who why will with work working works world would write you your"""
_SYNONYMS = """choose pick select decide determine find optimal best|stop converge terminate end
|type kind family|normalise scale standardise normalisation|avoid prevent reduce|2 two
|large big high higher|small low|initial initialisation start|time complexity|noise noisy
|sensitive affect affected effect drag pull|categorical category|dimensions dimensionality
|robust outlier|imbalanced unbalanced rare|guaranteed always sure|bad poor mislead misleading"""
# The share of a question, by the rarity of its words, that a passage must cover. Less will do if
# the question names its topic.
_ENOUGH, _WITH_TOPIC = 0.62, 0.3
NAMES = {
    re.sub(r"\W", "", name): listing.topic
    for listing in METHODS.values()
    for name in (listing.topic, *listing.aliases)
} | {"clustering": "clustering"}


class Hit(NamedTuple):
    score: float
    passage: Passage
    lacking: Sequence[str]
    in_title: bool


@cache
def _long_names() -> re.Pattern[str]:
    names = {name for x in METHODS.values() for name in (x.topic, *x.aliases)}
    names |= {"k-means", "k-medoid", "k-nn", "fuzzy-c-means", "c-means", "non-linear"}
    spaced = (re.sub(r"\W", r"\\W?", name) for name in sorted(names, key=len, reverse=True))
    return re.compile(rf"\b(?:{'|'.join(name for name in spaced if '?' in name)})|\bk\W(?=me)")


def tokens(text: str) -> list[str]:
    """A method's name is one word, so that "k-means" is about neither k nor a mean."""
    text = text.replace("O(", "complexity (")
    text = re.sub(r"(?<=\w\w[iy])z(?=[aei])", "s", text.casefold()).replace("bor", "bour")
    return re.findall(r"[^\W_]+", _long_names().sub(lambda m: re.sub(r"\W", "", m[0]), text))


class Index:
    """SQLite finds words by their stems, and scores them by BM25."""

    def __init__(self, known: Sequence[Passage]) -> None:
        self.known, self.database = known, sqlite3.connect(":memory:")
        self.close = self.database.close
        names = {t: " ".join(n for n in NAMES if NAMES[n] == t) for t in topics()}
        rows = [
            [" ".join(tokens(text)) for text in (p.title, p.text)]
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
        alike = [
            w for group in map(str.split, _SYNONYMS.split("|")) if word in group for w in group
        ]
        query = " OR ".join(f'"{w}"' for w in alike or [word])
        select = "SELECT rowid - 1, -bm25(p, 6, 1, 1) FROM p WHERE p MATCH ?"
        return dict(self.database.execute(select, [f"{{{columns}}}: ({query})"]))

    def asked(self, text: str) -> list[str]:
        """The words that matter, with typos corrected."""
        words = [word for word in tokens(text) if word not in _STOP_WORDS.split()]
        return list(dict.fromkeys(map(self._corrected, words)))

    def _corrected(self, word: str) -> str:
        if len(word) < 5 or self.scores(word):
            return word
        alike = [w for w in self.words if w[0] == word[0] and abs(len(w) - len(word)) < 2]
        alike = [w for w in alike if w[-1] == word[-1] or w[-2:] == word[:-3:-1] or w[:-1] == word]
        return next(iter(get_close_matches(word, alike, 1, 0.85)), word)

    def hits(self, words: Sequence[str]) -> list[Hit]:
        """A passage that lacks a word must have another in its title, and never lacks a method."""
        scores = {word: self.scores(word) for word in words}
        rarity = {word: log(len(self.known) / (len(scores[word]) + 1)) for word in words}
        titled = {n for word in words if word not in NAMES for n in self.scores(word, "title")}
        on_course, found = course_topics(), []
        for n in sorted({n for having in scores.values() for n in having}):
            passage, lacking = self.known[n], [word for word in words if n not in scores[word]]
            share = 1 - sum(rarity[word] for word in lacking) / sum(rarity.values())
            is_named = passage.topics[0] in map(NAMES.get, words)
            is_near = n in titled and share >= (_WITH_TOPIC if is_named else _ENOUGH)
            if not lacking or (is_near and NAMES.keys().isdisjoint(lacking)):
                score = share**2 * sum(having.get(n, 0) for having in scores.values())
                score *= (1 + is_named) * (1 + (passage.topics[0] in on_course))
                found.append(Hit(score, passage, lacking, n in titled))
        return found
