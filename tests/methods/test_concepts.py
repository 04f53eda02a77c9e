"""Find-S and candidate elimination, against a list of every hypothesis."""

from itertools import product
from random import Random

import pytest

from tests.problems import recorded, typed
from tests.support import checked, load, marked, screen, shown
from tutor import Refusal, api
from tutor.marking.answers.lookup import Misfit
from tutor.marking.engine.runs import Runs
from tutor.marking.reports.guess import judge
from tutor.marking.reports.report import report

SPORT, EMPTY = "candidate-elimination-enjoy-sport", "candidate-elimination-empty"


def problem(rows, method="candidate-elimination", **keys):
    columns = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(rows[0]) - 1], "Class"]
    keys = {"features": "all", "id": "none", "header": False, "rows": "points", **keys}
    return {"method": method, "columns": columns, "data": [list(row) for row in rows], **keys}


def every_hypothesis(values):
    """Each with the rows that it covers. No attribute has one value, so no two cover the same."""
    found = {
        h: frozenset(product(*(all_ if v == "?" else [v] for v, all_ in zip(h, values))))
        for h in product(*([*each, "?"] for each in values))
    }
    return found | {("∅",) * len(values): frozenset()}


def oracle(every, rows):
    fit = {h: c for h, c in every.items() if all((r[:-1] in c) == (r[-1] == "Yes") for r in rows)}
    s = {h for h, c in fit.items() if not any(other < c for other in fit.values())}
    g = {h for h, c in fit.items() if not any(other > c for other in fit.values())}
    return s, g, set(fit)


def random_rows(seed):
    chance = Random(seed)
    values = [
        [f"{a}{b}" for b in "xyz"[: chance.choice((2, 2, 3))]] for a in "pqrs"[: 2 + seed % 3]
    ]
    every = every_hypothesis(values)
    concept = every[tuple(chance.choice([v[0], "?"]) for v in values)]
    xs = [tuple(map(chance.choice, values)) for _ in range(chance.randint(2, 8))]
    rows = [(*x, "Yes" if (x in concept) != (chance.random() < 0.1) else "No") for x in xs]
    return values, every, rows, [tuple(map(chance.choice, values)) for _ in range(3)]


@pytest.mark.parametrize("start", range(0, 300, 100))
def test_each_boundary_the_version_space_and_the_votes_match_brute_force(start):
    for seed in range(start, start + 100):
        values, every, rows, queries = random_rows(seed)
        keys = problem(rows, values=dict(zip("ABCD", values)), query=queries)
        steps, answer = recorded(keys), api.solve(keys).answer
        for n in range(len(rows) + 1):
            s, g, fit = oracle(every, rows[:n])
            assert (set(steps[f"row {n}/S"]), set(steps[f"row {n}/G"])) == (s, g), (seed, n)
            if not fit:
                assert answer["emptied_by"] == f"P{n}"
                break
        for key, right in {"specific": s, "general": g, "version_space": fit}.items():
            assert sorted(map(tuple, answer[key])) == sorted(right), seed
        votes = [sum(x in every[h] for h in fit) for x in queries]
        assert answer["votes"] == votes
        sides = [None if 2 * n == len(fit) else "Yes" if 2 * n > len(fit) else "No" for n in votes]
        assert answer["predictions"] == sides


def test_find_s_holds_the_least_hypothesis_that_covers_the_positive_rows():
    for seed in range(100):
        _, every, rows, queries = random_rows(seed)
        keys = problem(rows, "find-s", query=queries)
        steps, answer = recorded(keys), api.solve(keys).answer
        for n in range(len(rows) + 1):
            (h,), _, _ = oracle(every, [row for row in rows[:n] if row[-1] == "Yes"])
            assert steps[f"row {n}/h"] == [h]
        assert answer["hypothesis"] == list(h)
        assert answer["predictions"] == ["Yes" if x in every[h] else "No" for x in queries]


@pytest.mark.parametrize("method", ["find-s", "candidate-elimination"])
def test_folds_are_predicted_from_the_other_rows(method):
    values = [["pa", "pb"], ["qa", "qb"], ["ra", "rb"]]
    rows = [(*x, "Yes" if x[0] == "pa" else "No") for x in Random(3).sample([*product(*values)], 8)]
    every, right = every_hypothesis(values), []
    for at in range(0, 8, 2):
        s, _, fit = oracle(every, rows[:at] + rows[at + 2 :])
        voters = s if method == "find-s" else fit
        votes = [sum(row[:-1] in every[h] for h in voters) for row in rows[at : at + 2]]
        right += ["Yes" if 2 * n > len(voters) else "No" for n in votes]
    assert api.solve(problem(rows, method, folds=4)).answer["predicted"] == right


