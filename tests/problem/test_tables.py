import numpy as np
import pytest

from tutor.problem.refusal import Refusal

POINTS = [[2, 10], [-3, 5], [8, 4.5]]


def words(refusal):
    return " ".join(str(refusal.value).split())


@pytest.mark.parametrize(
    "typed",
    [
        "[[2, 10], [-3, 5], [8, 4.5]]",
        "[(2,10), (−3,5), (8,9/2)]",
        "(2,10)(–3,5) and (8, 4.5).",
        "{(2 10), (-3 5), (8 4.5)}",
        "D = {(2,10), (-3,5), (8,4.5)}",
        "(2; 10) (-3; 5) (8; 4,5)",
        "[2 10; -3 5; 8 4.5]",
        "(2,10)ᵀ, [-3, 5]T, (8, 4.5)^T",
        "\n\tx,y\n\t2,10\n\t-3,5\n\t8,4.5",
        "np.array([[2, 10], [-3, 5], [8, 4.5]])",
        "[[ 2. 10.]\n [-3.  5.]\n [ 8.  4.5]]",
        "(2,10), (-3,5),\n(8,4.5)",
        "\n  - 2 10\n  - -3, 5\n  - - 8\n    - 4.5",
        "\n  2 10\n  -3 5   # odd\n  8 4.5",
        "\n2 10;\n-3 5;\n8 4.5;",
        "[[x, y], [2, 10], [-3, 5], [8, 4.5]]",
        "[{x: 2, y: 10}, {y: 5, x: -3}, {x: 8, y: 4.5}]",
    ],
)
def test_rows(given, typed):
    data = given(f"data: {typed}").data()
    assert (data.points.tolist(), list(data.names)) == (POINTS, ["P1", "P2", "P3"])


@pytest.mark.parametrize(
    "typed",
    [
        "{A: [2, 10], B: [-3, 5], C: [8, 4.5]}",
        "A(2,10), B(-3,5) and C = (8,4.5)",
        "\n  A: (2, 10)\n  B: -3 5\n  C: 8, 4.5",
        "\n  A: (2, 10), B: (-3, 5)\n  C: (8, 4.5)",
        "\n  A (2, 10)\n  B (-3, 5)\n  C (8, 4.5)",
        "\n\tx\ty\nA\t2\t10\nB\t-3\t5\nC\t8\t4.5",
        "[[A, 2, 10], [B, -3, 5], [C, 8, 4.5]]",
        "|\n  Point Coordinates\n  A (2, 10)\n  B (-3, 5)\n  C (8, 4.5)",
        "|\n  Table 1: Points\n      x  y\n  A   2 10\n  B  -3  5\n  C   8 4,5\n  Source: a book",
        "|\n  | | **x** | y |\n  |-|:-:|-|\n  | A | 2 | 10 |\n  | B | -3 | 5 |\n  | C | 8 | 4.5 |",
        "|\n  \\hline\n  A & 2 & 10 \\\\\n  B & $-3$ & 5 \\\\\n  C & 8 & 4.5 \\\\ \\hline",
        "|\n  Name\t\tx\ty\n  A\t\t2\t10\n  B\t-3\t5\n  C\t\t8\t4.5",
        "|\n  A 2, 10\n  B -3, 5\n  C 8, 4.5",
        "|\n  id x y\n  A 2 10\n  B -3 5\n  id x y\n  C 8 4.5\n  Total 7 19.5",
        "|\n  No,Name,x,y,Distance\n  1,A,2,10,\n  2,B,-3,5,\n  3,C,8,4.5,",
        "|\n  Point A B C\n  x 2 -3 8\n  y 10 5 4.5\nrows: features",
    ],
)
def test_named_rows(given, typed):
    data = given(f"data: {typed}").data()
    assert (data.points.tolist(), list(data.names)) == (POINTS, ["A", "B", "C"])


@pytest.mark.parametrize(
    "typed",
    [
        "[2, 2, 4]",
        "2 2 4",
        "2, 2 and 4",
        "{2, 2, 4}",
        "S = {2,2,4}",
        "2,\n  2, 4",
        "|\n  x\n  2\n  2\n  4",
    ],
)
def test_numbers(given, typed):
    assert given(f"data: {typed}").data().points.tolist() == [[2], [2], [4]]


