import json

import pytest

import tutor
from tests.study.stepping.test_stepper import LESSON, TALL, Learner, at_first_prediction
from tests.support import Session, run
from tutor.study.history.store import Store

PROBLEM = "kmeans-a1-c2"
SAVED = f"{PROBLEM}-answers.yaml"
ROW, SLIP = "5 4.24 3.16", "5 4.42 3.16"
CLUSTERS = "A1; A3 B1 B2 B3 C2; A2 C1"
TREE = "decision-tree-play-tennis"


def typed(*lines, problem=PROBLEM, options=()):
    done = run("check", problem, *options, stdin="".join(f"{line}\n" for line in lines))
    return " ".join(done.stdout.split())


def finished():
    return [attempt for attempt in Store.to_read().attempts() if attempt.finished]


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ([ROW], 1),
        ([SLIP, "<", ROW], 1),
        ([SLIP, ROW], 0.83),
        ([SLIP, "4.24"], 0.83),
        ([SLIP, "<", "4.3", "<", ROW], 0.83),
        ([SLIP, ""], 0.66),
        ([SLIP, "", "<", ROW], 0.66),
        (["", "<", ROW], 0),
    ],
)
def test_what_a_row_earns_at_the_prompt_and_from_its_file(lines, score):
    assert f" {score} out of 16.5" in typed(*lines)
    assert tutor.check(PROBLEM, SAVED).score == score


def test_the_value_waits_for_the_second_try_and_is_then_marked_in_its_table():
    before, after = typed(SLIP, "4.3").split("A2 > 4.3")
    assert "Not right: 4.42 for M2." in before
    assert "4.24" not in before
    assert "It should be 4.24." in after
    assert "5.00 [4.30] 3.16" in after


def test_the_report_says_why_a_second_try_lost_marks():
    assert "Put right at the second try" in typed(SLIP, ROW).partition("Step by step")[2]


def test_full_asks_for_every_row():
    assert "A1 >" not in typed()
    assert "A1 >" in typed(options=["--full"])


def test_rows_on_one_line_and_same():
    text = typed(ROW, "same", CLUSTERS, "2 10; 6 6; 1.5 3.5", ">", "same")
    assert "there is none here" in text
    assert "centroids 3/3" in text
    assert "clusters = A1; A3" in text


def test_two_numbers_for_one_are_not_half_taken():
    text = typed("", "1 3", "0.971 0 0.971", problem=TREE)
    assert "Type one value, or all 3 that are left; that is 2." in text
    assert "branches 3/3" in text


def test_show_and_help():
    text = typed(ROW, "help", "show")
    assert "Go back, to correct a typo" in text
    assert text.count("Put the points A1 to C2") == 2
    assert "distances A2: 5, 4.24, 3.16" in text


def test_the_numbers_stay_in_view_and_running_again_goes_on():
    first = Session("check", PROBLEM)
    first.answer("A2 > ", ROW)
    first.answer("clusters > ", CLUSTERS)
    first.answer("M1 > ", "2 10; 6 6; 1.5 3.5")
    first.wait("B2 > ")
    view = " ".join(" ".join(first.screen.display).split())
    assert all(words in view for words in ("B2 7 5", "M3: 1.5, 3.5", "Put the points"))
    assert "M1 = A1" not in view
    first.press("quit\r")
    first.finish()
    assert "To work from" not in first.text
    assert not finished()
    again = Session("check", PROBLEM)
    again.answer("Go on from there? (y/n) > ", "y")
    again.answer("B2 > ", "end")
    again.finish()
    assert [(a.kind, a.topic, a.item, a.score) for a in finished()] == [
        ("check", "kmeans", "kmeans", 3)
    ]


def test_only_ones_own_file_counts_and_only_once(tmp_path):
    file = tmp_path / "a.yaml"
    file.write_text("sse: 14.33")
    tutor.check(PROBLEM, file)
    run("check", PROBLEM, file, file)
    assert not finished()
    run("check", PROBLEM, file)
    run("check", PROBLEM, file)
    assert [attempt.kind for attempt in finished()] == ["check"]


def test_a_damaged_store_does_not_spoil_a_check(home, tmp_path):
    (home / "progress.sqlite").write_text("not a database, and long enough to be looked at" * 9)
    (tmp_path / "a.yaml").write_text("sse: 14.33")
    done = run("check", PROBLEM, tmp_path / "a.yaml", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["score"]) == (0, 1)
    assert "will not count in your progress" in done.stderr
    assert "1 out of 16.5" in typed(ROW, "end")


def test_a_lesson_goes_on_and_counts_when_it_is_finished():
    first = Learner(*LESSON, size=TALL)
    first.at_footer()
    assert "w why" not in first.visible
    assert first.after("  ").startswith("step 3 of")
    first.press("q")
    first.finish()
    assert not finished()
    again = Learner(*LESSON, size=TALL)
    again.answer("Go on from there? (y/n) > ", "y")
    assert again.position().startswith("step 3 of")
    again.press("a")
    again.finish()
    assert [(a.kind, a.item, a.score) for a in finished()] == [("lesson", "lesson/kmeans", None)]


def test_a_guess_has_help_and_a_second_try():
    learner = at_first_prediction()
    learner.press("help\r")
    learner.answer("Your guess: ", "{A1} {A2} {A3 B1 B2 B3 C1 C2}")
    learner.answer("Your guess: ", CLUSTERS)
    learner.at_footer()
    assert "gets a second try" in learner.text
    assert "Right: A1;" in learner.text