def test_the_working_says_why_each_hypothesis_went_and_draws_the_rest():
    text = screen(SPORT)
    assert "⟨?, ?, Normal, ?, ?, ?⟩   dropped: S has ? for Humidity" in text
    assert "⟨?, ?, ?, ?, ?, Same⟩ leaves G: the row's Forecast is not Same." in text
    assert "┘   └" in text
    assert "Tie: half of the hypotheses cover" in text
    assert "dropped: less general than ⟨?, Air, ?⟩" in screen(
        "candidate-elimination-negative-first"
    )
    assert "covers the negative row P4" in " ".join(
        screen("find-s-too-general").replace("│", "").split()
    )


@pytest.mark.parametrize("line", ["x{} = <{}>, {}", "x{}: ⟨{}⟩ {}", "<{1}>, {2}", "({1}) {2}"])
def test_rows_may_be_written_as_mitchell_writes_them(line):
    rows = [(1, "Sunny, Warm", "+"), (2, "Rainy, Cold", "-"), (3, "Sunny, Cold", "+")]
    data = "".join(f"  {line.format(*row)}\n" for row in rows)
    assert typed(f"method: find-s\ndata: |\n{data}").work().answer["hypothesis"] == ["Sunny", "?"]


def test_other_classes_are_negative_once_one_is_named():
    rows = [
        ("big", "red", "cat"),
        ("big", "tan", "dog"),
        ("wee", "red", "cat"),
        ("wee", "tan", "hen"),
    ]
    with pytest.raises(Refusal, match="positive_class"):
        api.solve(problem(rows))
    answer = api.solve(problem(rows, positive_class="cat", query=["big", "tan"])).answer
    assert (answer["general"], answer["predictions"]) == ([["?", "red"]], ["not cat"])


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"Skyy": ["Sunny"]}, "Did you mean `Sky`"),
        ({"Sky": ["Sunny", "Rain"]}, "`Rainy` for Sky"),
        (["Sunny"], "must name each attribute"),
    ],
)
def test_values_that_do_not_fit_the_rows_are_refused(values, words):
    rows = [("Sunny", "Warm", "Yes"), ("Rainy", "Cold", "No")]
    with pytest.raises(Refusal, match=words):
        api.solve(problem(rows, values=values) | {"columns": ["Sky", "Air", "Class"]})


