"""Kinds: defaults that items, creatures and rooms take on by saying what they are."""

from collections.abc import Iterable

from adventure import limits
from adventure.loading.layout import ITEM, TRAITS
from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import Record
from adventure.schema.strings import fold, quoted

#: What any thing is, without saying so.
SORTS = ("thing", "item", "creature", "animal", "npc")
_TRAITS_OF = {"creature": {"fixed", "plural"}, "room": set()}
_JOINED = ("aliases", "accepts", "items")


class Kinds:
    def __init__(self, world: Entry, report: Report) -> None:
        self.report = report
        self.entries = dict[str, Entry]()
        for entry in world.get("kinds", ()):
            if (name := fold(entry["id"])) in self.entries or name in SORTS:
                report.error(entry.node, "duplicate-id", f"there is already a kind called {quoted(name)}")
            self.entries.setdefault(name, entry)
        self._lineages: dict[str, list[str]] = {}
        for name in self.entries:
            self._lineage(name, ())

    def _lineage(self, name: str, below: tuple[str, ...]) -> list[str]:
        """A kind and all that it is of, most general first."""
        if name not in self._lineages:
            entry = self.entries.get(name)
            if entry and (name in below or len(below) > limits.NESTING):
                problem = "is a kind of itself" if name in below else f"is more than {limits.NESTING} kinds deep"
                self.report.stop(entry.at("is"), "circular", f"{quoted(name)} {problem}")
            parents = [*TRAITS.get(name, ()), *(entry.get("is", ()) if entry else ())]
            self._lineages[name] = [*self._ancestry(parents, (*below, name)), name]
        return self._lineages[name]

    def _ancestry(self, parents: Iterable[str | Node], below: tuple[str, ...] = ()) -> list[str]:
        names = list[str]()
        for parent in parents:
            if isinstance(parent, Node) and fold(parent.value) not in self.entries:
                self.report.unknown(parent, "trait", parent.value, [*TRAITS, *self.entries])
            else:
                names += self._lineage(fold(parent.value) if isinstance(parent, Node) else parent, below)
        return list(dict.fromkeys(names))

    def applied(self, entry: Entry, record: Record) -> Entry:
        """With its kinds' keys filled in, and all its kinds and traits under `is`. Later kinds override earlier."""
        if "is" not in entry:
            return entry
        kinds = self._ancestry(entry["is"])
        filled = Entry()
        filled.node, filled.nodes = entry.node, {}
        for trait in kinds if record is not ITEM else ():
            if trait in TRAITS and trait not in _TRAITS_OF[record.kind]:
                self.report.error(entry.at("is"), "unknown-trait", f"only an item can be {quoted(trait)}")
        for source in (*(self.entries[kind] for kind in kinds if kind in self.entries), entry):
            if strange := [key for key in source if key not in record.fields]:
                message = f"the kind {quoted(source['id'])} has '{strange[0]}', which no {record.kind} can have"
                self.report.error(entry.at("is"), "wrong-kind", message)
            for key in (key for key in source if key not in strange):
                filled[key] = (
                    filled[key] + source[key]
                    if key in _JOINED and key in filled
                    else _over(source[key], filled.get(key))
                )
                filled.nodes[key] = source.at(key)
        filled["is"] = kinds
        return filled


def _over(own: object, default: object) -> object:
    """Tables, such as counters and details, are overridden a row at a time, and a counter a key at a time."""
    if type(own) is not dict or type(default) is not dict:
        return own
    rows = {fold(key.value): (key, value) for key, value in default.items()}
    for key, value in own.items():
        _, usual = rows.get(fold(key.value), (key, None))
        if isinstance(usual, Entry) and isinstance(value, Entry) and usual.keys() <= {"start", "min", "max"}:
            value, written = Entry(usual | value), value
            value.node, value.nodes = written.node, written.nodes
        rows[fold(key.value)] = key, value
    return dict(rows.values())
