"""Sequential minimal optimisation, on the whole kernel matrix."""

import numpy as np

from tutor.working.arrays import Floats

from .bands import Bands, Progress, Stalled

# It stops when no pair misses its conditions by more than this, in the bands' unit.
CLOSE = 1e-7
# The pairs in a round, and the most pairs for each point.
ROUND, MOST_PASSES = 500, 40


def smo_weights(table: Floats, bands: Bands, progress: Progress) -> Floats:
    """Move weight between two points at a time, with a Newton step when one is worth its cost."""
    weights, since = np.zeros(len(table)), 0
    sums, most = weights.copy(), MOST_PASSES * len(table)
    for done in range(0, most, ROUND):
        if _round_of_pairs(table, bands, weights, sums):
            return weights
        since += ROUND
        free = len(bands.free_rows(weights))
        if free > 1 and since > 4 * (free / 100) ** 3:
            _newton_step(table, bands, weights, sums)
            since = 0
        progress(done, most)
    raise Stalled


def _round_of_pairs(table: Floats, bands: Bands, weights: Floats, sums: Floats) -> bool:
    """A round of pairs, each chosen by Fan, Chen and Lin's rule. True at the optimum."""
    least, most = bands.allowed(weights)
    half, close, c = table.diagonal() / 2, CLOSE * bands.unit, bands.c
    padded = half + 1e-12 * half.max()
    for _ in range(ROUND):
        short = least - sums
        i = short.argmax()
        gains = sums - most
        gains += short[i]
        np.maximum(gains, 0, out=gains)
        curves = padded - table[i]
        curves += half[i]
        j = (gains * gains / curves).argmax()
        if gains[j] <= close and gains.max() <= close:
            return True
        up, down = weights[i], weights[j]
        top, bottom = c if up >= 0 else 0.0, -c if down <= 0 else 0.0
        step = min(gains[j] / curves[j] / 2, top - up, down - bottom)
        weights[i] = top if step == top - up else up + step
        weights[j] = bottom if step == down - bottom else down - step
        sums += step * (table[i] - table[j])
        # `Bands.allowed` for these two alone: through NumPy it would double the time.
        for n in (i, j):
            weight, low, high = weights[n], bands.low[n], bands.high[n]
            least[n] = -np.inf if weight >= c else high if weight < 0 else low
            most[n] = np.inf if weight <= -c else low if weight > 0 else high
    return False


def _newton_step(table: Floats, bands: Bands, weights: Floats, sums: Floats) -> None:
    """Move the weights between 0 and C towards the values that put their points on the edges."""
    rows = bands.free_rows(weights)
    now, (least, most) = weights[rows], bands.limits(weights[rows])
    system = np.pad(table[np.ix_(rows, rows)], (0, 1), constant_values=1)
    system += np.diag(system.diagonal() * 1e-12)
    system[-1, -1] = 0
    inverse = np.linalg.inv(system)
    change = (inverse @ np.append(bands.allowed(weights)[0][rows] - sums[rows], 0))[:-1]
    held = np.empty((0, len(system)))
    for _ in range(min(len(rows) - 1, 100)):
        ends = np.where(change > 0, most, least)
        room = np.where(change != 0, (ends - now) / change, np.inf)
        stop = room.argmin()
        now = np.clip(now + min(room[stop], 1) * change, least, most)
        if room[stop] >= 1:
            break
        # The weight that met its limit is held there, and the rest go on.
        column = inverse[stop] - held[:, stop] @ held
        if column[stop] <= 0:
            break
        held = np.vstack([held, column / np.sqrt(column[stop])])
        change = (1 - room[stop]) * (change - column[:-1] * change[stop] / column[stop])
        now[stop] = least[stop] = most[stop] = ends[stop]
        change[least == most] = 0
    if abs((now - weights[rows]).sum()) <= 1e-10 * np.abs(now).max():
        weights[rows] = now
        sums[:] = table @ weights
