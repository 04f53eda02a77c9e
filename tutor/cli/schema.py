"""`tutor schema`"""

from tutor.render.export import Export

from .output import Destination, FileOption, ForceOption


def command(file: FileOption = None, force: ForceOption = False) -> None:
    """Make a JSON Schema of problem files, for editors.

    \b
    Example:
      tutor schema -o tutor.schema.json
    """
    import json

    from tutor.api.solving import schema

    Destination(file, force).send(Export(json.dumps(schema(), indent=2) + "\n", "json"))
