"""Finding a world by path or bundled name, and loading it."""

import os

from adventure.collector import collector_paused
from adventure.loading.builder import Start, build
from adventure.loading.sources import Sources
from adventure.model.world import World
from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Node

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# A wheel has the worlds inside the package; a checkout has them beside it.
_INSIDE = os.path.join(_PACKAGE, "worlds")
BUNDLED = _INSIDE if os.path.isdir(_INSIDE) else os.path.join(os.path.dirname(_PACKAGE), "worlds")


def bundled(folder: str = "", extension: str = ".yaml") -> dict[str, str]:
    """The path of each bundled world, or of each file of another kind in a subfolder, by name."""
    names = sorted(name for name in os.listdir(os.path.join(BUNDLED, folder)) if name.endswith(extension))
    return {name.removesuffix(extension): os.path.join(BUNDLED, folder, name) for name in names}


def find(name: str, known: dict[str, str], kind: str = "world") -> str:
    """A file of that name comes before a bundled one."""
    if os.path.exists(name) and not (os.path.isdir(name) and name in known):
        return name
    if name.lower() in known:
        return known[name.lower()]
    report = Report()
    folder = os.path.dirname(name)
    try:
        nearby = [os.path.join(folder, each) for each in os.listdir(folder or ".")]
    except OSError, ValueError:
        nearby = []
    match = report.suggest(name, [*known, *nearby], 0.7)
    advice = f"did you mean '{match}'?" if match else f"the bundled ones are {', '.join(known)}"
    report.stop(Node("", 0, name), "no-file", f"no such file or bundled {kind}; {advice}")


def load(world: str | os.PathLike[str], *, row: int | None = None, column: int | None = None) -> World:
    """Load a world from a path or by its bundled name. `row` and `column` set the start on a grid.

    Raises LoadError, whose `diagnostics` list every mistake.
    """
    return _built(Sources(find(os.fspath(world), bundled()), Report()), (row, column))


def loads(text: str, *, row: int | None = None, column: int | None = None) -> World:
    """Load a world from its text: YAML, JSON, XML or a maze. It can name no other file."""
    return _built(Sources("<text>", Report(), text), (row, column))


def _built(sources: Sources, start: Start) -> World:
    with collector_paused():
        return build(sources.read(), sources.files, sources.report, start)