def test_a_search_that_explodes_is_refused():
    positive = (*["on"] * 24, "Yes")
    negatives = [(*["off" if n // 2 == k else "on" for n in range(24)], "No") for k in range(12)]
    with pytest.raises(Refusal, match="G passes the limit of 1,000"):
        api.solve(problem([positive, *negatives]))
    with pytest.raises(Refusal, match="version space passes the limit of 5,000"):
        api.solve(problem([positive, negatives[0]]))


def entry(keys, path):
    return next(f.entry for f in Runs(load(keys)).usual.records if "/".join(f.place) == path)


AGES = problem([("<=30", "very high", "Yes"), (">40", "very high", "Yes"), (">40", "low", "No")])
PAIR = problem([("Sunny", "Warm", "Yes"), ("Rainy", "Cold", "No")])
BITS = problem([(0, 1, "No"), (1, 0, "Yes"), (0, 0, "Yes")])


@pytest.mark.parametrize(
    ("keys", "path", "text"),
    [
        *(
            (PAIR, "row 2/G", text)
            for text in (
                "<Sunny, ?>, <?, Warm>",
                "{<?, Warm>, <Sunny, ?>}",
                "{⟨Sunny, ?⟩, ⟨?, Warm⟩}",
                "(sunny,?) (?,warm)",
                "[[Sunny, ?], [?, Warm]]",
                "[['Sunny', '?'], ['?', 'Warm']]",
                "<Sunny ?> and <? Warm>.",
                "Sunny, ?; ?, Warm",
                "G2 = {<Sunny, ?>, <?, Warm>}",
                "<Sunny,?><?,Warm>",
            )
        ),
        *((PAIR, "row 0/S", f"<{s}, {s}>") for s in ("∅", "0", "φ", "Φ", "ϕ", "Ø", "null", "phi")),
        *((PAIR, "row 0/S", text) for text in ("[null, null]", "{(0, 0)}")),
        *((PAIR, "row 1/G", text) for text in ("[?, ?]", "[[?, ?]]", "{<?,?>}", "<??>", "same")),
        (AGES, "row 1/S", "<<=30, very high>"),
        (AGES, "row 1/S", "{<<=30, Very High>}"),
        (BITS, "row 1/S", "<0, 0>"),
        (BITS, "row 3/S", "<?, 0>"),
        *((EMPTY, "row 5/G", text) for text in ("{}", "{ }", "[]", "∅", "none", "empty")),
    ],
)
def test_hypotheses_are_read_as_students_write_them(keys, path, text):
    assert judge(entry(keys, path), text)
    row, key = path.split("/")
    for file in (f"{row}:\n  {key}: {text}", f"{key}{row[4:]}: {text}", f"{key}{row[4:]} = {text}"):
        assert [mark.verdict for mark in marked(keys, file).marks] == ["right"], file


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<Sunny>", "for each of `?A"),
        ("<Sunny, ?, ?>", "for each of `?A"),
        ("<Suny, ?>", "which has `?Sunny"),
        ("<S, ?>", "not a value of A"),
    ],
)
def test_what_is_no_hypothesis_is_not_guessed_at(text, words):
    with pytest.raises(Misfit, match=words):
        judge(entry(PAIR, "row 2/G"), text)


def test_values_may_be_named_and_one_in_the_wrong_place_is_wrong():
    assert judge(entry(PAIR, "row 1/S"), "<A = Sunny, B = Warm>")
    assert not judge(entry(PAIR, "row 1/S"), "<Warm, Sunny>")


def test_feedback_names_the_hypothesis_that_does_not_belong():
    marking = marked(SPORT, "G3: <Sunny,?,?,?,?,?> <?,Warm,?,?,?,?> <?,?,Normal,?,?,?> <?????Same>")
    assert marking.marks[0].slip == "a value where S has ?"
    assert "Remove ⟨?,?,Normal,?,?,?⟩." in shown(report(marking))


def test_same_is_no_final_answer():
    assert marked(SPORT, "answer: {specific: same}").score == 0


def test_a_wrong_boundary_is_named_and_followed_through():
    three = "<Sunny,?,?,?,?,?> <?,Warm,?,?,?,?> <?,?,?,?,?,Same>"
    marks = marked(SPORT, f"G3: {three}\nG4: same\nG: {three}").marks
    assert [mark.verdict for mark in marks] == ["right", "wrong", "carried"]
    assert marks[1].slip == "G not checked on a positive row"


@pytest.mark.parametrize("key", ["specific", "general", "version_space", "votes", "predictions"])
def test_each_answer_can_be_asked_for_with_the_rows_that_lead_to_it(key):
    assert "G₂ = {⟨Sunny, ?⟩, ⟨?, Warm⟩}" in screen(PAIR | {"query": ["Sunny", "Warm"], "ask": key})


@pytest.mark.parametrize("key", ["specific", "general", "version_space", "emptied_by"])
def test_an_empty_answer_still_needs_the_rows(key):
    assert "G₅ = { }" in screen(EMPTY, settings=[f"ask={key}"])


def test_a_part_may_be_answered_by_an_empty_set_alone():
    keys = problem([("Sunny", "Warm", "Yes"), ("Sunny", "Warm", "No")])
    keys["parts"] = [{"ask": "general", "marks": 1}, {"ask": "emptied_by", "marks": 1}]
    marks = checked(keys, "a:\n  general: {}\nb: P2").as_dict()["marks"]
    assert [mark["verdict"] for mark in marks] == ["right", "right"]


def test_how_to_specialise_is_said_once_for_a_row():
    rows = [("Big", "Red", "Round", "No"), ("Small", "Red", "Flat", "No")]
    second = screen(problem([*rows, ("Small", "Blue", "Round", "Yes")])).split("Row 2")[1]
    assert " ".join(second.split()).count("In its place") == 1


@pytest.mark.parametrize(
    "keys",
    [
        {"data": [["Sunny", "∅", "Yes"], ["Rainy", "Cold", "No"]]},
        {"query": ["Rainy", "∅"]},
        {"values": {"A": ["Sunny", "Rainy", "?"]}},
    ],
)
def test_a_sign_of_a_hypothesis_is_no_value(keys):
    with pytest.raises(Refusal, match="neither can be a value"):
        api.solve(PAIR | keys)


def test_minus_zero_is_the_value_zero():
    keys = problem([(-0.0, 1, "Yes"), (0, 1, "Yes"), (1, 2, "No")], "find-s")
    assert api.solve(keys).answer["hypothesis"] == ["0", "1"]


def test_undecided_is_right_only_where_the_hypotheses_disagree():
    for query, verdict in ((["Sunny", "Cold"], "right"), (["Rainy", "Cold"], "wrong")):
        (mark,) = marked(PAIR | {"query": query}, {"predictions": ["undecided"]}).marks
        assert mark.verdict == verdict


@pytest.mark.parametrize(("label", "other"), [("Yes", "No"), ("yes", "no"), ("+1", -1)])
def test_the_class_that_no_row_has_is_spelt_like_the_one_that_they_have(label, other):
    rows = [["sunny", "warm", label], ["sunny", "cold", label]]
    problem = {"method": "find-s", "columns": ["Sky", "Air", "Walk"], "data": rows}
    assert api.solve({**problem, "query": ["rainy", "warm"]}).answer["predictions"] == [other]
