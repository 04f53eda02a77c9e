"""Nothing typed is dropped or guessed at: it is used, accounted for, or asked about."""

import io
import pickle

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn import datasets

from tests.support import load, shown
from tutor import Ambiguity, Refusal, api
from tutor.methods.exercise import read
from tutor.problem.source import source_from_text
from tutor.render.spelling import plain

KNN, KMEANS = "method: knn\nk: 1\n", "method: kmeans\nk: 2\n"


def table(rows, key="data"):
    return f"{key}: |\n" + "".join(f"  {row}\n" for row in rows.split(" / "))


def exercise(text):
    return read(source_from_text(text))


def readings(source):
    """Every way to read it, by the keys that were taken."""
    try:
        return {"": read(source)}
    except Ambiguity as ambiguity:
        return {
            f"{reading.lines} {more}".strip(): found
            for reading in ambiguity.readings
            for more, found in readings(source.with_keys(reading.keys)).items()
        }


@pytest.mark.parametrize(
    ("rows", "features", "count", "told"),
    [
        ("SR Avg / 131 40 / 88 52 / 120 31\nid: none", ["SR", "Avg"], 3, None),
        ("Team Index Goals / A 14 3 / B 9 1 / C 12 5", ["Index", "Goals"], 3, None),
        ("No x y / 1 5 6 / 2 7 8 / 3 9 9", ["x", "y"], 3, "`No` names the rows"),
        ("Roll No,Name,x / 17,Ann,6 / 4,Bo,8 / 9,Cy,9", ["x"], 3, "`Roll No` is left out"),
        ("Hours Marks / 1 35 / 2 50 / 3 61 / 4 80", ["Hours", "Marks"], 4, None),
        ("Class a b / 1 .5 .6 / 1 .7 .8 / 2 .9 .9", ["a", "b"], 3, "`Class` is left out"),
        ("Shop a b / A 1 2 / B 3 5 / C 3 1 / Mean 2.3 2.67", ["a", "b"], 3, "sums up"),
        ("Shop,a,b / A,1,2 / B,3,4 / Total,4,6 / Average,2,3", ["a", "b"], 2, "sums up"),
        ("Name a b / A 1 2 / B 3 6 / C 5 4 / Class average 3 4 / SD 2 2", ["a", "b"], 3, "SD 2 2"),
        ("Name a b / Ann 1 2 / Bo 3 6 / Max 2 4", ["a", "b"], 3, None),
        ("a,+,- / 1,2,3 / 4,5,7", ["a", "+", "-"], 2, None),
        ("Name a b / A 10 2 / B 30 6 / C 50 4 / SD 20.0 2.0", ["a", "b"], 3, "sums up"),
        ("a,b,Kind,Notes / 1,2,x,ok / 3,4,y,ok / 5,6,x,odd", ["a", "b"], 3, "holds remarks"),
        ("name mpg / Fiat 128 32.4 / Volvo 142 21.4", ["mpg"], 2, None),
        ("[,1] [,2] / [1,] 5 6 / [2,] 7 8", ["x1", "x2"], 2, None),
        ("[1] 2 4 10 / [4] 12 3", ["x1"], 5, None),
        ("City 1990 1995 / Pune 4 5 / Goa 6 7", ["1990", "1995"], 2, None),
        ("Page 3 4 / Plant 5 6 / Page 1 of 2 / Jones 1 1", ["x1", "x2"], 3, "Page 1 of 2"),
        ("a,b,Notes / 1,2,odd / 3,4, / 5,6,", ["a", "b"], 3, "remarks"),
    ],
)
def test_a_word_alone_drops_nothing(rows, features, count, told):
    found = exercise(KMEANS + table(rows))
    data = found.problem.space.data
    assert (data.features, len(data)) == (features, count)
    assert told in " ".join(found.notes) if told else not found.notes


