from tests.support import shown
from tutor import api
from tutor.questions.statement import statement
from tutor.working.trace import Document


def test_a_statement_gives_every_value_of_a_long_setting():
    memberships = [[0.25, 0.75]] * 7 + [[0.9, 0.1]] * 6 + [[0.6, 0.4]]
    problem = {"method": "fuzzy-cmeans", "data": list(range(14)), "memberships": memberships}
    text = " ".join(shown(Document("", statement(api.load(problem)))).split())
    assert text.count("(0.25, 0.75)") == 7 and "(0.9, 0.1) and (0.6, 0.4)." in text


def test_a_number_elsewhere_in_the_question_does_not_stand_for_a_setting():
    def stated(question):
        problem = {"method": "dbscan", "data": [1, 2, 9], "eps": 2, "min_points": 3}
        return shown(Document("", statement(api.load(problem | {"question": question}))))

    assert "Use ε = 2 and MinPts = 3" in stated("Question 2. Cluster these. [3 marks]")
    assert "Use" not in stated("Cluster these with ε = 2 and MinPts = 3.")


def test_a_list_of_ties_that_is_cut_short_says_so():
    problem = {"method": "kmeans", "data": [0, 2, *[1] * 30], "centroids": [0, 2]}
    assert "more ties" in api.solve(problem).ties[-1]
    assert "more ties" not in api.solve("kmeans-six-points").ties[-1]
