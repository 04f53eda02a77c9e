from tests.support import shown
from tutor import api
from tutor.working.trace import Document


def test_a_statement_gives_every_value_of_a_long_setting():
    memberships = [[0.25, 0.75]] * 7 + [[0.9, 0.1]] * 6 + [[0.6, 0.4]]
    problem = {"method": "fuzzy-cmeans", "data": list(range(14)), "memberships": memberships}
    text = " ".join(shown(Document("", api.load(problem).statement())).split())
    assert f"Use `memberships: {memberships}`." in text
