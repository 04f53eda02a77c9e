"""What fuzzy c-means writes on the sheet."""

from tutor.methods.clustering.memberships import entries as soft
from tutor.toolkit.centres import centre_axis, centre_word, distances_entry
from tutor.working.arrays import Floats
from tutor.working.entries import Numbers, Reason
from tutor.working.formula import Formula, Word, chain, math, result, total
from tutor.working.prose import say

from .problem import Fuzzy


def weights(problem: Fuzzy, shares: Floats, values: Floats) -> Numbers:
    def why(row: int, n: int) -> Formula:
        name = math("u_#(#)^#", n + 1, problem.space.label(row), problem.fuzziness)
        return chain(name, math("#^#", shares[row, n], problem.fuzziness), result(values[row, n]))

    return Numbers(
        key="weights",
        value=values,
        axes=(problem.space.rows, centre_axis(problem.k)),
        least=0,
        marks=0,
        ask="each membership to the power m",
        rule=math("weight = u^#", problem.fuzziness),
        why=why,
    )


def centroids(problem: Fuzzy, weights: Floats, at: Floats) -> Numbers:
    space = problem.space

    def why(n: int, feature: int) -> Reason:
        name: Formula = centre_word(n)
        if not weights[:, n].any():
            return say("No point has a share in #, so it stays where it is.", name)
        if at.shape[1] > 1:
            name = math('# "of" #', space.data.features[feature], name)
        own, values = weights[:, n], space.points[:, feature]
        return soft.weighted_mean(name, own, values, own.sum(), at[n, feature])

    return Numbers(
        key="centroids",
        units=space.original_units,
        value=at,
        axes=(centre_axis(problem.k), space.features),
        marks=2,
        ask="the new centroids",
        rule=math("M = {Σu^# x}/{Σu^#}", problem.fuzziness, problem.fuzziness),
        why=why,
    )


def distances(problem: Fuzzy, at: Floats, table: Floats) -> Numbers:
    space, centres = problem.space, centre_axis(problem.k)
    return distances_entry(space.metric, space.rows, space.points, centres, at, table, "centroid")


def memberships(problem: Fuzzy, table: Floats, shares: Floats) -> Numbers:
    space, power = problem.space, problem.power

    def why(row: int, n: int) -> Reason:
        name, own = math("u_#(#)", n + 1, space.label(row)), table[row, n]
        if not table[row].all():
            words = "# lies on a centroid, and is shared only among those that it lies on: #."
            if (table[row] == 0).sum() == 1:
                words = "# lies on a centroid, so it belongs wholly to that one: #."
            return say(words, space.label(row), chain(name, result(shares[row, n])))
        ratios = total([math("(#/#)^#", own, d, power) for d in table[row]])
        stages = math("1/#", ratios), math("1/#", total((own / table[row]) ** power))
        return chain(name, *stages, result(shares[row, n], [1]))

    rule = math("u_j = 1/{Σ_k ({d_j}/{d_k})^#}", power)
    return soft.memberships(space, shares, rule, why)


def final_centroids(problem: Fuzzy, at: Floats) -> Numbers:
    return Numbers(
        answer="centroids",
        units=problem.space.original_units,
        value=at,
        axes=(centre_axis(problem.k), problem.space.features),
        ask="the final centroids",
        rule=say("They are those of the last iteration."),
        why=lambda n, _: say(
            "The last iteration gives #.", chain(Word(f"M{n + 1}"), result(at[n]))
        ),
    )
