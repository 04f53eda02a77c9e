from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from tests.problems import recorded, typed
from tests.support import load, marked, screen
from tests.test_arithmetic import false
from tutor import Refusal, api
from tutor.marking.engine.runs import Runs

GRASS, ALARM = "bayes-network-wet-grass", "bayes-network-burglar-alarm"
PAIR = "P(A) = 0.5\nP(B | A) = 0.6\nP(B | ~A) = 0.2"


def problem(lines, query):
    """Its entries start on line 4."""
    indented = "".join(f"  {line}\n" for line in lines.split("\n"))
    return typed(f"method: bayes-network\nquery: {query}\nprobabilities: |\n{indented}")


def spelled(events, given=None):
    sides = (", ".join(f"X{n}=v{v}" for n, v in side.items()) for side in (events, given) if side)
    return f"P({' | '.join(sides)})"


def random_network(chance):
    """Its lines, in no order, and its full joint table."""
    sizes = [chance.choice((2, 2, 3)) for _ in range(5)]
    parents = [chance.sample(range(n), chance.randint(0, min(n, 2))) for n in range(5)]
    lines, entries = [], {}
    for n, above in enumerate(parents):
        for number, row in enumerate(product(*(range(sizes[p]) for p in above))):
            weights = [chance.randint(1, 9) for _ in range(sizes[n])]
            left_out = chance.randrange(sizes[n]) if number else None
            for v, weight in enumerate(weights):
                entries[n, row, v] = p = Fraction(weight, sum(weights))
                lines += [f"{spelled({n: v}, dict(zip(above, row)))} = {p}"] * (v != left_out)
    joint = {
        x: prod(entries[n, tuple(x[p] for p in parents[n]), x[n]] for n in range(5))
        for x in product(*map(range, sizes))
    }
    return chance.sample(lines, len(lines)), joint


@pytest.mark.parametrize("seed", range(40))
def test_every_step_agrees_with_the_full_joint_table(seed):
    lines, joint = random_network(chance := Random(seed))

    def of(events):
        return sum(p for x, p in joint.items() if all(x[n] == v for n, v in events.items()))

    def named(name):
        return {int(part[1]): int(part[-1]) for part in name.split()}

    for _ in range(4):
        order, values, k = (
            chance.sample(range(5), 5),
            chance.choice(list(joint)),
            chance.randint(1, 2),
        )
        wanted = {n: values[n] for n in order[:k]}
        given = {n: values[n] for n in order[k : chance.randint(k, 5)]}
        keys = {"method": "bayes-network", "probabilities": lines, "query": spelled(wanted, given)}
        steps = {f.entry.key: f.entry for f in Runs(api.load(keys).exercise).usual.records}
        assert steps["probability"].value == pytest.approx(of(wanted | given) / of(given))
        fixed, divisor = (given, 1) if "joints" in steps else (wanted | given, of(given))
        for entry in (steps[key] for key in ("terms", "joints") if key in steps):
            expected = [of(fixed | named(name)) / divisor for name in entry.axes[0].names]
            assert list(entry.value) == pytest.approx(expected)
        if "evidence" in steps:
            assert steps["evidence"].value == pytest.approx(of(given))
    if seed < 4:
        assert false(keys) == []


