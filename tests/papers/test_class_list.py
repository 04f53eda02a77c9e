import pytest
from openpyxl import Workbook

from tutor.papers.class_list import class_csv, newcomers_last, read_class
from tutor.problem.refusal import Refusal

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (88)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lee, Ann",007,S1,alee,ML,4
"Student, Test",99,,f00,ML,
"""


def read(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, "utf-8")
    return read_class(tmp_path / "class.csv")[0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("id,name\n007,Ann Lee\n", "Ann Lee"),
        ("Student ID\n007\n", ""),
        ("\ufeffGroup B\n\nName;Student ID\r\nAnn Lee;007\r\n;\r\n", "Ann Lee"),
        ('"First name","Last name","ID number",Email\nAnn,Lee,007,a@example.org\n', "Ann Lee"),
        ("First name,Surname,ID number,Username\nAnn,Lee,,007\n", "Ann Lee"),
        ("id,Name,Surname\n007,Ann,Lee\n", "Ann Lee"),
        (CANVAS, "Lee, Ann"),
    ],
)
def test_lists_are_read_as_they_are_saved(tmp_path, text, name):
    assert read(tmp_path, text) == [("007", name)]


def test_a_workbook_is_read(tmp_path):
    book = Workbook()
    for row in (["ID number", "Name"], ["007", "Ann"], [20271234, "Raj"]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_class(tmp_path / "class.xlsx")[0] == [("007", "Ann"), ("20271234", "Raj")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("7,Ann\n7,Raj", "line 3: the id `7` is also on line 2"),
        ("a/1,Ann\nA-1,Raj", "has the folder of the one on line 2"),
        ("../7,Ann", "cannot name a folder"),
        ("NUL,Ann", "cannot name a folder"),
        ("=1+1,Ann", "cannot name a folder"),
        ("2.02E+09,Ann", "a spreadsheet has rounded"),
        ("7,Ann\n,Raj", "line 3: this student has no id"),
        ("7,Lee, Ann", "more cells"),
        ("", "no ids"),
    ],
)
def test_a_faulty_list_is_refused(tmp_path, rows, message):
    with pytest.raises(Refusal, match=message):
        read(tmp_path, f"id,name\n{rows}\n")


def test_the_list_that_is_kept_has_safe_folders_and_no_formulas(tmp_path):
    kept = class_csv(read(tmp_path, "id,name\nCS/21/7,=Ann\n"))
    assert kept == "id,name,folder\nCS/21/7,'=Ann,CS-21-7\n"


def test_a_student_whose_row_is_kept_in_quotes_is_no_newcomer(tmp_path):
    ann, raj, new = read(tmp_path, 'id,name\n1,"Lee; Ann"\n2,Raj\n3,Bo\n')
    (tmp_path / "kept.csv").write_text(class_csv([ann, raj]))
    assert newcomers_last([new, raj, ann], tmp_path / "kept.csv") == [ann, raj, new]
