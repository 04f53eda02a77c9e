import json
from datetime import UTC, date, datetime, timedelta

from tests.support import run, shown
from tutor.study.history.overview import overview
from tutor.study.history.progress import Progress
from tutor.study.history.schedule import LONGEST_GAP, most_needed, standings
from tutor.study.history.store import Attempt, Slipped, Store, new_id

NOW = datetime(2030, 3, 1, 12, tzinfo=UTC)


def done(item, share, days_ago=0.0, kind="practice", topic=None, hints=0):
    at = (NOW - timedelta(days_ago)).isoformat()
    return Attempt(new_id(), kind, topic or item, item, "", at, at, 10 * share, 10, hints)


def test_the_better_it_went_the_later_it_comes_round():
    attempts = [done("knn", 0.3), done("svm", 1, hints=2), done("kmeans", 1)]
    failed, helped, right = (s.due - NOW for s in standings(attempts, NOW).values())
    assert failed == timedelta(minutes=10) < timedelta(days=1) <= helped < right


def test_passing_scores_lengthen_the_gap_even_after_a_failure():
    def gap(*shares):
        history = [done("knn", share, 7 * weeks) for weeks, share in enumerate(shares[::-1])]
        return standings(history, NOW)["knn"].due - NOW

    assert timedelta(1) <= gap(0.85) < gap(0.85, 0.85) < gap(*[0.85] * 8)
    assert gap(*[0.85] * 8) > timedelta(7)
    assert gap(1, 1, 0.3) == timedelta(minutes=10)
    assert gap(1, 1, 0.3, 0.7) >= timedelta(1)


def test_no_gap_outgrows_the_limit_or_passes_the_exam():
    history = [done("knn", 1, days) for days in (200, 150, 90, 30, 0)]
    assert standings(history, NOW)["knn"].due == NOW + timedelta(LONGEST_GAP)
    for days in (1, 2, 20):
        exam = NOW.astimezone().date() + timedelta(days)
        due = standings(history, NOW, exam)["knn"].due
        assert due > NOW
        assert due.astimezone().date() < exam


def test_what_is_due_comes_first_then_the_weak_then_the_new():
    known = standings([done("good", 1), done("weak", 0.2), done("due", 1, 20)], NOW)
    assert most_needed(["good", "new", "weak", "due"], known, NOW) == ["due", "weak", "new", "good"]


def test_mastery_needs_evidence_and_fades():
    store = Store.open()
    store.save(done("knn", 1), done("knn", 1), done("svm", 1))
    store.save(done("kmeans", 1, 60), done("kmeans", 1, 60))
    mastery = {row.topic: row.mastery for row in Progress(store, NOW).topics()}
    assert (mastery["knn"], mastery["svm"]) == (1, 0.5)
    assert 0.5 < mastery["kmeans"] < 0.8


def test_the_page_names_the_commonest_mistake_and_what_is_due():
    store = Store.open()
    attempts = [done("knn", 0.5, 2), done("kmeans", 0.5, 1)]
    slips = [Slipped(a.id, "no square root", "Take the root.") for a in attempts]
    store.save(*attempts, slips=[*slips, Slipped(attempts[1].id, "stopped early", "Go on.")])
    store.save(done("svm-aim", 0, 1, "quiz", "svm"), done("own/x/y", 0, 1, "quiz", "x"))
    page = shown(overview(Progress(store, NOW)))
    assert page.index("No square root, in 2 problems (kmeans, knn)") < page.index("Stopped early")
    assert "Next is knn: lesson." in page
    assert "outside the course is kept: x." in page


def test_progress_is_exported_and_reset_only_when_confirmed():
    exam = date.today() + timedelta(9)
    Store.open().save(done("knn", 1), written={("distances", "P1"): "6.71"})
    assert "in 9 days" in run("progress", "--exam-date", exam).stdout
    for reply in ("n\n", "quit\nyes\n", ""):
        assert run("progress", "--reset", stdin=reply).returncode == 2
    data = json.loads(run("progress", "--format", "json").stdout)
    assert data["exam_date"] == exam.isoformat()
    assert data["attempts"][0]["answers"] == {"distances/P1": "6.71"}
    assert run("progress", "--reset", stdin="yes\n").returncode == 0
    assert (Store.to_read().attempts(), Store.to_read().exam_date()) == ([], None)


def test_an_ambiguous_or_past_exam_date_is_refused():
    for day, message in (("01/02/2099", "year, month and day"), ("2001-01-01", "has passed")):
        refused = run("progress", "--exam-date", day)
        assert refused.returncode == 2
        assert message in " ".join(refused.stderr.split())