@pytest.mark.parametrize(
    ("lines", "query"),
    [
        ("P(A)=.5, P(B|A)=.6; P(B|¬A)=.2.", "p(a|b) = ?"),
        ("Pr(+a) = 50%\nPr(+b | +a) = 60%\nPr(+b | −a) = 20 %", "Pr(+a | +b)"),
        ("1. P(A) = 1/2\n2. P(B/A) = 3/5  # a remark\n3. P(B/A') = 1/5", "(a) P(A/B)"),
        ("P(A=T) = 0.5\nP(B=F | A=T) = 0.4\nP(B=T | A=F) = 0.2", "P(A given B=true)"),
        ("P(A=0) = 0.5\nP(B=1 | A=1) = 0.6\nP(B=1 | A=0) = 0.2", "P(A = 1 | B = 1)"),
        (
            "P[no rain] = 0.5\nP[wet | no rain] = 0.6\nP[wet | not no rain] = 0.2",
            "P[no rain | wet]",
        ),
        ("P(A=on) = 0.5\nP(B=dry | A=on) = 0.4\nP(B=dry | A=off) = 0.8", "P(A=on | B=wet)"),
        ("P(A=on) = 0.5\nP(B=dry | A=on) = 0.4\nP(B=dry | A!=on) = 0.8", "P(A=on | B≠dry)"),
        (PAIR + "\nP(C) = 0.3", "P(A | B ∧ !C)"),
        (PAIR, "[P(A | B)]"),
        (PAIR + "\nP(C) = 0.3", "[P(A=T | B = T, C=F)]"),
    ],
)
def test_as_people_type_it(lines, query):
    assert api.solve(problem(lines, query)).answer["probabilities"] == [pytest.approx(0.75)]


@pytest.mark.parametrize(
    "entries",
    [
        "\n  P(A): 0.5\n  P(B | A, C): 0.6\n  P(C): 1",
        "\n  - P(A) = 0.5\n  - P(B | A, C) = 0.6\n  - P(C) = 1",
        "\n  P(A) = 0.5\n  P(B | A, C) = 0.6\n  P(C) = 1",
        " [P(A) = 0.5, P(B | A, C) = 0.6, P(C) = 1]",
        " {P(A): 0.5, P(B | A, C): 0.6, P(C): 1}",
    ],
)
def test_any_list_will_do_and_needs_only_what_is_used(entries):
    text = f"method: bayes-network\nprobabilities:{entries}\nquery: [P(A, ~B, C), P(B | C, A)]"
    assert api.solve(typed(text)).answer["probabilities"] == pytest.approx([0.2, 0.6])


def chain_of(size):
    links = (f"P(X{n} | X{n - 1}) = 0.9, P(X{n} | ~X{n - 1}) = 0.1" for n in range(1, size))
    return "\n".join(["P(X0) = 0.5", *links])


@pytest.mark.parametrize(
    ("lines", "query", "line", "words"),
    [
        (PAIR + "\nP(B | A) = 0.7", "P(B)", 7, "gives this entry as 0.6"),
        (PAIR + "\nP(~B | A) = 0.3", "P(B)", 7, "add up to 0.9"),
        (PAIR + "\nP(B) = 0.4", "P(B)", 7, "depend on A"),
        (PAIR + "\nP(A, B) = 0.3", "P(B)", 7, "one event"),
        (PAIR + "\nP(C) = 30", "P(B)", 7, "its `%`"),
        (PAIR + "\nT F 0.3", "P(B)", 7, "cannot be read"),
        ("P(A | B) = 0.5\nP(B | A) = 0.5", "P(B)", "[45]", "circle"),
        ("P(A) = 0.5\nP(B | A) = 0.6", "P(B)", 2, r"needs `P\(B \| ¬A\)`"),
        ("P(A=wet) = 0.5", "P(A=wett)", 2, "one of its values"),
        ("P(G=a) = 0.5, P(G=b) = 0.3, P(G=c) = 0.2", "P(~G=a)", 2, "a, b or c"),
        (PAIR, "P(C)", 2, "variables are A and B"),
        (PAIR, "P(A or B)", 2, "not one event"),
        (PAIR, "P(A | ~A)", 2, "twice"),
        (PAIR, "P(A) + P(B)", 2, "no part of a query"),
        (PAIR.replace("0.5", "0"), "P(B | A)", 2, "probability of 0"),
        (PAIR.replace("0.6", "0").replace("0.2", "0"), "P(A | B)", 2, "probability of 0"),
        (chain_of(50), "P(X49)", 2, "limit is 100,000"),
        (chain_of(51), "P(X1)", 54, "limit is 50"),
        (f"P(A | {', '.join(f'X{n}' for n in range(45))}) = 1", "P(A)", 4, "limit of 10,000"),
    ],
)
def test_bad_input_gets_a_place_a_cause_and_a_fix(lines, query, line, words):
    with pytest.raises(Refusal, match=f"(?s)line {line}:.*{words}"):
        problem(lines, query)


