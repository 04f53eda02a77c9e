"""Apriori and FP-growth, against a search of every itemset."""

import re
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.support import checked, load, marked, screen, shown
from tutor import Refusal, api
from tutor.marking.engine.runs import Runs
from tutor.problem.source import source_from_text
from tutor.questions.reading import read_question

NINE = "apriori-nine-transactions"


def problem(rows, support=1, **keys):
    return {"method": "apriori", "transactions": rows, "min_support": support, **keys}


def random_rows(seed):
    chance = Random(seed)
    items = "abcdefg"[: chance.randint(3, 7)]
    return [
        chance.sample(items, chance.randint(2, len(items))) for _ in range(chance.randint(4, 12))
    ]


def every_count(rows):
    items = sorted({item for row in rows for item in row})
    sets = (s for size in range(1, len(items) + 1) for s in combinations(items, size))
    return {s: sum({*s} <= {*row} for row in rows) for s in sets}


def entries(keys):
    return {filed.place: filed.entry for filed in Runs(load(keys)).usual.records}


def as_sets(names):
    return {tuple(name.split(", ")) for name in names}


@pytest.mark.parametrize("working", ["apriori", "fp-growth"])
@pytest.mark.parametrize("seed", range(40))
def test_the_answer_is_that_of_brute_force(seed, working):
    rows, strict = random_rows(seed), seed % 3 == 0
    share, least = 10 * (seed % 7 + 1), (50, 60, 75, 100)[seed % 4]
    counts, needed = every_count(rows), Fraction(share * len(rows), 100)
    frequent = {s: n for s, n in counts.items() if n > needed or (n == needed and not strict)}
    rules = {
        f"{' '.join(x)} -> {' '.join(sorted({*s} - {*x}))}": n / counts[x]
        for s, n in frequent.items()
        for x in counts
        if {*x} < {*s} and 100 * n >= least * counts[x]
    }
    keys = {"working": working, "strict_support": strict, "min_confidence": f"{least}%"}
    answer = api.solve(problem(rows, f"{share}%", **keys), full=True).answer
    assert answer["itemsets"] == {" ".join(s): n for s, n in frequent.items()}
    assert answer["rules"] == pytest.approx(rules)


@pytest.mark.parametrize("seed", range(20))
def test_the_candidates_are_the_itemsets_whose_subsets_are_all_frequent(seed):
    rows = random_rows(seed)
    counts, found = every_count(rows), entries(problem(rows, 3))
    assert ("level 2", "candidates") in found
    for (*step, key), entry in found.items():
        if key == "candidates":
            k = int(step[0].split()[1])
            parts = {s: list(combinations(s, k - 1)) for s in counts if len(s) == k}
            expected = {s for s in parts if k == 1 or min(map(counts.get, parts[s])) >= 3}
            assert as_sets(entry.plain()) == expected
            frequent = as_sets(found[step[0], "frequent"].plain())
            assert frequent == {s for s in expected if counts[s] >= 3}


@pytest.mark.parametrize("seed", range(20))
def test_the_tree_and_its_bases_count_the_starts_of_the_ordered_rows(seed):
    rows = random_rows(seed)
    counts, found = every_count(rows), entries(problem(rows, 2, working="fp-growth"))
    order = [s[0] for s in sorted(counts, key=lambda s: -counts[s]) if len(s) == 1 < counts[s]]
    assert found["order",].plain() == order
    starts = [
        ", ".join([item for item in order[: order.index(last) + 1] if item in row])
        for row in rows
        for last in {*row} & {*order}
    ]
    tree, bases = found["tree",], found["bases",]
    assert dict(zip(tree.axes[0].names, tree.value)) == {s: starts.count(s) for s in starts}
    for item, row in zip(bases.axes[0].names, bases.value):
        assert row.tolist() == [starts.count(f"{path}, {item}") for path in bases.axes[1].names]


def test_the_working_says_what_was_pruned_and_why():
    text = screen(NINE)
    assert re.search(r"\{I1, I3, I5\} +\{I3, I5\} +pruned", text)
    assert re.search(r"\{I1, I5\} +T100, T800 +2", text)
    assert "Every candidate is pruned, so C₄ is empty" in text
    assert "confidence({I1} → {I2}) = 4/6 = 0.67" in text


def test_the_fp_tree_is_drawn_with_its_bases():
    text = screen("apriori-fp-growth")
    assert re.search(r"f:4 +c:1", text)
    assert "For p: {f, c, a, m}: 2, {c, b}: 1" in text
    assert "Tie" not in text


