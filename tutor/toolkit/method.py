"""What a method is made of."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from tutor.problem.given import Given
from tutor.problem.keys import Key
from tutor.working.sheet import Sheet

P = TypeVar("P")


class Slip(NamedTuple):
    """A known mistake that is not a change to one formula, and the wrong computation.

    Either `wrong` stands in for `rule` wherever the solver calls that through `Sheet.apply`, or
    the problem is solved as if it had these `keys`. `when` limits it to problems where it is a
    mistake. `sentence` is told to the student. A `convention` is no mistake on another course,
    so it is right unless the problem has one of its keys; or even then, if it is `left_open`. A
    convention needs `keys`.

    The marker also makes one from each `Mistake` of a formula. Its `rule` is then a name.
    """

    name: str
    sentence: str
    rule: Callable[..., Any] | str | None = None
    wrong: Callable[..., Any] | None = None
    keys: Mapping[str, str] | None = None
    when: Callable[[Any], bool] | None = None
    convention: bool = False
    left_open: bool = False
    generic: bool = False


class Generator(NamedTuple):
    """draft       From a level (easy, exam or hard) to a problem's keys, its title and question.
                Its `ask` lists what that question asks for, unless that is everything.
    suits       Whether a draft's answer makes a good problem at that level.
    can_tie     Whether `--tie` has a meaning.
    harder      Other kinds of problem. They come up above the easy level, or when a key asks.
    on_request  Kinds that many courses leave out. They come up only when a key asks.
    """

    draft: Callable[[Random, str], dict[str, Any]]
    suits: Callable[[dict[str, Any], str], bool]
    can_tie: bool = True
    harder: Sequence["Generator"] = ()
    on_request: Sequence["Generator"] = ()


class Method(NamedTuple, Generic[P]):
    """keys            Those it takes, besides `method`, `title`, `question` and `note`.
    read            From the keys to a problem, or a `Refusal`.
    solve           The algorithm. It leaves the problem as it found it: marking runs it many times.
    algorithm       The pseudocode, a line each, as `say` templates; steps point at these lines.
    starter         A short commented problem file that solves, for `tutor new`.
    alias_starters  Others, for the aliases whose settings `starter` cannot take.
    decimals        How many its results are shown with, unless the reader says.
    shown           The keys that its opening step shows, so that a question need not repeat them.
    """

    title: str
    keys: Sequence[Key[Any]]
    read: Callable[[Given], P]
    solve: Callable[[P, Sheet], None]
    algorithm: Callable[[P], Sequence[str]]
    generator: Generator
    starter: str
    alias_starters: Mapping[str, str] = {}
    slips: Sequence[Slip] = ()
    decimals: int = 2
    shown: Sequence[Key[Any]] = ()
