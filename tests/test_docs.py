"""Every example in the README and the manual runs, and prints what the page says that it does."""

import os
import re
import subprocess
import sys

import pytest

from tests.support import ROOT, environment
from tutor import api
from tutor.problem.source import source_from_text

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"(?:<!-- (\S+) -->\n+)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def shell(line, folder):
    function = f'tutor() {{ "{sys.executable}" -m tutor "$@"; }}; '
    return subprocess.run(
        ["bash", "-c", function + line],
        cwd=folder,
        env=environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def check_session(text, folder):
    for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        done = shell(line, folder)
        assert "Traceback" not in done.stderr, line
        # A refusal is right only where the page shows it.
        assert done.returncode in (0, 1) or expected.strip(), (line, done.stderr)
        rest = done.stdout + done.stderr
        for part in re.split(r"^ *\.\.\.\n", expected, flags=re.MULTILINE):
            assert part.strip("\n") in rest, (line, done.stdout + done.stderr)
            rest = rest.partition(part.strip("\n"))[2] if part.strip() else rest


@every_page
@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
def test_the_examples_run(page, tmp_path):
    program = ""
    for name, language, text in FENCE.findall(page.read_text("utf-8")):
        named = re.match(r"# (\S+\.yaml)\n", text) if language == "yaml" else None
        if name or named:
            (tmp_path / (name or named[1])).write_text(text, "utf-8")
        elif language == "yaml" and re.search("^method:", text, re.MULTILINE):
            assert api.solve(source_from_text(text, page.name, tmp_path)).answer
        if language == "console":
            check_session(text, tmp_path)
        program += text * (language == "python")
    if page.stem == "architecture":
        program += "METHOD.solve([2, 4, 9], sheet := Sheet())\n"
        program += "assert sheet.answer == {'deviation': 13**0.5}"
    if program:
        done = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path,
            env=environment(),
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them: a heading that is repeated gets -1, -2 and so on."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return {f"{name}-{n}" if n else name for name in names for n in range(names.count(name))}


@every_page
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [p.name for p in PAGES[1:] if p.relative_to(ROOT).as_posix() not in readme] == []
