import pytest

from tutor.problem import keys
from tutor.problem.given import Given
from tutor.problem.source import open_source, source_from_text

KEYS = (
    *keys.TABLE_KEYS,
    keys.QUERY,
    keys.MATRIX,
    keys.SIMILARITY,
    keys.POSITIVE,
    keys.NEGATIVE,
    keys.Key("centroids", keys.raw(), "Where to start."),
)


@pytest.fixture
def given(tmp_path):
    """The keys of YAML text, or of a dict. Files are looked for in `tmp_path`."""

    def read(problem):
        if isinstance(problem, str):
            return Given(source_from_text(problem, "p.yaml", tmp_path), KEYS)
        return Given(open_source(problem), KEYS)

    return read


@pytest.fixture
def pasted(given):
    """The keys of a problem with this block under `key`, and `more` lines after it."""

    def read(block, more="", key="data"):
        lines = "".join(f"  {line}\n" for line in block.split("\n"))
        return given(f"{key}: |\n{lines}{more}")

    return read


@pytest.fixture
def saved(given, tmp_path):
    """The keys of a problem whose data is a file with this content."""

    def read(content, more="", name="t.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return given(f"data: {{file: {name}}}\n{more}")

    return read
