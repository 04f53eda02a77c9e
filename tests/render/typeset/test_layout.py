import json

import pytest

from tutor.render.export import render
from tutor.working.blocks import Blanks, Room
from tutor.working.prose import say
from tutor.working.trace import Document, section

PART = say("First this.\n\nThen that.")._replace(marks="3 marks")
PAPER = Document("Paper", [Blanks(["Name & <id>"])], [section("Question 1", PART, Room(4))])


@pytest.mark.parametrize(
    ("format", "blank", "line"),
    [
        ("html", "<div>Name &amp; &lt;id&gt;</div>", "<div></div>"),
        ("latex", "\\blank{Name \\& ", "\\ruled\n"),
        ("markdown", "Name &amp; &lt;id&gt;: \\_", "\\_" * 60),
    ],
)
def test_a_paper_has_blanks_room_and_marks_after_the_last_paragraph(format, blank, line):
    text = render(PAPER, format).text
    assert blank in text
    assert text.count(line) == 4
    assert text.count("3 marks") == 1
    assert text.index("3 marks") > text.index("Then that.")


@pytest.mark.parametrize("size", [1, 13, 14, 15, 16, 40])
def test_marks_end_at_the_right_margin_of_a_text_file(size):
    part = say("word " * size)._replace(marks="3 marks")
    lines = render(Document("", [part]), "text").text.splitlines()
    assert [len(line) for line in lines if line.endswith(" [3 marks]")] == [80]


def test_json_holds_a_papers_blocks():
    data = json.loads(render(PAPER, "json").text)
    part, room = data["steps"][0]["blocks"]
    assert data["opening"] == [{"kind": "blanks", "labels": ["Name & <id>"]}]
    assert (part["marks"], room) == ("3 marks", {"kind": "room", "lines": 4})