@pytest.mark.parametrize(
    ("rows", "query", "meant"),
    [
        ("Maths Art Remarks / 9 8 Pass / 2 3 Fail / 8 8 Pass", "2, 2", "Fail"),
        ("Age Class Rank Won / 9 1 1 yes / 9 2 50 no", "9, 1, 48", "no"),
        ("h w Class Distance / 0 0 a 5 / 3 3 b 1 / 9 4 a 6", "(3, 4)", "b"),
        ("Kind x / Good 9 / Poor 1 / Good 8 / Average 4\ntarget: Kind", "5", "Average"),
        ("Kind x y / cat 1.5 2.5 / cat 1.2 2.7 / dog 8.1 9.3", "8, 9", "dog"),
        ("Height_cm Weight_kg C / 150 90 a / 90 150 b", "wt = 150, ht = 90", "b"),
        ("h w C / 150 90 a / 90 150 b", "{y: 150, x: 90}", "b"),
        ("Pay C / 45000 a / 90000 b", "88,500", "b"),
        ("Age\tPay\tC / 30\t45,000\ta / 31\t90,000\tb", "(30, 88,500)", "b"),
        ("Age Pay C / 30 45000 a / 31 190000 b", "Pay=1,88,500, Age=30", "b"),
        ("Pay C / 45000 a / 190000 b", "1,88,500", "b"),
        ("y x1 x2 / 1 3 1 / 1 4 2 / -1 1 0", "1, 0", -1),
        ("x C / 1 a / 8 b / 7 -", "7", "b"),
        ("x;C / 1,5;a / 6,5;b / 5,1;a", "6,4", "b"),
        ("x;y;C / 1,5;2;a / 6,5;4;b", "6,4", "b"),
        ("x C / 1 AA / 2 Aa / 3 aa / 4 AA", "3", "aa"),
        ("x C / 1 EU / 2 EU / 7 NA\nna: label", "8", "NA"),
        ("red big no / blue small yes / blue big yes\nmetric: hamming", "red, big", "no"),
        ("a b C / yes no p / no yes q / no no p\nmetric: jaccard", "no, yes", "q"),
        ("1 20 30 a / 2 40 50 b / 3 45 55 b", "20 20", "a"),
        ("1 20 30 a / 2 40 50 b / 3 45 55 b", "1 20 20", "a"),
    ],
)
def test_a_query_is_read_as_its_columns_are(rows, query, meant):
    solution = api.solve(exercise(f"{KNN}{table(rows)}query: {query}"))
    assert solution.answer["predictions"] == [meant]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (KMEANS + table("Drug a b / 1 1 1 / 2 2 1 / 3 4 3"), ["id: Drug", "id: none"]),
        (
            KMEANS + table("x y z" + "".join(f" / {n} {n % 3} {n % 5}" for n in range(13))),
            ["id: x", "id: none"],
        ),
        (KMEANS + table("AcctNo a b / 71 1 1 / 52 2 1 / 93 4 3"), ["id: AcctNo", "id: none"]),
        (KMEANS + table("Firm 2019 2021 / A 1 2 / B 3 4"), ["header: true", "header: false"]),
        (KMEANS + table("A 1 2 / B 3 4 / Total 4 7"), ["total: true", "total: false"]),
        (KMEANS + table("A 130/85 / B 110/70"), ["slash: fraction", "slash: pair"]),
        (
            KMEANS + table("Cost Target / 1.5 20.5 / 2 31.2 / 4 9"),
            ["features: Cost", "features: all"],
        ),
        (KMEANS + table("a Sex b / 1 m 2 / 2 f 3 / 4 m 1"), ["target: Sex", "features: a, b"]),
        (
            "method: find-s\n" + table("Sky Temp Enjoy / Sunny Warm Yes"),
            ["header: true", "header: false"],
        ),
        (
            "method: naive-bayes\nquery: Sunny, Warm\n" + table("Sky Temp Enjoy / Sunny Warm Yes"),
            ["header: false"],
        ),
        (
            "method: id3\ndata: [[Sky, Sport], [sun, golf], [rain, ski], [sun, golf], [fog, ski]]",
            ["header: true", "header: false"],
        ),
        (KMEANS + "data: 1,250 1,375 4,125", ["decimal: comma", "decimal: point"]),
        ("method: svm\n" + table("+1 3 2 / +1 4 5 / -1 1 2 / -1 0 5"), ["target: 1", "target: 3"]),
        (
            "method: hac\nlinkage: single\n" + table("A B C / A 1 .8 .3 / B .8 1 .5 / C .3 .5 1"),
            ["rows: similarities", "rows: points"],
        ),
        (KNN + table("1 a / 2 A / 3 b") + "query: 2", ["case: ignore", "case: keep"]),
        (KNN + table("1 EU / 2 AS / 3 NA") + "query: 2", ["na: label", "na: missing"]),
        (KNN + table("9 a / 70000 b") + "query: 8,500", ["query: 8500", "query: 8, 500"]),
        (
            KNN + "data: (1,2,3) (4,5,6) (7,8,9)\nquery: 1, 2",
            ["target: 3", "method: knn-regression"],
        ),
        (
            KNN + table("1 .5 .7 / 1 .6 .2 / 2 .1 .4 / 2 .3 .9") + "query: 1, 1",
            ["target: 1", "target: 3"],
        ),
        ("method: svm\ndata: (1,1) (2,1) (4,3) (5,3)", ["target: 2"]),
        (
            "method: dbscan\neps: 4\nmin_points: 2\ndata: [[0], [9, 0], [3, 7, 0]]",
            ["rows: distances"],
        ),
        (
            "method: confusion\n" + table("Predicted a b / a 1 2 / b 3 4", "counts"),
            ["rows: actual", "rows: predicted"],
        ),
    ],
)
def test_each_reading_that_is_offered_works(text, keys):
    found = readings(source_from_text(text))
    assert list(found) == [f"`{key}`" for key in keys]
    assert len({str(api.solve(each)) for each in found.values()}) == len(keys)