def test_the_name_of_the_method_selects_its_working():
    keys = problem(random_rows(1), 2)
    assert "The FP-tree" in screen(keys | {"method": "FP-growth"})
    with pytest.raises(Refusal, match="min_confidence"):
        api.solve(keys | {"method": "association-rules"})


def typed(text, more="", folder=None):
    value = "|\n" + "".join(f"  {line}\n" for line in text.split("\n")) if "\n" in text else text
    source = source_from_text(f"method: apriori\nmin_support: 1\n{more}\ntransactions: {value}")
    data = read_question(source._replace(folder=folder or source.folder)).exercise.problem.data
    return [" ".join(data.items[item] for item in row) for row in data.rows]


@pytest.mark.parametrize(
    "text",
    [
        "[[a, b, c], [b, c], [a]]",
        "[[T1, a, b, c], [T2, b, c], [T3, a]]",
        "[a b c, b c, a]",
        "{T1: [a, b, c], T2: [c, b, b], T3: a}",
        "{a, b, c}, {b, c}, {a}",
        "T1 = {a, b, c}, T2 = {b, c} and T3 = {a}",
        "T1(a,b,c) T2(b,c) T3(a)",
        "a b c; b c; a",
        "a, b, c; b, c; a",
        "a, b, c\nb, c\na",
        "a b c\nb c\na",
        "a,b,c\nb,c,\na,,",
        "a\tb\tc\nb\tc\na",
        "T1 a, b, c\nT2 b, c\nT3 a",
        "T1 a b c\nT2 b c\nT3 a",
        "T1  a  b  c\nT2  b  c\nT3  a",
        "T1,a,b,c\nT2,b,c\nT3,a",
        "T1: a, b, c.\nT2: b, c.\nT3: a.",
        "T1 - a,b,c\nT2 - b,c\nT3 - a",
        "T1 a; b; c\nT2 b; c\nT3 a",
        "1. a, b, c\n2. b, c\n3. a",
        "1) a b c\n2) b c\n3) a",
        "10 a b c\n20 b c\n30 a",
        "Transaction 1: a, b, c\nTransaction 2: b, c\nTransaction 3: a",
        "Transaction 1 a, b, c\nTransaction 2 b, c\nTransaction 3 a",
        "Transaction ID  List of item_IDs\nT1 {a, b, c}\nT2 {b, c}\nT3 {a}",
        "Receipt Goods\nR1 a, b, c\nR2 b, c\nR3 a",
        "TID\tItems bought\n1\ta b c\n2\tb c\n3\ta",
        'TID,Items\n1,"a,b,c"\n2,"b,c"\n3,a',
        '"TID","Items"\n"T1","a, b, c"\n"T2","b, c"\n"T3","a"',
        'TID,Items,\nT1,"a, b, c",\nT2,"b, c",\nT3,a,',
        "TID,Item\n1,a\n1,b\n2,b\n2,c\n3,a\n1,c",
        "```csv\nsep=,\na,b,c\nb,c\na\n```",
        "Item 1,Item 2,Item 3\na,b,c\nb,c,\na,,",
        "a,b,c\nb,c,NaN\na,NaN,NaN",
        "Ann   a, b, c\nBo    b, c\nCy    a",
        "Customer Items\nAnn a b c\nBo b c\nCy a",
        "| TID | Items |\n|---|---|\n| 1 | a, b, c |\n| 2 | b, c |\n| 3 | a |",
        "a b c\n1 1 1\n0 1 1\n1 0 0",
        "ID  a   b   c\nS1  1   1   1\nS2  0   1   1\nS3  1   0   0",
        "a b c\nT1 1 1 1\nT2 0 1 1\nT3 1 0 0",
        "Transaction ID a b c\n1 1 1 1\n2 0 1 1\n3 1 0 0",
        "Name a b c\nAnn Yes Yes Yes\nBo No Yes Yes\nCy Yes No No",
        ",a,b,c\n0,True,True,True\n1,False,True,True\n2,True,False,False",
        "TID,a,b,c\n1,x,x,x\n2,,x,x\n3,x,,",
        "TID\ta\tb\tc\n1\t1\t1\t1\n2\t\t1\t1\n3\t1\t\t",
        "| TID | a | b | c |\n|--|--|--|--|\n| 1 | 1 | 1 | 1 |\n| 2 | 0 | 1 | 1 |\n| 3 | 1 | | |",
        "[[a, b, c], [1, 1, 1], [0, 1, 1], [1, 0, 0]]",
    ],
)
def test_transactions_are_read_as_people_type_them(text, tmp_path):
    assert typed(text) == ["a b c", "b c", "a"]
    if "\n" in text:
        (tmp_path / "rows.csv").write_text(text + "\n", "utf-8")
        assert typed("{file: rows.csv}", folder=tmp_path) == ["a b c", "b c", "a"]