@pytest.mark.parametrize(
    ("block", "features", "classes"),
    [
        ("Height (cm) Weight (kg) Class\n1 2 a\n3 4 b", ["Height (cm)", "Weight (kg)"], ["a", "b"]),
        ("Sl. No. H W Target\n1 1 2 a\n2 3 4 b", ["H", "W"], ["a", "b"]),
        (
            "Feature 1 Feature 2 Class\n1 2 Class 1\n3 4 Class 2",
            ["Feature 1", "Feature 2"],
            ["Class 1", "Class 2"],
        ),
        (
            "Sepal Length Sepal Width Species\n1 2 Iris a\n3 4 Iris b",
            ["Sepal Length", "Sepal Width"],
            ["Iris a", "Iris b"],
        ),
        ("1 cm 2 kg Very thin\n3 cm 4 kg Normal", ["x1", "x2"], ["Very thin", "Normal"]),
        ("h;w;c\n(cm);(kg);\n1;2;a\n3;4;b", ["h", "w"], ["a", "b"]),
        ("h w Class Distance Rank\n1 2 a 6.7 2\n3 4 b 1.4 1", ["h", "w"], ["a", "b"]),
        ("H (in cm) W (in kg) T Shirt\n1 2 a\n3 4 b", ["H (in cm)", "W (in kg)"], ["a", "b"]),
        ("Class,h,w\na,1,2\nb,3,4", ["h", "w"], ["a", "b"]),
        ("(1, 2) +\n(3, 4) -", ["x1", "x2"], ["+", "-"]),
        ("h 1 3\nw 2 4\nclass a b", ["h", "w"], ["a", "b"]),
    ],
)
def test_headers_and_classes(pasted, block, features, classes):
    data = pasted(block).data("class")
    assert (data.points.tolist(), data.features, data.classes) == (
        [[1, 2], [3, 4]],
        features,
        classes,
    )


def test_points_under_their_classes(given):
    data = given("data:\n  red: (1, 2) (2, 3)\n  blue: [[4, 5]]").data("class")
    assert (data.classes, data.labels.tolist(), len(data)) == (["red", "blue"], [0, 0, 1], 3)


def test_positive_and_negative(given):
    data = given("positive: (1,1) (2,2)\nnegative: [0, 3]").data("class")
    assert (data.points.tolist(), data.labels.tolist()) == ([[1, 1], [2, 2], [0, 3]], [0, 0, 1])


def test_labels_are_compared_loosely(given):
    data = given("data: [[1, Yes], [2, ' yes.'], [3, +1], [4, 1.0], [5, 01]]").data("class")
    assert (data.classes, data.labels.tolist()) == (["Yes", "+1", "01"], [0, 0, 1, 1, 2])


@pytest.mark.parametrize("last", ["5,6,?", "5,6,", "5,6"])
def test_a_row_with_no_class_is_a_query(pasted, last):
    keys = pasted(f"1,2,a\n3,4,b\n{last}")
    data = keys.data("class")
    assert (len(data), keys.queries(data).tolist()) == (2, [[5, 6]])


def test_a_last_dash_is_a_class_beside_a_plus(pasted):
    assert pasted("1,+\n2,0\n3,+\n4,-", "target: 2").data("class").classes == ["+", "0", "-"]


def test_keys_pick_the_columns(pasted):
    keys = "id: code\ntarget: Price\nfeatures: area, rooms"
    data = pasted("Price,Rooms,Code,Age,Area (m2)\n9,2,7,1,50\n8,3,4,1,70", keys).data("value")
    assert (list(data.names), data.values.tolist()) == (["7", "4"], [9, 8])
    assert data.points.tolist() == [[50, 2], [70, 3]]


@pytest.mark.parametrize(
    ("block", "more", "width"),
    [
        ("Student Maths Art\n1 20 30\n2 40 50\n3 45 55", "", 2),
        ("i x y\n0 2 6\n1 3 4\n2 3 8", "", 2),
        ("2, 4, 10,\n12, 3, 20", "", 1),
        ("Points Fouls\n12 3\n7 1\n30 2", "", 2),
        ("x y z\n1 2 3\n2 4 6\n3 1 1\n4 0 0\n5 1 1", "", 3),
        ("# my points\n7 20 30\n5 40 50", "", 3),
        ("     0    1\n0  5.1  3.5\n1  4.9  3.0", "", 2),
        ("X 1 2 3 4 5\nY 1 1 3 2 3", "", 2),
        ("X 1 2 3 4 5\nY 1 1 3 2 3", "rows: points", 5),
        ("Doc a b c d\nX 1 2 3 4\nY 1 1 3 2", "", 4),
        ("a b Species\n1 2 x\n3 4 y", "", 2),
    ],
)
def test_which_columns_are_features(pasted, block, more, width):
    assert pasted(block, more).data().points.shape[1] == width


