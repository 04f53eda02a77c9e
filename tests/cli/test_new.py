import json

import jsonschema
import pytest
import yaml

from tests.support import run
from tutor import api
from tutor.cli.new import command
from tutor.methods.registry import METHODS
from tutor.problem import library
from tutor.problem.refusal import Refusal


@pytest.mark.parametrize("method", METHODS)
def test_a_new_problem_solves(method, tmp_path):
    command(method, str(tmp_path / "p.yaml"))
    solution = api.solve(tmp_path / "p.yaml")
    assert (solution.method, bool(solution.answer)) == (method, True)


def test_nothing_is_written_over(tmp_path):
    mine = tmp_path / "kmeans.yaml"
    mine.write_text("mine")
    assert "tutor solve kmeans-2.yaml" in run("new", "K-Means", cwd=tmp_path).stdout
    with pytest.raises(Refusal, match="your own work"):
        command("knn", str(mine))
    assert mine.read_text() == "mine"


def test_the_schema_takes_the_library_and_finds_mistakes():
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for name in library.names():
        validator.validate(yaml.safe_load(library.path(name).read_bytes()))
    for wrong in ({"linkage": "single"}, {"k": 0}, {"metric": "crow"}):
        assert not validator.is_valid({"method": "kmeans", **wrong})
