from tests.support import shown
from tutor.working.figures import Graph, Vertex
from tutor.working.trace import Document

NAMES = ["Outlook", "Humidity", "Yes", "Wind", "No", "Yes", "No", "Yes"]
BRANCHES = [(0, 1, "Sunny"), (0, 2, "Overcast"), (0, 3, "Rain"), (1, 4, "High"), (1, 5, "Normal")]
TREE = Graph(list(map(Vertex, NAMES)), [*BRANCHES, (3, 6, "Strong"), (3, 7, "Weak")])


def network(names, *edges):
    return Graph(list(map(Vertex, names)), [(*map(names.index, edge), "") for edge in edges])


def drawn(graph, width=80, **how):
    return shown(Document("", [graph]), width, **how).rstrip().splitlines()


def test_a_tree_is_drawn_from_the_top_down():
    assert drawn(TREE)[:5] == [
        "                 Outlook",
        "       ┌────────────┼───────────┐",
        "     Sunny      Overcast      Rain",
        "       │            │           │",
        "   Humidity        Yes        Wind",
    ]


def test_a_wide_tree_is_an_outline():
    assert drawn(TREE, 30)[:4] == [
        "  Outlook",
        "  ├─ Sunny → Humidity",
        "  │  ├─ High → No",
        "  │  └─ Normal → Yes",
    ]


def test_parents_share_a_bar_only_if_each_leads_to_every_child_on_it():
    assert drawn(network("BEAJM", "BA", "EA", "AJ", "AM"))[:4] == [
        "  B    E",
        "  └──┬─┘",
        "     ↓",
        "     A",
    ]
    assert drawn(network("ABCD", "AC", "BC", "BD")) == ["  A → C", "  B → C and D"]


def test_an_edge_that_skips_a_layer_is_not_lost():
    assert drawn(network("ABC", "AB", "BC", "AC")) == ["  A → B and C", "  B → C"]


def test_it_can_be_drawn_in_ascii():
    assert "".join(drawn(network("ABC", "AC", "BC"), unicode=False)).isascii()


def test_children_stand_under_their_parents():
    top, *_, bottom = drawn(network("ABCD", "AD", "BC"))
    assert (top.split(), bottom.split()) == (["A", "B"], ["D", "C"])