@pytest.mark.parametrize(
    ("text", "keys", "rows"),
    [
        ("[[1, 0], [1, 1]]", "columns: [a, b]", ["a", "a b"]),
        ("[[10, 2, 1], [2, 10], [I10, I2]]", "", ["1 2 10", "2 10", "I2 I10"]),
        ("[[0, 1], [1, 2], [0, 1, 2]]", "", ["0 1", "1 2", "0 1 2"]),
        ("TID Items\n1 1 3\n2 2 3\n3 1 2", "", ["1 3", "2 3", "1 2"]),
        ("100 1, 3\n200 2, 3\n300 1", "", ["1 3", "2 3", "1"]),
        ("1 2 3\n2 4\n3 5", "named: false", ["1 2 3", "2 4", "3 5"]),
        ("1 2 3\n2 4\n3 5", "named: true", ["2 3", "4", "5"]),
        ("item1,item2\n1,0\n1,1", "", ["item1", "item1 item2"]),
        ("item1,item2\nitem3", "named: false", ["item1 item2", "item3"]),
        ("T1 ABC\nT2 BC", "letters: true", ["A B C", "B C"]),
        ("T1 ice cream, Tea\nT2 tea\nT3", "", ["ice cream Tea", "Tea", ""]),
        ("milk (2%), tea\ntea, milk (2%)", "", ["milk (2%) tea"] * 2),
    ],
)
def test_names_and_items_are_told_apart(text, keys, rows):
    assert typed(text, keys) == rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 2 3\n2 4\n3 5", "named: true"),
        ("Ann a, b\nBo b, c", "named: true"),
        ("Ann: a, b\nice cream, c", "named: true"),
        ("milk\tice cream\ntea\tjam\tmilk", "named: true"),
        ("T1 ABC\nT2 BC", "letters: true"),
        ("T1 a, b\nT2 a b", "one item or more"),
        ("T1 a, b\nT1 b, c", "two transactions"),
        ("1 0 1\n0 1 1\n1 1 0", "no names for its items"),
        ("a b c\n1 0 1\n0 1\n1 1 0", "a 0 or a 1 for each of 3"),
        ("a b c\n1 0 1\n0 2 1\n1 1 0\n1 0 0", "a 0 or a 1 for each of 3"),
        ("T1 {a, b\nT2 {b, c}", "bracket"),
        ("[[a, [b, c]], [a]]", "not a list of items"),
        ("[]", "no items"),
        ('Items,TID\n"a, b",T1\n"b, c",T2', "taken for items"),
        ('TID,Date,Items\nT1,May,"a, b"\nT2,May,"b, c"', "taken for items"),
        ("a,b,TID\n1,1,1\n0,1,2\n1,0,3", "taken for items"),
    ],
)
def test_doubtful_transactions_are_refused(text, words):
    with pytest.raises(Refusal, match=words.replace(" ", r"\s+")):
        typed(text)


@pytest.mark.parametrize("support", ["0", "0%", "1.0", "2.5", "50", "120%", "-1", "many"])
def test_a_support_that_is_neither_a_count_nor_a_share_is_refused(support):
    with pytest.raises(Refusal):
        api.solve(problem(random_rows(0), support))


def test_a_share_is_exact_on_paper():
    rows = [["a", "b"]] * 7 + [["b"]] * 93
    assert "a" in api.solve(problem(rows, 0.07)).answer["itemsets"]
    assert "a" not in api.solve(problem(rows, "7%", strict_support=True)).answer["itemsets"]
    assert "just above 2/6" in screen(problem(rows[4:10], "33.34%"))


@pytest.mark.parametrize(
    ("width", "keys", "words"),
    [
        (500, {}, "100,000 candidates"),
        (30, {}, "10,000 frequent itemsets"),
        (60, {"working": "fp-growth"}, "10,000 frequent itemsets"),
        (2100, {"working": "fp-growth"}, "2,000 nodes"),
        (12, {"min_confidence": 0.5}, "100,000 rules"),
    ],
)
def test_a_search_that_explodes_is_refused(width, keys, words):
    with pytest.raises(Refusal, match=words.replace(" ", r"\s+")):
        api.solve(problem([[f"i{n}" for n in range(width)]] * 2, 2, **keys))


