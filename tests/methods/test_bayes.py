from fractions import Fraction
from math import prod
from random import Random

import pytest

from tests.problems import recorded, typed
from tests.support import marked, screen
from tests.test_arithmetic import false
from tutor import Refusal, api
from tutor.papers.generation import generate
from tutor.study.bank import bank

TEST, TWICE, VOTE = (f"bayes-{name}" for name in ("positive-test", "two-tests", "optimal-class"))
ILL = "method: bayes\npriors: {ill: 0.1, well: 0.9}\n"


@pytest.mark.parametrize("seed", range(8))
def test_every_step_agrees_with_updating_in_fractions(seed):
    """The oracle takes one observation at a time, with each posterior as the next prior."""
    chance, names = Random(seed), "abcde"[: 2 + seed % 4]
    weights = [chance.randint(1, 50) for _ in names]
    priors = [Fraction(w, sum(weights)) for w in weights]
    seen = [[Fraction(chance.randint(1, 30), 31) for _ in names] for _ in range(1 + seed % 3)]
    says, belief, evidences = [chance.choice("xy") for _ in names], priors, []
    for row in seen:
        evidences.append(sum(p * q for p, q in zip(belief, row)))
        belief = [p * q / evidences[-1] for p, q in zip(belief, row)]
    votes = {c: sum(p for p, own in zip(belief, says) if own == c) for c in says}
    keys = {"method": "bayes", "priors": dict(zip(names, priors)), "says": says}
    keys["likelihoods"] = dict(reversed(list(zip(names, zip(*seen)))))
    steps, answer = recorded(keys), api.solve(keys).answer
    assert list(steps["products"]) == pytest.approx([p * prod(evidences) for p in belief])
    assert list(steps["class probabilities"]) == pytest.approx(list(votes.values()))
    assert answer["evidence"] == pytest.approx(prod(evidences))
    assert answer["posteriors"] == pytest.approx(dict(zip(names, belief)))
    assert answer["map"] == names[belief.index(max(belief))]
    assert answer["optimal"] == max(votes, key=votes.get)
    assert false(keys) == []


@pytest.mark.parametrize(
    "text",
    [
        "priors: ill = 10%, well = 90 %\nlikelihoods: Well: 20%, Ill: 90%",
        "priors: [ill: 1/10, well: 9/10]\nlikelihoods: 0.9 0.2",
        "priors: |\n  P(ill) = 0.1\n  P(well) = 0.9\nlikelihoods: P(+|ill) = .9, P(+ | well) = .2",
        "priors:\n  P(ill): 0.1\n  P(well): 1 - 0.1\nlikelihoods:\n  - ill: 0.9\n  - well: [0.2]",
        "priors: 0.1, 0.9\nlikelihoods: {ill: 0.9, well: 0.2}",
        "priors: equal\nlikelihoods:\n  ill: 0.1, 0.9\n  well: 0.9, 0.2",
    ],
)
def test_as_people_type_it(text):
    found = api.solve(typed(f"method: bayes\n{text}")).answer
    assert found["posteriors"] == pytest.approx({"ill": 1 / 3, "well": 2 / 3})


def test_with_no_likelihoods_the_posteriors_are_the_priors():
    keys = typed("method: bayes\npriors: 0.33 0.33 0.33\nsays: {h1: +, h2: -, h3: -}")
    found = api.solve(keys)
    assert found.answer == {
        "posteriors": {"h1": 0.33, "h2": 0.33, "h3": 0.33},
        "map": "h1",
        "optimal": "-",
    }
    assert "h2 and h3 are equally valid" in found.ties[0]
    assert not marked(keys, "map: h3\noptimal: '-'").wrong


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("method: bayes\npriors: {a: 0.5, b: 0.4}", 2, "add up to 0.9"),
        ("method: bayes\npriors: {a: 0.5}", 2, "two or more"),
        ("method: bayes\npriors: {a: 0.5, A: 0.5}", 2, "twice"),
        (ILL + "likelihoods: {ill: 90, well: 20}", 3, "its `%`"),
        (ILL + "likelihoods: {ill: 0.9}", 3, "nothing for well"),
        (ILL + "likelihoods: {ill: 0.9, wel: 0.2}", 3, "mean `well`"),
        (ILL + "likelihoods: {ill: [0.9, 0.9], well: 0.2}", 3, "well has 1"),
        (ILL + "likelihoods: {ill: 0, well: 0}", 3, "probability of 0"),
        (ILL + "likelihoods: P(+|ill) = 0.9, P(-|well) = 0.8", 3, "different events"),
        (ILL + "likelihoods: {ill: {pos: 0.9, neg: 0.1}, well: {pos: 0.2, neg: 0.8}}", 3, "number"),
        (ILL + f"likelihoods: {[[0.9] * 101] * 2}", 3, "limit is 100"),
        (ILL + "says: [a, b, c]", 3, "needs 2"),
        ("method: bayes\npriors: {a: 0.5}\nlikelihoods: {b: 1, c: 1}", 3, "nothing for a"),
    ],
)
def test_bad_input_gets_a_place_a_cause_and_a_fix(text, line, words):
    with pytest.raises(Refusal, match=f"(?s)line {line}:.*{words}"):
        typed(text)


