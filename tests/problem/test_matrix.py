import pytest

from tutor.problem.refusal import Refusal

SQUARE = [[0, 9, 3], [9, 0, 7], [3, 7, 0]]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("[[0, 9, 3], [9, 0, 7], [3, 7, 0]]", "P1 P2 P3"),
        ("[[0], [9, 0], [3, 7, 0]]", "P1 P2 P3"),
        ("[[9], [3, 7]]", "P1 P2 P3"),
        ("[[9, 3], [7]]", "P1 P2 P3"),
        ("[[0, 9, 3], [0, 0, 7], [0, 0, 0]]\ncolumns: a b c", "a b c"),
        ("{P2: [9], P3: [3, 7]}", "P1 P2 P3"),
        ("\n  a: 0\n  b: 9 0\n  c: 3 7 0", "a b c"),
        ("\n  a: {b: 9, c: 3}\n  b: {c: 7}", "a b c"),
        ("d(A,B) = 9, d(A,C) = 3, d(B,C) = 7", "A B C"),
        ("{AB: 9, AC: 3, BC: 7}", "A B C"),
        ("|\n     a b c\n  a  0\n  b  9 0\n  c  3 7 0", "a b c"),
        ("|\n  Dist a b c\n  a 0 9 3\n  b 0 7\n  c 0", "a b c"),
        ("|\n    a b c\n  a\n  b 9\n  c 3 7", "a b c"),
        ("|\n    a b\n  b 9\n  c 3 7", "a b c"),
        ("|\n    b c\n  a 9 3\n  b 7", "a b c"),
        ("|\n    c a b\n  a 3 0 9\n  b 7 9 0\n  c 0 3 7", "a b c"),
        ("|\n    1 2 3\n  1 0\n  2 9 0\n  3 3 7 0", "1 2 3"),
        ("|\n  ,0,1,2\n  0,0,9,3\n  1,9,0,7\n  2,3,7,0", "0 1 2"),
        ("|\n  | |a|b|c|\n  |-|-|-|-|\n  |a|-|9|3|\n  |b|9|-|7|\n  |c|3|7|-|", "a b c"),
        ("|\n  ;a;b;c\n  a;0;;\n  b;9,0;0;\n  c;3,0;7,0;0", "a b c"),
        ("|\n  New York 0 9 3\n  Rome 9 0 7\n  Oslo 3 7 0", "New York Rome Oslo"),
    ],
)
def test_every_form_gives_the_whole_square(given, typed, names):
    found = given(f"matrix: {typed}").proximities()
    assert (found.values.tolist(), " ".join(found.names)) == (SQUARE, names)


def test_similarities_have_ones_on_the_diagonal(given):
    found = given("similarity: {B: [0.5], C: [0.2, 0.1]}").proximities()
    assert (found.similarity, found.values[0].tolist()) == (True, [1, 0.5, 0.2])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("\n  a: [0, 9]\n  b: [8, 0]", "line 3: .*not symmetric"),
        ("|\n  0\n  9 0\n  3 0", "line 4: this row has 2 values"),
        ("[[0], [9, 0], [3, 7, 1]]", "P3 to itself"),
        ("[[0], [-9, 0]]", "negative"),
        ("[[0], [9O, 0]]", "`9O` is not a number"),
        ("[[0, 1], [2, 0], [3, 3]]", "square"),
        ("{AB: 9, AC: 3, CD: 7}", "no value for A and D"),
        ("{a: [0], A: [1, 0]}", "two rows"),
        ("{Rome: [9], Oslo: [3, 7]}", "no diagonal"),
        ("[[0]]\ndata: 1 2", "both"),
    ],
)
def test_a_wrong_matrix_is_refused(given, typed, message):
    with pytest.raises(Refusal, match=message):
        given(f"matrix: {typed}").proximities()


def test_unchecked_it_need_not_be_a_metric(given):
    found = given("matrix: [[1, -2], [3, 0]]").proximities(checked=False)
    assert found.values.tolist() == [[1, -2], [3, 0]]