@pytest.mark.parametrize(
    "keys", ["method: id3\ncolumns: a b c\n", "method: distance\nmetric: hamming\n"]
)
def test_two_rows_of_words_are_data_where_no_header_is_likely(keys):
    assert not exercise(keys + table("red big apple / green small lime")).notes


@pytest.mark.parametrize(
    "classes", ["Yes No", "+ -", "C0 C1", "Play=Y Play=N", "Spam Non-spam", "Yes No Total"]
)
def test_a_count_for_each_class_is_no_regression(classes):
    totals = ("5", "4", "5") if "Total" in classes else ("", "", "")
    rows = table("Sky {} / Sun 2 3 {} / Fog 4 0 {} / Rain 3 2 {}".format(classes, *totals))
    with pytest.raises(Refusal, match="count the rows of each class"):
        exercise(f"method: id3\n{rows}")
    assert exercise(f"method: regression-tree\ntarget: 3\n{rows}").name == "decision-tree"


def test_ranks_that_do_not_follow_the_distances_may_be_data():
    rows = "h w Class Distance Rank / 1 2 a 6.7 1 / 3 4 b 1.4 2"
    with pytest.raises(Ambiguity, match="could be part of the working"):
        exercise(f"{KNN}{table(rows)}test: training")


def test_an_ambiguity_crosses_processes():
    with pytest.raises(Ambiguity) as raised:
        exercise(KMEANS + table("A 130/85 / B 110/70"))
    assert pickle.loads(pickle.dumps(raised.value)).readings == raised.value.readings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("method: kmeans\nk: 1\ndata: [[1, 2, 3]]", "only one point"),
        (KNN + "data: [[1, a], [2, a]]\nquery: 1", "every row is of class"),
        (KNN + "data: [[1, a], [2, b]]\nquery: (1, 2)", "has 2 values"),
        (KNN + table("h w C / 1 2 a / 3 4 b") + "query: {age: 1, pay: 2}", "features are h and w"),
        (KNN + table("h C / 170 a / 150 b") + "query: 1.6 m", "values like 170"),
        (KNN + table("h C / 45% a / 90% b") + "query: 0.8", "Write it in %"),
        (KNN + table("h C / 1 a / 2 b / 3 b") + "test: h = 7", "`query: h = 7` in place of `test`"),
        (
            "method: dbscan\neps: 1\nmin_points: 2\nmatrix: [[1], [.2, 1], [.4, .3, 1]]",
            "similarity",
        ),
        ("method: confusion\n" + table("a 1 2 3 / b 4 5 6", "counts"), "square"),
        ("method: confusion\n" + table("7, 3 / 2, 9, Total", "counts"), "not the sum"),
        ("method: confusion\n" + table(",x,y / a,1,2 / b,3,4", "counts"), "columns are x and y"),
        ("method: confusion\n" + table("a b / a 1 2 / b 3 4 / Total 4 7", "counts"), "not the sum"),
    ],
)
def test_nonsense_is_refused(text, message):
    with pytest.raises(Refusal) as refusal:
        exercise(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "rows",
    [
        "Spam  Not Spam / Spam 7 3 / Not Spam 2 9",
        "Predicted Not Spam  Predicted Spam / Actual Not Spam 9 2 / Actual Spam 3 7",
        "| | Actual: 0 | Actual: 1 | / | Predicted: 1 | 2 | 7 | / | Predicted: 0 | 9 | 3 |",
        ",True,False / True,7,3 / False,2,9",
        "Predicted \\ Actual,Y,N / Y,7,2 / N,3,9",
        "Actual\\Predicted,Y,N,Total / Y,7,3,10 / N,2,9,11 / Total,9,12,21",
        "Predicted 0 1 All / Actual / 0 9 2 11 / 1 3 7 10 / All 12 9 21",
        "truth / pred no yes / no 9 3 / yes 2 7",
        ",Actual, / ,yes,no / yes,7,2 / no,3,9",
        "ALL AML / ALL 7 3 / AML 2 9",
        ",Classified positive,Classified negative / Positive class,7,3 / Negative class,2,9",
        ",Ill,Well / Test +,7,2 / Test -,3,9\nrows: predicted",
        "7 3 / 2 9",
        "7 2 / 3 9\nrows: predicted",
    ],
)
def test_a_confusion_matrix_follows_its_headings(rows):
    answer = api.solve(exercise("method: confusion\n" + table(rows, "counts"))).answer
    assert (answer["precision"], answer["recall"]) == pytest.approx((7 / 9, 7 / 10))


