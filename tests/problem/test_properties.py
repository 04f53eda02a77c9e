"""Any table in any form reads back the same, and any bytes give a problem or a refusal."""

import json
import random

import pytest

from tests.support import load
from tutor.problem import library
from tutor.problem.refusal import Refusal


def block(rows, between, before="", after=""):
    return "|\n" + "".join(f"  {before}{between.join(row)}{after}\n" for row in rows)


def with_commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


FORMS = {
    "json": lambda head, rows: json.dumps(rows),
    "list": lambda head, rows: "".join(f"\n  - [{', '.join(row)}]" for row in rows),
    "mapping": lambda head, rows: "".join(f"\n  {r[0]}: ({', '.join(r[1:])})" for r in rows),
    "exam": lambda head, rows: ", ".join(f"{row[0]}({','.join(row[1:])})" for row in rows),
    "records": lambda head, rows: json.dumps([dict(zip(head, row)) for row in rows]),
    "spaces": lambda head, rows: block(rows, " "),
    "headed": lambda head, rows: block([head, *rows], " "),
    "printed": lambda head, rows: block([head[1:], *rows], "  "),
    "titled": lambda head, rows: block([["Table 3: the data"], head, *rows], "\t"),
    "commas": lambda head, rows: block([head, *rows], ", "),
    "semicolons": lambda head, rows: block(with_commas([head, *rows]), ";"),
    "markdown": lambda head, rows: block([head, ["---"] * len(head), *rows], " | ", "| ", " |"),
    "sideways": lambda head, rows: block(zip(head, *rows), " ") + "rows: features",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_back_the_same(given, form):
    chance = random.Random(form)
    for _ in range(40):
        width, count = chance.randint(1, 5), chance.randint(2, 9)
        step = chance.choice([1, 1, 4, 100])
        points = [[chance.randint(-9, 200) / step for _ in range(width)] for _ in range(count)]
        labels = [chance.choice([("Yes", "No"), ("+1", "-1")][count % 2]) for _ in points]
        names = [f"R{n}" for n in range(count)]
        rows = [[n, *(f"{x:g}" for x in p), c] for n, p, c in zip(names, points, labels)]
        text = "data: " + FORMS[form](["Code", *"abcde"[:width], "Result"], rows)
        data = given(text).data("class")
        assert (list(data.names), data.points.tolist()) == (names, points), text
        assert [data.classes[label] for label in data.labels] == labels, text


def test_any_bytes_give_a_problem_or_a_refusal(tmp_path):
    chance, file = random.Random(6), tmp_path / "p.yaml"
    samples = [library.path(name).read_bytes() for name in library.names()]
    rows = [["A", "1.5", "2", "x"], ["B", "3", "4", "y"], ["C", "5", "6", "?"]]
    for form in FORMS.values():
        table = form(["id", "a", "b", "c"], rows)
        samples += [f"method: knn\nk: 1\ndata: {table}".encode()] * 5
    pieces = [bytes([byte]) for byte in b"[](){},;:|\t\n\"'#?-*&=. 0x\\\0\xff"] + [
        b"\n  ",
        b"1e999",
    ]
    outcomes = set()
    for _ in range(1200):
        data = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data) + 1)
            data = data[:at] + chance.choice(pieces) + data[at + chance.choice([0, 0, 1, 9]) :]
        file.write_bytes(data)
        try:
            outcomes.add(type(load(file)).__name__)
        except Refusal as refusal:
            assert str(refusal).strip(), data
            outcomes.add("Refusal")
    assert outcomes == {"Exercise", "Refusal"}