def test_the_optimal_classifier_needs_what_each_hypothesis_says():
    with pytest.raises(Refusal, match="`says` is missing"):
        typed(ILL.replace("bayes", "bayes-optimal"))


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        (TEST, "products: [0.98, 0.03]", "prior left out"),
        (TEST, "products: [0.00784, 0.02976]\nmap: cancer", "ML for MAP"),
        (TEST, "evidence: 1.01", "evidence not weighted"),
        (TEST, "posteriors: [0.00784, 0.02976]", "not normalised"),
        (TEST, "posteriors: [0.98, 0.03]", "condition reversed"),
        (TWICE, "products: [0.00784, 0.02976]", "one observation used"),
        (VOTE, "class probabilities: [1/3, 2/3]", "votes not weighted"),
        (VOTE, "map: h1\noptimal: positive", "MAP for optimal"),
    ],
)
def test_slips_are_named(name, answers, slip):
    assert {mark.slip for mark in marked(name, answers).wrong} == {slip}


def test_a_wrong_product_is_carried():
    answers = "products: [0.0784, 0.02976]\nmap: cancer\nevidence: 0.108\nposteriors: [.725, .275]"
    verdicts = [mark.verdict for mark in marked(TEST, answers).marks]
    assert verdicts == ["wrong", "right", *["carried"] * 4]


def test_the_map_hypothesis_needs_no_division():
    assert "The evidence" not in screen(api.load(TEST, ["ask=map"]))


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
def test_a_tie_can_be_set(level):
    assert all(api.solve(generate("bayes", seed, level, True).question).ties for seed in range(3))


@pytest.mark.parametrize(
    ("name", "priors", "likelihoods"),
    [("rare-disease", [0.1, 0.9], [0.9, 0.2]), ("two-heads", "equal", [[0.5, 0.5], [1, 1]])],
)
def test_the_quiz_agrees_with_the_solver(name, priors, likelihoods):
    (answer,) = (question.answer for question in bank() if question.id == f"bayes-{name}")
    found = api.solve({"method": "bayes", "priors": priors, "likelihoods": likelihoods}).answer
    assert found["posteriors"]["h1"] == pytest.approx(Fraction(answer))


def test_the_second_of_two_priors_is_the_remainder():
    text = "method: bayes\npriors: {ill: 10%}\nlikelihoods: {well: 0.2, ill: 0.9}"
    assert typed(text).work().answer["posteriors"] == pytest.approx({"ill": 1 / 3, "well": 2 / 3})


def test_posteriors_may_stand_as_the_priors():
    text = "method: bayes\npriors: P(h1|D) = .4, P(h2|D) = .3, P(h3|D) = .3\nsays: [a, b, b]"
    answer = typed(text).work().answer
    assert (answer["map"], answer["optimal"]) == ("h1", "b")


def test_the_answer_gives_the_other_posteriors_too():
    assert "cancer has 0.20851" in screen(TEST).split("Answer")[-1]


@pytest.mark.parametrize("denied", ["~ill", "not ill", "!ill"])
def test_a_denied_hypothesis_is_not_taken_for_the_plain_one(denied):
    problem = {"method": "bayes", "priors": {"ill": 0.1, "¬ill": 0.9}, "likelihoods": [0.9, 0.2]}
    marking = marked(problem, {"hMAP": denied, "products": {"ill": 0.09, denied: 0.18}})
    assert [mark.verdict for mark in marking.marks] == ["right"] * 3


def test_the_answer_gives_the_evidence():
    assert "P(D) = 0.027" in screen("bayes-three-machines").split("Answer")[-1]


def test_a_percentage_may_be_0():
    assert typed(ILL + "likelihoods: {ill: 0%, well: 5%}").work().answer["posteriors"]["ill"] == 0