@pytest.mark.parametrize(
    ("block", "key", "widths"),
    [
        ("1 9 5\n2 8 6\n3 7 1\n4 1 1\n5 2 2", "id", {"1": 2, "none": 3}),
        ("P1 1,2\nP2 3,4", "decimal", {"comma": 1, "point": 2}),
        ("a 1,250\nb 2,500", "decimal", {"comma": 1, "point": 1}),
        ("a;1.250\nb;2.500", "decimal", {"comma": 1, "point": 1}),
        ("height 1 2 3 4\nweight 5 6 7 8", "rows", {"points": 4, "features": 2}),
        ("label a b\n0 1 2\n1 3 4", "target", {"label": 2, "b": 2}),
    ],
)
def test_a_doubt_names_the_key_that_settles_it(pasted, block, key, widths):
    target = "class" if key == "target" else "none"
    with pytest.raises(Refusal) as refusal:
        pasted(block).data(target)
    readings = set()
    for value, width in widths.items():
        assert f"`{key}: {value}`" in words(refusal)
        points = pasted(block, f"{key}: {value}").data(target).points
        assert points.shape[1] == width
        readings.add(str(points))
    assert len(readings) == 2


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("$40,500|$2,000.5", [40500, 2000.5]),
        ("40,000|120,000", [40000, 120000]),
        ("1.250,5|2.000", [1250.5, 2000]),
        ("1 250|1'300", [1250, 1300]),
        ("1,20,500|7", [120500, 7]),
        ("Rs. 1,20,500|Rs 7", [120500, 7]),
        ("45%|0", [45, 0]),
        ("√4|½", [2, 0.5]),
    ],
)
def test_numbers_as_tables_write_them(pasted, cells, values):
    block = "\n".join(f"P{n}\t{cell}" for n, cell in enumerate(cells.split("|")))
    assert pasted(block).data().points[:, 0].tolist() == values


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("|\n  1O 2\n  3 4\n  5 6", "line 2: `1O` is not a number. Did you mean `10`?"),
        ("|\n  l 2\n  3 4\n  5 6", "line 2: `l` is not a number"),
        ("|\n  A 1\n  B 3 4\n  C 5 6", "line 2: this row has 2 values"),
        ("|\n  x y\n  1 2\n  ... ...\n  3 4", "cut short"),
        ("|\n  Age\n  Pay\n  1\n  2\n  3\n  4", "a line of its own"),
        ("|\n  a,170 cm\n  b,2 m\n  c,160 cm", "`2 m` is not in the same unit"),
        ("|\n  a,80K\n  b,95000", "`95000` is not in the same unit"),
        ("|\n  1,m,2\n  2,f,3", "`features: 1, 3`"),
        ("[1, 31-40, 3]", "`31-40` is not a number"),
        ("[1, nan, inf]", "`inf` is not a number"),
        ("[1, 1e60]", "too large"),
        ("[[25, 40,000], [35, 60,000]]", "Write `40000`"),
        ("[1,5, 2,5]", "one number or two"),
        ("A(1,2) B(3,4) a(5,6)", "two rows are called `a`"),
        ("A(1,2), (3,4)", "Name all or none"),
        ("[]", "no rows"),
        ("[[1, 2]]\ncolumns: a b c", "3 names"),
        ("[[1, 2]]\ncolumns: age height\nfeatures: hieght", "Did you mean `height`?"),
        ("\nA: (1, 2)", "indent it"),
        ("{file: lost.csv}", "no such file"),
    ],
)
def test_a_mistake_is_never_read_as_data(given, typed, message):
    with pytest.raises(Refusal) as refusal:
        given(f"data: {typed}").data()
    assert message in words(refusal)


def test_mistakes_are_reported_together(given):
    with pytest.raises(Refusal) as refusal:
        given("data:\n  - [1, 2]\n  - [3, 1O]\n  - [S, 4]\n  - [5, 6]").data()
    assert [fault.place.line for fault in refusal.value.faults] == [3, 4]
    assert "  3 │   - [3, 1O]\n              ^^" in str(refusal.value)


@pytest.mark.parametrize(
    ("block", "named"),
    [
        ("Age Income Buys\n<= 30 High No\n> 40 high Yes\n<= 30 Low Yes", False),
        ("<=30 High No\n>40 High Yes\n<=30 Low Yes", False),
        ("Day Age Income Buys\nD1 young High No\nD2 middle aged High Yes\nD3 young Low Yes", True),
    ],
)
def test_categories(pasted, block, named):
    data = pasted(block).data("class", categories=True)
    assert (data.points.tolist(), data.named) == ([[0, 0], [1, 0], [0, 1]], named)
    assert data.categories[1] == ["High", "Low"]


def test_words_have_a_feature_for_each_character(given):
    assert given("data: [010, 011]").data(words=True).points.tolist() == [[0, 1, 0], [0, 1, 1]]
    data = given("data: cat Cut").data(words=True, categories=True)
    assert data.points.tolist() == [[0, 0, 0], [0, 1, 0]]
    assert len(given('data: ["a b", "a c"]').data(words=True, categories=True).features) == 3
    with pytest.raises(Refusal, match=r"same\s+length"):
        given("data: cat cart").data(words=True, categories=True)


@pytest.mark.parametrize(
    "typed", ["\n  - [1, , 3]\n  - [?, 5, ]", "|\n  a,b,c\n  1,NA,3\n  null,5,"]
)
def test_missing_values(given, typed):
    points = given(f"data: {typed}").data(missing=True, categories=True).points
    np.testing.assert_array_equal(points, [[1, np.nan, 3], [np.nan, 5, np.nan]])


def test_what_is_left_out_is_said(pasted):
    keys = pasted("My survey, part two:\nx y kind\n1 2 a\n3 4 b")
    keys.data()
    assert ["My survey" in keys.notes[0], "kind" in keys.notes[1]] == [True, True]


def test_the_limit_on_rows(given):
    with pytest.raises(Refusal, match="4 rows, and the limit here is 3"):
        given("data: 1 2 3 4").data(most=3)
