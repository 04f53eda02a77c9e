"""Whose each file is. Where two students are possible, it is given to neither."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .labels import Labelled, without_labels
from .paper_folder import Candidate

# A shorter id counts only as a whole name: "week 2" is nobody's.
SHORTEST_INSIDE = 3


class Owned(NamedTuple):
    """The ids that a file may belong to, and `others` that it names although it is not theirs."""

    file: Labelled
    ids: set[str]
    others: set[str]


class ClassList:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.by_id: dict[str, set[str]] = defaultdict(set)
        self.by_name: dict[str, set[str]] = defaultdict(set)
        for id, name, _, page in candidates:
            for spelling in (id, page):
                self.by_id[_folded(spelling)].add(id)
            words = _words(name)
            for first in range(len(words)):
                self.by_name["".join(words[first:] + words[:first])].add(id)
        ids = sorted((id for id in self.by_id if len(id) >= SHORTEST_INSIDE), key=len, reverse=True)
        long_numbers = "|".join(id for id in ids if id.isdecimal() and len(id) > 4) or "(?!)"
        any_id = "|".join(map(re.escape, ids)) or "(?!)"
        self.inside = re.compile(
            rf"(?<![^\W_])(?:{any_id})(?![^\W_])|(?<!\d)(?:{long_numbers})(?!\d)"
        )

    def with_id(self, text: str) -> set[str]:
        for whole in (_folded(text), _folded(without_labels(text))):
            if whole in self.by_id:
                return self.by_id[whole]
        return {id for found in self.inside.findall(_folded(text)) for id in self.by_id[found]}

    def named(self, text: str) -> set[str]:
        return self.with_id(text) or self.by_name.get("".join(_words(without_labels(text))), set())

    def owners(self, files: Sequence[Labelled]) -> list[Owned]:
        owned = [self._owner(file) for file in files]
        said: dict[tuple[str, str], set[str]] = defaultdict(set)
        accounts: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for file, ids, _ in owned:
            if any(file.account) and len(ids) == 1:
                said[file.account] |= ids
                accounts[min(ids)].add(file.account)
        for n, (file, ids, others) in enumerate(owned):
            known = self.named(file.account[0])
            if any(file.account) and len(known) != 1:
                # One account is one student, and one student has one account.
                ids = said[file.account] or ids
                if len(ids) == 1 and len(accounts[min(ids)]) > 1:
                    ids, others = set(), ids
                owned[n] = Owned(file, ids, others)
        return owned

    def _owner(self, file: Labelled) -> Owned:
        """A student chooses what is in a file and what it is called, but not where it arrives."""
        (name, number), (*folders, own) = file.account, file.names
        account = self.named(name)
        account = account & self.by_id.get(number, set()) or account
        placed = account or _agreed([self.named(folder) for folder in folders])
        typed = [self.with_id(id) for id in file.ids]
        is_question = own.isdecimal() and len(own) == 1
        claimed = _agreed([set() if is_question else self.named(own), *typed])
        ids = placed & claimed or placed or claimed
        return Owned(file, ids, claimed - ids)


def _agreed(sources: list[set[str]]) -> set[str]:
    """What they all allow, or else everything that any of them says."""
    given = [ids for ids in sources if ids]
    return set.intersection(*given) or set.union(*given) if given else set()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def without_class_list(
    files: Sequence[Labelled], variants: Sequence[str]
) -> tuple[list[Candidate], list[Owned]]:
    """The students are whoever handed in. Each has the one variant that their files name."""
    shared = 0
    while len({tuple(f.names[: shared + 1]) for f in files}) == 1 and all(
        file.names[shared + 2 :] for file in files
    ):
        shared += 1
    owned = [Owned(file, {_id_from_file(file, shared)} - {""}, set()) for file in files]
    theirs: dict[str, list[Labelled]] = defaultdict(list)
    for file, ids, _ in owned:
        for id in ids:
            theirs[id].append(file)
    candidates: dict[str, Candidate] = {}
    for id, own in sorted(theirs.items()):
        said = {v for file in own for v in file.variants} if variants[1:] else set(variants)
        variant = min(said) if len(said) == 1 and said <= set(variants) else ""
        page = re.sub(r"[^\w-]+", "_", id)[:60]
        while page.casefold() in candidates:
            page += "_"
        candidates[page.casefold()] = Candidate(id, own[0].account[0], variant, page)
    return list(candidates.values()), owned


def _id_from_file(file: Labelled, shared: int) -> str:
    if any(file.account):
        return "_".join(filter(None, file.account))
    return next(filter(None, [*map(without_labels, file.names[shared:]), *sorted(file.ids)]), "")
