"""Marking an eigenvector: either sign is right, and so is any direction in a tie.

Marking tries several runs. If the multiple were chosen by a close comparison, each run could
excuse another part of one wrong vector. So the sign and the length are chosen by votes.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.ties import equal, snap

from .eigenvalues import NOISE, Spectrum


def any_multiple(
    own: Floats, true: Spectrum, also: Sequence[Sequence[Floats]] = (), any_length: bool = False
) -> dict[str, Any]:
    """The `nearest` and `allows` of an entry whose value is the vectors `own`.

    `also` has, for each of them, all the vectors that a student could have worked out for it.
    """

    def nearest(theirs: Floats) -> Floats:
        found = own.copy()
        for n, written in enumerate(np.nan_to_num(theirs)):
            written = written if written.any() else own[n]
            spans = _spans(also[n] if also else [own[n]], true, found[:n])
            best = _closest(spans, written)
            if any_length:
                best = _as_long(best, written)
            else:
                best = _signed(best, written) * np.linalg.norm(own[n])
            found[n] = own[n] if np.allclose(best, own[n], 1e-12, 1e-12) else snap(best, 100)
        return found

    return {"nearest": nearest, "allows": lambda value: np.allclose(nearest(value), value)}


def _spans(vectors: Sequence[Floats], true: Spectrum, earlier: Floats) -> list[Floats]:
    """The lines or the space in which the vector after the `earlier` ones may lie, as rows."""
    spans, sharing = [unit(vector)[None] for vector in vectors], true.sharing(len(earlier))
    if len(sharing) == 1:
        return spans
    space, taken = true.vectors[sharing], unit(earlier[sharing[0] :])
    # A student's own wrong vector is outside that space, and is still followed.
    outside = [span for span in spans if not equal(np.linalg.norm(span @ space.T), 1)]
    return [*outside, space - space @ taken.T @ taken]


def _closest(spans: list[Floats], written: Floats) -> Floats:
    """Its longest projection; or, if it is at right angles to them all, any vector of the last."""
    best = max((span @ written @ span for span in spans), key=lambda x: x @ x)
    if np.abs(best).max() < NOISE * np.abs(written).max():
        best = max(spans[-1], key=lambda x: x @ x)
    return np.asarray(best)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _signed(vector: Floats, written: Floats) -> Floats:
    """Of length 1, with the sign that most parts were written, or else the first."""
    votes = np.sign(vector * written)
    return unit(vector * np.sign(votes.sum() or votes[np.abs(votes).argmax()] or 1))


def _as_long(vector: Floats, written: Floats) -> Floats:
    """Scaled to fit the most parts; or else the one that looks freely chosen, such as a 1."""
    usable = np.flatnonzero((written != 0) & (np.abs(unit(vector)) > NOISE)).tolist()
    usable.sort(key=lambda n: (abs(written[n]) != 1, written[n] % 1 != 0, -abs(written[n])))
    scaled: list[Floats] = [vector * written[n] / vector[n] for n in usable]
    return max(scaled, key=lambda x: np.isclose(x, written, rtol=0.1).sum(), default=vector)