def test_a_long_sum_is_worked_and_shown_in_part():
    keys = problem(chain_of(50), "P(X15 | X0)")
    assert api.solve(keys).answer["probabilities"] == [pytest.approx((1 + 0.8**15) / 2)]
    assert "16,378 more" in screen(keys)


def test_the_sum_is_written_out():
    shown = screen(ALARM)
    assert "P(B, E, A, J, M) = P(B)·P(E)·P(A | B, E)·P(J | A)·P(M | A)" in shown
    assert "= 0.001·0.998·0.94·0.9·0.7 = 0.000591" in shown
    assert "P(¬A | B, ¬E) = 1 − 0.94 = 0.06" in shown


def test_from_a_cause_to_its_effect_nothing_is_divided():
    assert list(recorded(problem(chain_of(4), "P(X3 | X1)"))) == ["terms", "probability"]


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("terms: [0.019, 0.016, 0.018, 0.001]", "complement not taken"),
        ("terms: [0.95, 0.8, 0.9, 0.05]", "prior left out"),
        ("joints: {R-true: 0.019, R false: 0.072}", "not summed"),
        ("probability: 0.163", "not normalised"),
        ("probability: 0.815", "condition reversed"),
    ],
)
def test_slips_are_named(answers, slip):
    assert {mark.slip for mark in marked(GRASS, answers).wrong} == {slip}


def test_a_wrong_term_is_carried():
    answers = (
        "terms: [.19, .144, .072, .036]\njoints: [.334, .108]\nevidence: .442\nprobability: .756"
    )
    verdicts = [mark.verdict for mark in marked(GRASS, answers).marks]
    assert verdicts == ["wrong", *["right"] * 3, "carried", "right", "carried", "carried"]


@pytest.mark.parametrize(
    "answers",
    [
        "terms: [.36, .07, .12, .19]\njoints: [.43, .31]\nevidence: .74\nprobability: .581",
        "terms: [.18, .035, .06, .095]\njoints: [.215, .155]\nevidence: .37\nprobability: .581",
    ],
)
def test_a_factor_that_cancels_may_be_left_out(answers):
    lines = "P(A) = .5, P(B) = .5, P(C | A, B) = .72, P(C | ~A, B) = .24"
    lines += ", P(D | C) = 1, P(D | ~C) = .5"
    keys = problem(lines, "P(A | B, D)")
    assert marked(keys, answers).share == 1


@pytest.mark.parametrize("denied", ["no A", "Ā", "A\u0305"])
def test_more_ways_to_deny_an_event(denied):
    lines = PAIR.replace("~A", denied)
    assert problem(lines, f"P({denied} | B)").work().answer["probabilities"] == [0.25]


def test_a_lesson_says_which_probability_to_guess():
    assert "What is P(R | W)?" in [filed.entry.predict for filed in Runs(load(GRASS)).usual.records]


def test_a_query_may_have_just_its_answer():
    marking = marked(problem(PAIR, "P(B), P(A | B)"), "query 1: 0.4\nquery 2: 0.75")
    assert [mark.verdict for mark in marking.marks] == ["right"] * 2


def test_checking_the_evidence_counts_towards_the_limit():
    """Each check is a sum of 65,536 terms."""
    problem(chain_of(18), "P(X17 | X16)")
    with pytest.raises(Refusal, match="limit is 100,000"):
        problem(chain_of(18), "P(X17 | X16), P(~X17 | X16)")


def test_only_a_variable_with_two_values_has_a_complement_to_forget():
    lines = "P(A) = .3, P(G=a | A) = .1, P(G=b | A) = .3, P(G=a | ~A) = .5, P(G=c | ~A) = .2"
    keys = problem(lines, "P(A, G=c)")
    assert [mark.slip for mark in marked(keys, "probability: 0.12").wrong] != [
        "complement not taken"
    ]
    keys = problem(lines, "P(~A, G=b)")
    assert [mark.slip for mark in marked(keys, "probability: 0.09").wrong] == [
        "complement not taken"
    ]
