"""Reading the lessons and the questions that come with the program."""

from pathlib import Path
from typing import Any

import yaml

from tutor.problem.files import read_bytes
from tutor.problem.limits import MOST_YAML_BYTES


def load_content(file: Path) -> Any:
    """Every value is text. The tests have checked these files, so they are read the quick way."""
    # The C loader is ten times as fast, but PyYAML can be built without it.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load(read_bytes(file, MOST_YAML_BYTES), loader)
