"""Mehrotra's interior-point method, which comes near the optimum of many points in few steps."""

import numpy as np

from tutor.working.arrays import Floats

from .bands import Bands, Progress, sums_by_row

# It stops when the duality gap is this share of the largest α.
CLOSE = 1e-11
MOST_STEPS = 80


def interior_point_weights(points: Floats, bands: Bands, progress: Progress) -> Floats:
    """The weights add up to 0, and most are exactly 0 or ±C."""
    # Each edge that is there makes one constraint.
    edges = np.concatenate([bands.low, bands.high])
    there = np.flatnonzero(np.isfinite(edges))
    rows, sides = there % len(points), np.where(there < len(points), 1.0, -1.0)
    c = bands.c if np.isfinite(bands.c) else 1e10 * bands.unit / np.abs(points).max() ** 2
    normals = np.column_stack([points[rows], np.ones(len(rows))]) * sides[:, None]
    targets = sides * (edges[there] - edges[there].mean()) / bands.unit
    (alpha, rest), (surplus, slack) = _central_path(normals, targets, c / bands.unit, progress)
    # At the optimum one of α and the surplus is 0, and so is one of c − α and the slack.
    is_0, is_c = alpha < surplus * alpha.max(), rest < slack * alpha.max()
    alpha = np.select([is_0, is_c], [0, c], alpha * bands.unit)
    return _balanced(sums_by_row(rows, sides * np.minimum(alpha, c), len(points)), c)


def _central_path(
    normals: Floats, targets: Floats, c: float, progress: Progress
) -> tuple[Floats, Floats]:
    """Minimise ‖w‖²/2 + c·Σ slack, where normals·(w, b) + slack − surplus = targets.

    `duals` holds α and c − α, and `gaps` holds surplus and slack. Their products are driven to 0.
    """
    penalised = np.append(np.ones(normals.shape[1] - 1), 0)
    plane = np.zeros(normals.shape[1])
    duals, gaps = np.full((2, len(targets)), c / 2), np.full((2, len(targets)), 2.0)
    for step in range(MOST_STEPS):
        mean = (duals * gaps).mean()
        if mean < CLOSE * duals[0].max():
            break
        scaling = 1 / (gaps / duals).sum(axis=0)
        scaled = normals * np.sqrt(scaling)[:, None]
        matrix = scaled.T @ scaled + np.diag(penalised)
        matrix += np.diag(matrix.diagonal() * 1e-14)
        shortfall = targets - normals @ plane + gaps[0] - gaps[1]
        residual = duals[0] @ normals - penalised * plane
        aim = -duals * gaps
        for is_corrector in (False, True):
            wanted = shortfall + aim[0] / duals[0] - aim[1] / duals[1]
            d_plane = np.linalg.solve(matrix, residual + (scaling * wanted) @ normals)
            d_duals = np.outer((1, -1), scaling * (wanted - normals @ d_plane))
            d_gaps = (aim - gaps * d_duals) / duals
            length = 1 / max(1, (-d_duals / duals).max() / 0.99, (-d_gaps / gaps).max() / 0.99)
            if not is_corrector:
                reached = ((duals + length * d_duals) * (gaps + length * d_gaps)).mean()
                aim = aim + mean * (reached / mean) ** 3 - d_duals * d_gaps
        if not np.isfinite(d_duals + d_gaps).all():
            break
        plane = plane + length * d_plane
        duals, gaps = duals + length * d_duals, gaps + length * d_gaps
        progress(step, MOST_STEPS)
    return duals, gaps


def _balanced(weights: Floats, c: float) -> Floats:
    """The heavier side gives up its excess, starting with the weights that are short of C."""
    excess = weights.sum()
    heavy = np.flatnonzero(weights * excess > 0)
    heavy = heavy[np.argsort(np.where(np.abs(weights[heavy]) < c, -np.abs(weights[heavy]), 0))]
    sizes = np.abs(weights[heavy])
    weights[heavy] -= np.sign(excess) * np.clip(abs(excess) - (sizes.cumsum() - sizes), 0, sizes)
    return weights
