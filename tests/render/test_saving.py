"""What a file may replace, and how it is written."""

import csv
import json
import os
import resource
from xml.etree import ElementTree

import pytest

import tutor
from tutor.problem import library
from tutor.render.export import Export
from tutor.render.saving import save

PROBLEM = {"method": "kmeans", "k": 2, "data": [[1, 1], [2, 1], [8, 5]]}


def write(path, text="new\n", kind="text", **options):
    save([(path, Export(text, kind))], **options)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["a.txt", "a.json", "a.md", "a.tex", "a.html"])
def test_a_change_to_a_page_or_its_figure_stops_all_of_it(name, tmp_path):
    first, second = (tutor.solve(PROBLEM | {"k": k}, plots=True) for k in (1, 2))
    second.save(tmp_path / name)
    first.save(tmp_path / name)
    for path, content in files(tmp_path).items():
        path.write_bytes(content.replace(b"1", b"7", 1))
        before = files(tmp_path)
        with pytest.raises(tutor.Refusal, match="has been changed"):
            second.save(tmp_path / name)
        assert files(tmp_path) == before
        path.write_bytes(content)


def test_the_stamp_leaves_each_format_valid(tmp_path):
    solution = tutor.solve(PROBLEM, plots=True)
    for name in ("a.json", "a.md", "a.tex"):
        solution.save(tmp_path / name)
    data = json.loads((tmp_path / "a.json").read_bytes())
    assert data.pop("written_by").startswith("tutor")
    assert data == solution.as_dict()
    assert ElementTree.parse(tmp_path / "a-figures/figure-1.svg").getroot().tag.endswith("svg")
    pdf = (tmp_path / "a-figures/figure-1.pdf").read_bytes()
    *_, offset, end = pdf.split()
    assert (pdf[int(offset) :][:4], end) == (b"xref", b"%%EOF")
    write(tmp_path / "a.csv", 'a,b\n"1\n""2",3\n', "csv")
    with (tmp_path / "a.csv").open() as file:
        head, row = csv.reader(file)
    assert (head, row[:2], len(row)) == (["a", "b", "written_by"], ['1\n"2', "3"], 3)


def test_notes_that_quote_the_output_are_not_the_output(tmp_path):
    write(page := tmp_path / "a.md", kind="markdown")
    page.write_bytes(b"My notes\n" + page.read_bytes())
    with pytest.raises(tutor.Refusal, match="--force"):
        write(page)


def test_an_empty_file_other_line_endings_and_a_quoted_stamp_are_no_loss(tmp_path):
    (page := tmp_path / "a.txt").touch()
    write(page)
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    write(page, page.read_text())
    write(page, "last\n")
    assert page.read_text().startswith("last")


def test_force_spares_the_library(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "folder", lambda: tmp_path)
    (tmp_path / "p.yaml").write_text("k: 2")
    with pytest.raises(tutor.Refusal, match="library"):
        write(tmp_path / "p.yaml", force=True)


def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    real, link, plain = (tmp_path / name for name in ("real", "link", "plain"))
    link.symlink_to("real")
    write(link, "old\n")
    plain.touch()
    assert real.stat().st_mode == plain.stat().st_mode
    real.chmod(0o640)
    write(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert real.read_text().startswith("new")


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    write(page := tmp_path / "a.txt")
    # Root may write anywhere, so a mode would not do.
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(tutor.Refusal, match="read-only"):
        write(page, force=True)


def test_a_named_pipe_stays_one_and_gets_no_stamp(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe)
        assert (reader.read(), pipe.is_fifo()) == (b"new\n", True)


def test_a_write_that_fails_changes_no_file(tmp_path):
    paths = [tmp_path / name for name in "abc"]
    save((path, Export("old\n", "text")) for path in paths)
    before, limits = files(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    texts = ["new\n", "long\n" * 10**6, "new\n"]
    resource.setrlimit(resource.RLIMIT_FSIZE, (4 * 10**6, limits[1]))
    try:
        with pytest.raises(tutor.Refusal, match="too large"):
            save((path, Export(text, "text")) for path, text in zip(paths, texts))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files(tmp_path) == before