def test_a_column_of_counts_repeats_its_rows():
    rows = "y_true y_pred Freq Site / Y Y 7 a / Y N 3 a / N Y 2 b / N N 9 b"
    solution = api.solve(exercise("method: confusion\n" + table(rows)))
    assert solution.answer["accuracy"] == pytest.approx(16 / 21)
    assert "`Site` is left out" in solution.notes[-1]


@pytest.mark.parametrize("key", ["data", "sse"])
def test_a_table_of_sses_is_the_curve(key):
    text = "method: elbow\n" + table("k SSE / 1 900 / 2 400 / 3 60 / 4 50 / 5 45", key)
    assert api.solve(exercise(text)).answer == {"sse": [900, 400, 60, 50, 45], "k": 3}


@pytest.mark.parametrize("pair", ["N Y", "F T", "No_Fraud Fraud", "nonsmoker smoker", "0 2"])
def test_a_class_that_says_no_is_not_the_positive_one(pair):
    no, yes = pair.split()
    problem = {"method": "confusion", "actual": [no, no, yes], "predicted": [no, yes, yes]}
    assert api.solve(problem).answer["recall"] == 1


def test_what_was_merged_is_told_with_every_answer():
    solution = api.solve(exercise(KNN + table("1 Yes / 2 no / 3 YES") + "query: 2"))
    assert solution.as_dict()["notes"] == ["`YES` is read as `Yes`."]
    assert "is read as" in shown(solution.document.brief())
    report = api.check(exercise(KNN + table("1 Yes / 2 no / 3 YES") + "query: 2"), {}).document
    assert "is read as" in " ".join(plain(note, report.notation) for note in report.notes)


def test_a_key_that_the_new_method_lacks_can_be_removed():
    changes = ["method=agglomerative", "linkage=single", "centroids="]
    assert load("kmeans-a1-c2", changes).name == "agglomerative"
    with pytest.raises(Refusal, match="centroid"):
        load("kmeans-a1-c2", ["centroid="])


SAVED = {
    "headed": lambda x, y: x.assign(target=y).to_csv(index=False),
    "pandas index": lambda x, y: x.assign(target=y).to_csv(),
    "R index": lambda x, y: x.assign(Species=y).set_index(x.index + 1).to_csv(quoting=1),
    "R index twice": lambda x, y: pd.concat(
        [(x.index + 1).to_series(x.index, "X"), x, y], axis=1
    ).to_csv(index=False),
    "no header": lambda x, y: x.assign(y=y).to_csv(index=False, header=False),
    "label first": lambda x, y: pd.concat([y, x], axis=1).to_csv(index=False, header=False),
    "kind first": lambda x, y: pd.concat([y.rename("kind"), x], axis=1).to_csv(index=False),
    "id and label first": lambda x, y: pd.concat(
        [pd.Series(x.index * 7919 % 99991 + 842302), "c" + y.astype(str), x], axis=1
    ).to_csv(index=False, header=False),
}


@pytest.mark.parametrize("keys", ["method: knn\nk: 3\ntest: 0.3", "method: kmeans\nk: 3"])
@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_a_real_data_set_is_read_right_or_asked_about(name, form, keys, tmp_path):
    x, y = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
    (tmp_path / "t.csv").write_text(SAVED[form](x[:600], y[:600]))
    found = readings(source_from_text(f"{keys}\ndata: t.csv", folder=tmp_path))
    points = [each.problem.space.data.points for each in found.values()]
    assert any(np.array_equal(each, x[:600]) for each in points), list(found)
    assert len(found) == 1 or form not in ("headed", "pandas index", "R index")


def test_a_workbook_is_read_as_it_is_shown(saved):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.sheet_state = "hidden"
    sheet = book.create_sheet("Marks")
    for row in (("a", "b"), (0.45, 0.5), (0.125, 0.25)):
        book.worksheets[0].append([9, 9])
        sheet.append([None, *row])
    sheet["B2"].number_format, sheet["B3"].number_format = "0%", "0.0%"
    book.active = 1
    book.save(file)
    assert saved(file.getvalue(), name="t.xlsx").data().points.tolist() == [[45, 0.5], [12.5, 0.25]]
    sheet["B4"] = sheet["C4"] = "#REF!"
    book.save(file := io.BytesIO())
    with pytest.raises(Refusal, match="error `#REF!`"):
        saved(file.getvalue(), name="t.xlsx").data()