def verdicts(marking):
    return {mark.verdict for mark in marking.marks}


@pytest.mark.parametrize(
    "text",
    [
        "level 3:\n  candidates: {I2, I1, I3} {I1, I2, I5}",
        "pass 3:\n  frequent: I1I2I3, I1I2I5",
        "level 3:\n  frequent: I1 I2 I3; I1, I2, I5",
        "level 4:\n  candidates: none",
        "level 2:\n  counts: {I2 I1: 4, I3 I4: 0}",
        "level 2:\n  counts:\n    {I1, I2}: 4\n    {I3, I4}: 0",
        "confidences: {I2 I1 -> I5: 2/4, I5 -> I2 I1: 100%}",
        "confidences:\n  {I1, I2} => {I5}: 0.5\n  I1 ^ I5 → I2: 1",
        "strong: [I5 -> I1, I4 -> I2, I5 -> I2, I5 I1 -> I2, I2 I5 -> I1, I5 -> I1 I2]",
        "strong: I5 => I1; I4 => I2; I5 => I2; I1, I5 => I2; I2, I5 => I1; I5 => I1, I2",
    ],
)
def test_itemsets_and_rules_are_marked_as_people_write_them(text):
    assert verdicts(marked(NINE, text)) == {"right"}


def test_the_json_answer_gets_full_marks_where_it_is_asked_for():
    keys = problem(random_rows(2), 3, min_confidence=0.8, ask=["itemsets", "rules"])
    marking = marked(keys, {"answer": api.solve(keys).answer})
    assert verdicts(marking) == {"right"}
    assert checked(keys, {"answer": api.solve(keys).answer}).score > 0


def test_a_wrong_count_is_followed_through_to_the_next_level():
    text = """
level 2:
  counts: {I3 I5: 2}
level 3:
  candidates: [I1 I2 I3, I1 I2 I5, I1 I3 I5, I2 I3 I5]
"""
    assert [mark.verdict for mark in marked(NINE, text).marks] == ["wrong", "carried"]


def test_any_order_of_tied_items_is_right_and_gives_its_own_tree():
    keys = problem([["a", "b"], ["a", "b"], ["a"], ["b"]], 2, working="fp-growth")
    assert "Tie: a and b have the count 3" in screen(keys)
    assert verdicts(marked(keys, "order: b a\ntree: {b: 3, b a: 2, a: 1}")) == {"right"}
    assert verdicts(marked(keys | {"order": "a b"}, "order: b a")) == {"wrong"}


def test_what_is_asked_for_keeps_its_working_and_its_names():
    text = shown(api.solve(api.load("apriori-breakfast", ["ask=rules"])).document)
    assert "pruned" in text
    assert "confidences: {butter, jam} → {bread}: 1." in text


def test_c2_and_l2_are_keys_of_an_answer_file():
    marking = marked(problem(["a b", "a b c", "c"], 2), "C2: a b; a c; b c\nL2: a b")
    assert [mark.verdict for mark in marking.marks] == ["right"] * 2


@pytest.mark.parametrize("sets", ["{1, 3}: 2, {2, 3}: 2", "{1 3: 2, 2 3: 2}"])
def test_frequent_itemsets_may_have_their_counts(sets):
    answers = f"level 2:\n  frequent: {sets}"
    marking = marked(problem([[1, 3], [1, 2, 3], [2, 3]], 2, named=False), answers)
    assert [mark.verdict for mark in marking.marks] == ["right"]


@pytest.mark.parametrize(("least", "rules"), [(0, 2), ("0%", 2), (50, 2), ("51%", 1), (1, 1)])
def test_ways_to_give_a_confidence(least, rules):
    assert (
        len(api.solve(problem([["a", "b"], ["a"]], min_confidence=least)).answer["rules"]) == rules
    )


@pytest.mark.parametrize(("rows", "words"), [([], "no items"), ([[1, 0], []], "a 0 or a 1")])
def test_a_table_with_columns_may_lack_its_cells(rows, words):
    with pytest.raises(Refusal, match=words):
        api.solve(problem(rows, columns=["a", "b"]))


def test_a_long_list_of_strong_rules_says_that_it_is_cut_short():
    strong = entries(problem([list("abcd")] * 2, 2, min_confidence=1))["strong",]
    assert "47 more" in strong.why().parts
