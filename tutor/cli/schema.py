"""`tutor schema`"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tutor.methods import registry
from tutor.render.export import Export

from .output import Destination, FileOption, ForceOption

if TYPE_CHECKING:
    from tutor.problem.keys import Key


def command(file: FileOption = None, force: ForceOption = False) -> None:
    """Make a JSON Schema of problem files, for editors.

    \b
    Example:
      tutor schema -o tutor.schema.json
    """
    import json

    Destination(file, force).send(Export(json.dumps(schema(), indent=2) + "\n", "json"))


def schema() -> dict[str, Any]:
    from tutor.methods.exercise import COMMON_KEYS

    common = _properties(COMMON_KEYS)
    names = {name: [name, *listing.aliases] for name, listing in registry.METHODS.items()}
    common["method"] |= {"enum": [word for words in names.values() for word in words]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A problem for tutor",
        "type": "object",
        "required": ["method"],
        "properties": common,
        "allOf": [
            {
                "if": {"required": ["method"], "properties": {"method": {"enum": words}}},
                "then": {
                    "properties": dict.fromkeys(common, True)
                    | _properties(registry.method(name).keys),
                    "additionalProperties": False,
                },
            }
            for name, words in names.items()
        ],
    }


def _properties(keys: Iterable["Key[Any]"]) -> dict[str, Any]:
    return {
        spelling: {"description": key.help, **key.kind.schema}
        for key in keys
        for spelling in (key.name, *key.aliases)
    }
