import re

import pytest

from tests.support import shown
from tutor.render.layout.dendrogram import arranged
from tutor.working.figures import Dendrogram
from tutor.working.trace import Document

THREE = Dendrogram(["a", "b", "c"], [(0, 2, 1.0), (3, 1, 2.0)])


def drawn(tree, width=80, unicode=True):
    return shown(Document("", [tree]), width, unicode).rstrip().splitlines()


def test_heights_are_to_scale_and_no_branches_cross():
    assert drawn(THREE, 29) == [
        "  a ──────────┐",
        "              ├─────────┐",
        "  c ──────────┘         │",
        "                        │",
        "  b ────────────────────┘",
        "    ┬─────────┬─────────┬",
        "    0         1         2",
    ]


@pytest.mark.parametrize(("cut", "crossed"), [(0, 3), (0.999, 3), (1, 2), (1.5, 2), (2, 0), (3, 0)])
def test_a_cut_crosses_one_branch_for_each_cluster(cut, crossed):
    assert len(re.findall("┆[─┐┘]", "\n".join(drawn(THREE._replace(cut=cut))))) == crossed


def test_a_cut_far_off_the_scale_does_not_squash_the_tree():
    assert drawn(THREE._replace(cut=100)) == drawn(THREE)


def test_an_inversion_turns_back():
    tree = Dendrogram(["a", "b", "c"], [(0, 1, 2.0), (3, 2, 1.0)])
    assert drawn(tree, 29)[:5] == [
        "  a ────────────────────┐",
        "              ┌─────────┤",
        "  b ──────────┼─────────┘",
        "              │",
        "  c ──────────┘",
    ]


@pytest.mark.parametrize(("highest", "base"), [(0.9, 1), (1, 1), (12, 20), (100, 100)])
def test_similarities_fall_from_a_round_number(highest, base):
    tree = arranged(Dendrogram(["a", "b", "c"], [(0, 1, highest), (3, 2, 0.1)], similarity=True))
    assert (tree.base, tree.top) == (base, 0.1)


def test_close_heights_stay_apart_and_are_told_apart():
    lines = drawn(Dendrogram(["a", "b", "c"], [(0, 1, 1.0), (3, 2, 1.001)]))
    assert lines[1].endswith("├┐")
    assert "1.001" in "".join(lines[-2:])


@pytest.mark.parametrize("width", [30, 80])
def test_long_names_keep_both_ends_within_the_screen(width):
    lines = drawn(THREE._replace(leaves=["start" + "x" * 200 + "end", "東京", "[b]"]), width)
    assert max(map(len, lines)) <= width
    assert "start" in lines[0] and "end" in lines[0] and "[b]" in lines[2]


def test_ascii():
    lines = drawn(THREE._replace(cut=1.5), 29, unicode=False)
    assert lines[2] == "              +----:----+"
    assert all(line.isascii() for line in lines)


def test_one_leaf_and_level_merges():
    assert drawn(Dendrogram(["a"], []))[0] == "  a ─"
    assert drawn(Dendrogram(["a", "b"], [(0, 1, 0.0)]))[:3] == ["  a ┐", "    │", "  b ┘"]


def test_a_chain_of_thousands():
    count = 2000
    merges = [(0, 1, 1.0), *((count + n, n + 2, n + 2.0) for n in range(count - 2))]
    lines = drawn(Dendrogram([f"P{n}" for n in range(count)], merges))
    assert len(lines) == 2 * count + 1
    assert lines[-1].split()[-1] == "1999"


def test_only_a_merge_within_a_cluster_has_its_colour():
    assert [merge.tint for merge in arranged(THREE._replace(tints=[1, 0, 1])).merges] == [1, None]
