import random

import pytest
import yaml

from tutor.problem.document import load, parse
from tutor.problem.nodes import Mapping, Scalar
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal


def plain(node):
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Mapping):
        return {key.text: plain(value) for key, value in node.pairs}
    return [plain(item) for item in node.items]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a: No\nb: 0101\nc: 1e3", {"a": "No", "b": "0101", "c": "1e3"}),
        ("a: {A1, C2, A1}", {"a": ["A1", "C2", "A1"]}),
        ("a:\n  A1:\n  C2:", {"a": {"A1": "", "C2": ""}}),
        ("a: [(2,10), (5,8)]", {"a": [["2", "10"], ["5", "8"]]}),
        ("a: {P1: sqrt(45), P2 P5: 3√5}", {"a": {"P1": "sqrt(45)", "P2 P5": "3√5"}}),
        ("a: [1, , 3]\nb: [?, 2]\nc: ?", {"a": ["1", "", "3"], "b": ["?", "2"], "c": "?"}),
        ("a: >40\nb: [>40, <=30]\nc: -", {"a": ">40", "b": [">40", "<=30"], "c": "-"}),
        ("k:3\nmin points = 4", {"k": "3", "min points": "4"}),
        ("a:\n\tb: 1\n\tc:\t2", {"a": {"b": "1", "c": "2"}}),
        ("a:\n\tb: 1\n  c: 2", {"a": {"b": "1", "c": "2"}}),
        ("a:\n  - 1\n\t- 2", {"a": ["1", "2"]}),
        ("a:\n  b:\n    c: 1\n\td: 2", {"a": {"b": {"c": "1", "d": "2"}}}),
        ("a:\n  b:\n\t\tc: 1\n    d: 2", {"a": {"b": {"c": "1", "d": "2"}}}),
        ("a: “x, y”\nb: [‘p, q’, r]", {"a": "x, y", "b": ["p, q", "r"]}),
        ("a:\n  • 1\n  – 2\n  -[3, 4]", {"a": ["1", "2", ["3", "4"]]}),
        ("a:\xa01\u200b\r\nb：2", {"a": "1", "b": "2"}),
        ("title: Q3: [draft] 50% # note", {"title": "Q3: [draft] 50%"}),
        ("title: [draft] Q3", {"title": "[draft] Q3"}),
        ("```yaml\n---\na: 1\n```", {"a": "1"}),
        ("a: [1,\n2]\nb: 3", {"a": ["1", "2"], "b": "3"}),
        ("a: |\n     x y\n  p 1\nb: 2", {"a": "   x y\np 1", "b": "2"}),
        ("a: |\n1 2\n3 4\nb: 2", {"a": "1 2\n3 4", "b": "2"}),
        ("a: >\n  one\n  two\n\n  three", {"a": "one two\nthree"}),
        (
            "a: &x [1, 2]\nb: *x\nc: [*x, 3]",
            {"a": ["1", "2"], "b": ["1", "2"], "c": [["1", "2"], "3"]},
        ),
        ('{"a": [1,\n 2], "b": "c"}', {"a": ["1", "2"], "b": "c"}),
        ("'a: b': 1\n“c”: 2", {"a: b": "1", "c": "2"}),
        ("# nothing\n", ""),
        ("k: 2,\nmethod: knn;\ndecimal: ,", {"k": "2", "method": "knn", "decimal": ","}),
        ("step:\n  height = 3", {"step": {"height": "3"}}),
        ("data:\nA1: 1\nB1: 2\nk: 3", {"data": {"A1": "1", "B1": "2"}, "k": "3"}),
        ("data:\nA: 1\nB: 2\nmeens: 3", {"data": {"A": "1", "B": "2"}, "meens": "3"}),
        ("query:\nk: 1\np: 2", {"query": "", "k": "1", "p": "2"}),
        ("rows:\n  P1:\n  P2: 1\n  P3: 2", {"rows": {"P1": "", "P2": "1", "P3": "2"}}),
        (
            "Merge 1:\nheight: 1\nmerge 2:\nheight: 2\nanswer: 3",
            {"Merge 1": {"height": "1"}, "merge 2": {"height": "2"}, "answer": "3"},
        ),
        (
            "merge 1:\n  height: 1\nmerge 2:\nheights: 3",
            {"merge 1": {"height": "1"}, "merge 2": "", "heights": "3"},
        ),
    ],
)
def test_text_is_read_as_it_was_meant(text, meant):
    assert plain(parse(text)) == meant


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nk 3", "(?s)line 2: .*no `:`.*`k: 3`"),
        ("merge 1\n  height: 2", "`merge 1:`"),
        ("a: 1\n  b: 2", "line 2: .*indented"),
        ("a:\n  - [1, 2]\n   - [3, 4]", "line 3: .*indented"),
        ("a:\n    b: 1\n  c: 2", "line 3: .*line up"),
        ("a:\n\tb: 1\n   c: 2", "tabs"),
        ("a:\n\tb: 1\n  c: 2\nk 3", "line 4: .*no `:`"),
        ("a:\n  b: 1\n\tc: 2\nk 3", "line 4: .*no `:`"),
        ("a:\n  - [1, 2\n  - [3, 4]", r"line 2: this `\[` is never closed"),
        ("a: [(1, 2]", r"`\(` is closed by `\]`"),
        ('a: "one\nb: 2', "quote is never closed"),
        ('a: "C:\\data"', "single quotes"),
        ("a: *b", "quotes"),
        ("a: " + "[" * 5000, "nested"),
        ("- " * 5000 + "1", "nested"),
        ("a: &a0 [1]\n" + "".join(f"a: &a{n + 1} [*a{n}]\n" for n in range(30)), "nested"),
        (
            "a: &a0 [1]\n" + "".join(f"a: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "aliases",
        ),
        ("a: [" + "1," * 200_001 + "]", "limit of 200,000"),
        ("- 1\n" * 500_001, "limit of 500,000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(Refusal, match=message):
        parse(text, "p")


def test_a_value_knows_its_place():
    cell = items(parse("a: 1\nb:\n  - [1,  22]", "p.yaml").pairs[1][1].items[0])[1]
    assert cell.place == ("p.yaml", 3, 9, 2, "  - [1,  22]")


def tree(chance, depth=0):
    words = [
        "a",
        "No",
        "1.5",
        "-3",
        "two words",
        "x: y",
        "#1",
        "it's",
        'say "a"',
        "é",
        "",
        "[",
        "a, b",
    ]
    kind = chance.randrange(3) if 0 < depth < 4 else 0 if depth else 2
    if kind == 1:
        return [tree(chance, depth + 1) for _ in range(chance.randint(1, 4))]
    if kind == 2:
        return {f"key {n}": tree(chance, depth + 1) for n in range(chance.randint(1, 4))}
    return chance.choice(words)


@pytest.mark.parametrize("flow", [False, None, True])
def test_what_a_program_writes_reads_back_the_same(flow):
    chance = random.Random(6)
    for _ in range(60):
        value = tree(chance)
        text = yaml.safe_dump(value, default_flow_style=flow, allow_unicode=chance.random() < 0.5)
        assert plain(parse(text)) == value, text


@pytest.mark.parametrize("start", ["", "# Notes\r\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_usual_encoding_is_read(encoding, start, tmp_path):
    (tmp_path / "p").write_bytes(f"{start}a: élevé “x” 3²\r\n".encode(encoding))
    assert plain(load(tmp_path / "p")) == {"a": "élevé “x” 3²"}


@pytest.mark.parametrize("text", ["√2", "1−α2", "3√5, √2, −2", "日本"])
def test_mathematics_in_utf8_is_not_taken_for_another_encoding(text, tmp_path):
    (tmp_path / "p").write_bytes(f"a: {text}".encode())
    assert plain(load(tmp_path / "p")) == {"a": text}


@pytest.mark.parametrize("content", [b"%PDF-1.7", b"PK\3\4\0\0\xff", b"{\\rtf1 a}", b"k\0:\0"])
def test_a_document_is_not_text(content, tmp_path):
    (tmp_path / "p").write_bytes(content)
    with pytest.raises(Refusal, match=r"not\s+plain\s+text"):
        load(tmp_path / "p")


def test_the_last_lines_of_a_block_may_start_with_a_hash():
    (_, grid), _ = parse("grid: |\n  . 1\n  # .\n# a comment\nk: 2\n").pairs
    assert grid.text == ". 1\n# ."
