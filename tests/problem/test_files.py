import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from tutor.problem.files import read_bytes
from tutor.problem.refusal import Refusal


def frame(rows):
    chance = np.random.default_rng(rows)
    table = pd.DataFrame(chance.normal(size=(rows, 3)).round(4) * 100, columns=["a", "b c", "Âge"])
    table["class"] = chance.choice(["élevé", "low, very", "St. 5"], rows)
    return table.round(2)


def assert_same(data, table):
    np.testing.assert_array_equal(data.points, table.iloc[:, :3])
    assert data.features == list(table.columns[:3])
    assert [data.classes[label] for label in data.labels] == list(table["class"])


# NumPy reads the larger one in bulk.
@pytest.mark.parametrize("rows", [5, 900])
@pytest.mark.parametrize(
    "how",
    [
        {},
        {"index": False, "lineterminator": "\r\n", "encoding": "utf-8-sig"},
        {"sep": ";", "decimal": ",", "encoding": "cp1252"},
        {"decimal": ","},
        {"sep": "\t", "encoding": "utf-16"},
        {"sep": " ", "index": False},
        {"quoting": 1},
    ],
    ids=str,
)
def test_what_pandas_saves(saved, rows, how):
    table, file = frame(rows), io.BytesIO()
    table.to_csv(file, **how)
    assert_same(saved(file.getvalue()).data("class"), table)


def test_what_pandas_prints(pasted):
    table = frame(6).replace("low, very", "low").replace("St. 5", "mid")
    assert_same(pasted(table.to_string()).data("class"), table)


def test_frames_and_arrays(given):
    table = frame(900)
    assert_same(given({"data": table}).data("class"), table)
    points = table.iloc[:, :3].to_numpy()
    np.testing.assert_array_equal(given({"data": points}).data().points, points)
    with pytest.raises(Refusal, match="nan"):
        given({"data": np.array([1, np.nan])}).data()


def test_a_sheet_with_a_title_and_margins(saved):
    data = saved('sep=;\n;Survey;;\n;;;\n;"Height\n(cm)";w;\n;1,5;2;\n\n;3;4;\n;;;\n').data()
    assert (data.features, data.points.tolist()) == (["Height (cm)", "w"], [[1.5, 2], [3, 4]])


def test_unnamed_columns_of_whole_numbers_are_a_doubt(saved):
    with pytest.raises(Refusal, match="header: true"):
        saved("0,1,2\n5,6,7\n8,9,4").data()
    assert len(saved("0,1,2\n5,6,7\n8,9,4", "header: true").data()) == 2
    with pytest.raises(Refusal, match="header: true"):
        saved("0,1\n5,6\n8,9").data()
    assert len(saved("0,1\n5,6\n8,9", "header: false").data()) == 3


def test_repeated_names_in_a_file_give_way_to_numbers(saved):
    assert list(saved("Name,x\nJo,1\nJo,2").data().names) == ["P1", "P2"]


@pytest.mark.parametrize("bad", ["1,nan", "1,2O", "1", "1,2,3", "1,1e99", "1,1_0"])
def test_a_mistake_far_down_has_its_line(saved, bad):
    with pytest.raises(Refusal) as refusal:
        saved("a,b\n" + "1,2\n" * 1500 + f"\n{bad}\n3,4\n").data()
    assert [fault.place.line for fault in refusal.value.faults] == [1503]


def test_a_hash_in_a_cell_is_no_comment(saved):
    data = saved("x,home\n1,Flat # 4\n# a comment\n2,Flat # 5\n3,Hut # an odd one").data("class")
    assert data.classes == ["Flat # 4", "Flat # 5", "Hut"]


def test_a_large_file_loses_its_single_quotes_too(saved):
    assert saved("x,class\n" + "1,'a'\n2,'b'\n" * 750).data("class").classes == ["a", "b"]


def test_a_line_that_names_the_separator_is_no_title(saved):
    keys = saved("\nsep=;\na;b\n1;2\n3;4")
    assert (keys.data().features, keys.notes) == (["a", "b"], [])


def test_a_query_far_down(saved):
    data = saved("a,b\n" + "1,2\n" * 1500 + "7,?\n3,4\n").data("value")
    assert (data.asked.tolist(), data.values[-1], len(data)) == ([[7]], 4, 1501)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for at, value in cells.items():
            sheet[at.partition(":")[0]] = value
            if ":" in at:
                sheet.merge_cells(at)
    book.save(file)
    return file.getvalue()


def test_workbooks(saved):
    content = workbook(
        Cover={"A1": "Marks, term 1"},
        One={"B2": "Marks", "B4": "x", "C4": "y", "B5": 0.1 + 0.2, "C5": "2", "B7": 3, "C7": 4},
        Two={"A3": 1, "A4": "oops", "A5": 2},
    )
    keys = saved(content, name="t.xlsx")
    data = keys.data()
    assert (data.features, data.points.tolist()) == (["x", "y"], [[0.3, 2], [3, 4]])
    assert "sheet One" in keys.notes[0]
    with pytest.raises(Refusal) as refusal:
        saved(content, "sheet: two", "t.xlsx").data()
    assert refusal.value.faults[0].place.line == 4


def test_merged_cells(saved):
    cells = {"B2:D2": "Marks", "B3:C3": "Size", "D3:D4": "Class", "B4": "h", "C4": "w"}
    cells |= {f"{column}{row}": row for column in "BC" for row in (5, 6, 7)}
    data = saved(workbook(S=cells | {"D5": "a", "D6:D9": "b"}), name="t.xlsx").data("class")
    assert (data.features, data.target, data.labels.tolist()) == (["h", "w"], "Class", [0, 1, 1])


def test_a_unit_that_changes_far_down(saved):
    assert saved("a\n" + "2.5 cm\n" * 1500).data().points.sum() == 3750
    with pytest.raises(Refusal, match="line 1502"):
        saved("a\n" + "2.5 cm\n" * 1500 + "25 mm").data()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"a,b\n1,2", "as a workbook"), (workbook(S={"A1": 1, "XFD1048576": 2}), "spans more")],
    ids=["text", "far-off cell"],
)
def test_a_bad_workbook_is_refused(saved, content, cause):
    with pytest.raises(Refusal) as refusal:
        saved(content, name="t.xlsx").data()
    assert cause in refusal.value.faults[0].cause


def test_the_limits_on_files(saved, tmp_path):
    with pytest.raises(Refusal, match="200,001"):
        saved("1\n" * 200_001).data()
    with pytest.raises(Refusal, match="limit"):
        read_bytes(tmp_path / "t.csv", 1000)
