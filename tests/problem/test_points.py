import pytest

from tutor.problem.keys import QUERY
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import Refusal
from tutor.problem.tables.lookup import Lookup, NoSuchRow

DATA = "columns: h w\ndata: A(1,2) B(3,4) C1(5,6)\n"


def points(given, text, key="centroids"):
    keys = given(text)
    return keys.points(keys.known[key], keys.data()).tolist()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[7, 8]", [[7, 8]]),
        ("7 8", [[7, 8]]),
        ("[7, 8, ?]", [[7, 8]]),
        ("w = 8, h = 7", [[7, 8]]),
        ("X = (w = 8, h = 7, class = ?)", [[7, 8]]),
        ("a and B", [[1, 2], [3, 4]]),
        ("A, (7, 8)", [[1, 2], [7, 8]]),
        ("C1(7, 8), C2 = (9, 9)", [[7, 8], [9, 9]]),
        ("|\n  w h\n  8 7\n  9 9", [[7, 8], [9, 9]]),
    ],
)
def test_points_by_name_or_coordinates(given, typed, meant):
    assert points(given, f"{DATA}centroids: {typed}") == meant


def test_numbers_name_rows_except_in_a_query(given):
    table = "data: |\n  id x y\n  1 5 6\n  2 7 8\n"
    assert points(given, table + "centroids: 2, 1") == [[7, 8], [5, 6]]
    assert points(given, table + "query: 2, 1", "query") == [[2, 1]]


def test_points_on_a_line(given):
    assert points(given, "data: 1 2 3\ncentroids: m1 = 4 and m2 = 12") == [[4], [12]]


@pytest.mark.parametrize(
    ("typed", "message"),
    [("A, Z9", "`Z9` is not a row"), ("[1, 2, 3]", "3 values"), ("[1, 2O]", "2O")],
)
def test_a_wrong_point_is_refused(given, typed, message):
    with pytest.raises(Refusal, match=message):
        points(given, f"{DATA}centroids: {typed}")


def test_a_new_category_matches_nothing_and_is_pointed_out(given):
    keys = given("data: [[red, big], [red, small]]\nquery: RED, hug")
    data = keys.data(categories=True)
    assert keys.points(QUERY, data).tolist() == [[0, 2]]
    assert "hug" in keys.notes[-1]


def test_lookup_tells_an_unknown_row_from_an_ambiguous_one(given):
    data = given("data: 1 1 4").data()
    lookup = Lookup(data.names, data.points)
    assert lookup.rows(Scalar("{1, 4, 1}")) == [0, 2, 1]
    with pytest.raises(NoSuchRow):
        lookup.row(Scalar("7"))
    with pytest.raises(Refusal, match="P1 or P2") as refusal:
        lookup.row(Scalar("1"))
    assert not isinstance(refusal.value, NoSuchRow)
