"""What EM writes on the sheet. With one feature, a mean and a variance are plain numbers."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tutor.methods.clustering.memberships import entries as soft
from tutor.working.arrays import Floats
from tutor.working.entries import Axis, Number, Numbers, Reason
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.prose import say

from .mixture import Mixture, log_densities, log_peaks, squared_distances
from .problem import Gaussians

_BELL = math("p(x) = {exp(−{(x − μ)^2}/{2σ^2})}/{√{2πσ^2}}")
_OVAL = 'p(x) = {exp(−{D^2}/2)}/{√{(2π)^# |Σ|}}", where "D^2 = (x − μ)^T Σ^{−1} (x − μ)'


def _by_point(problem: Gaussians, key: str, values: Floats, **rest: Any) -> Numbers:
    axes = problem.space.rows, soft.cluster_axis(problem.k)
    return Numbers(
        key=key, value=values, axes=axes, least=0, possible=lambda v: bool(v.any(1).all()), **rest
    )


def _by_component(problem: Gaussians, values: Floats, **rest: Any) -> Numbers:
    values = values.reshape(problem.k) if problem.one_feature else values
    features: list[Axis] = [problem.space.features] * (values.ndim - 1)
    return Numbers(value=values, axes=(soft.cluster_axis(problem.k), *features), **rest)


def densities(problem: Gaussians, mixture: Mixture, values: Floats) -> Numbers:
    points = problem.space.points

    def why(row: int, j: int) -> Formula:
        squared = squared_distances(points[row, None], mixture)[0, j]
        short = math("{exp(#)}/#", -squared / 2, np.exp(-log_peaks(mixture)[j]))
        if problem.one_feature:
            spread, gap = mixture.covariances[j, 0, 0], (points[row, 0], mixture.means[j, 0])
            long = math("{exp(−{(# − #)^2}/{2·#})}/{√{2π·#}}", *gap, spread, spread)
        else:
            size = np.linalg.det(mixture.covariances[j])
            long = math("{exp(−#/2)}/{√{(2π)^#·#}}", squared, points.shape[1], size)
        return chain(
            math("p_#(#)", j + 1, problem.space.label(row)), long, short, result(values[row, j])
        )

    rule = _BELL if problem.one_feature else math(_OVAL, points.shape[1])
    ask = "each component's density at each point"
    return _by_point(problem, "densities", values, ask=ask, rule=rule, why=why)


def weighted(problem: Gaussians, mixture: Mixture, logs: Floats, values: Floats) -> Numbers:
    def why(row: int, j: int) -> Formula:
        name = math("π_# p_#(#)", j + 1, j + 1, problem.space.label(row))
        product = math("#·#", mixture.priors[j], np.exp(logs[row, j]))
        return chain(name, product, result(values[row, j]))

    rule, ask = math('weighted = "prior"·"density"'), "each density times its component's prior"
    return _by_point(problem, "weighted", values, marks=0, ask=ask, rule=rule, why=why)


def memberships(problem: Gaussians, joint: Floats, shares: Floats) -> Numbers:
    def why(row: int, j: int) -> Formula:
        name, terms = math("r_#(#)", j + 1, problem.space.label(row)), np.exp(joint[row])
        share = math("#/#", terms[j], total(terms))
        if not 0 < terms.sum() < np.inf:
            powers = [math("exp(#)", log) for log in joint[row]]
            share = math("#/#", powers[j], total(powers))
        return chain(name, share, result(shares[row, j]))

    return soft.memberships(problem.space, shares, math("r_j = {π_j p_j}/{Σπ_k p_k}"), why)


def _sum(terms: Floats) -> Formula:
    return total(terms[soft.matters(terms)])


def counts(problem: Gaussians, shares: Floats, values: Floats) -> Numbers:
    return _by_component(
        problem,
        values,
        key="counts",
        least=0,
        marks=0.5,
        ask="N, the sum of each component's memberships",
        rule=math("N = Σr"),
        why=lambda j: chain(math("N_#", j + 1), _sum(shares[:, j]), result(values[j])),
    )


def _unless_empty(counts: Floats, why: Callable[..., Reason]) -> Callable[..., Reason]:
    words = "No point has a share in component #, so it stays as it was."
    return lambda j, *rest: why(j, *rest) if counts[j] else say(words, j + 1)


def means(problem: Gaussians, shares: Floats, counts: Floats, values: Floats) -> Numbers:
    space = problem.space

    def why(j: int, feature: int = 0) -> Formula:
        name = math("μ_#", j + 1)
        name = name if problem.one_feature else math('# "of" #', space.data.features[feature], name)
        column = space.points[:, feature]
        return soft.weighted_mean(name, shares[:, j], column, counts[j], values[j, feature])

    rule, ask = math("μ = {Σr x}/N"), "the new means"
    reason = _unless_empty(counts, why)
    entry = _by_component(problem, values, key="means", marks=1.5, ask=ask, rule=rule, why=reason)
    entry.units = space.original_units
    return entry


def variances(
    problem: Gaussians, shares: Floats, counts: Floats, means: Floats, values: Floats
) -> Numbers:
    points, features = problem.space.points, problem.space.data.features

    def why(j: int, a: int = 0, b: int = 0) -> Formula:
        def term(row: int) -> Formula:
            gaps = [math("(# − #)", points[row, n], means[j, n]) for n in (a, b)]
            return math("#^2", gaps[0]) if a == b else math("##", *gaps)

        name = math("σ_#^2", j + 1)
        name = name if problem.one_feature else math("Σ_#(#, #)", j + 1, features[a], features[b])
        products = (points[:, a] - means[j, a]) * (points[:, b] - means[j, b])
        return soft.weighted_mean(name, shares[:, j], products, counts[j], values[j, a, b], term)

    return _by_component(
        problem,
        values,
        key="variances",
        least=0 if problem.one_feature else -np.inf,
        marks=1.5,
        asked=_lower(problem, values),
        ask="the new variances" if problem.one_feature else "the new covariance matrices",
        rule=math(
            "σ^2 = {Σr (x − μ)^2}/N" if problem.one_feature else "Σ = {Σr (x − μ)(x − μ)^T}/N"
        ),
        why=_unless_empty(counts, why),
    )


def _lower(problem: Gaussians, matrices: Floats) -> Any:
    """One triangle of each matrix."""
    return None if problem.one_feature else np.tril(np.ones(matrices.shape, dtype=bool))


def priors(problem: Gaussians, counts: Floats, values: Floats) -> Numbers:
    def why(j: int) -> Formula:
        share = math("#/#", counts[j], len(problem.space.points))
        return chain(math("π_#", j + 1), share, result(values[j]))

    rule, ask = math("π = N/n"), "the new priors"
    return _by_component(problem, values, key="priors", least=0, ask=ask, rule=rule, why=why)


def final(problem: Gaussians, mixture: Mixture, asked_before: bool) -> Iterator[Numbers]:
    for part, values in zip(("priors", "means", "variances"), mixture):
        known = part in problem.fixed
        entry = _by_component(
            problem,
            values,
            answer=part,
            marks=0 if known else 0.5 if asked_before else 1,
            exact=known,
            asked=_lower(problem, values) if part == "variances" else None,
            ask=f"the final {part}",
            rule=say("They are those of the last iteration."),
        )
        entry.units = problem.space.original_units if part == "means" else None
        entry.why = _from_the_last(part, entry.value)
        yield entry


def _from_the_last(part: str, values: Floats) -> Callable[..., Reason]:
    words = "Among the #, the last iteration gives # for component #."
    return lambda *at: say(words, part, values[at], at[0] + 1)


def likelihood(problem: Gaussians, mixture: Mixture, value: float) -> Number:
    def why() -> Reason:
        if np.isnan(value):
            return say("A component has collapsed, so there is no likelihood.")
        logs = log_densities(problem.space.points, mixture) + np.log(mixture.priors)
        return chain(math("ln L"), total(np.logaddexp.reduce(logs, axis=1)), result(value))

    return Number(
        answer="log_likelihood",
        value=value,
        marks=0,
        ask="the log-likelihood of the data under the final components",
        rule=math("ln L = Σ ln(Σπ_j p_j(x))"),
        why=why,
    )
