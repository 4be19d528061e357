"""Any world as tidy YAML: one file, one spelling for each key, and things by id."""

from typing import Any

import yaml

from adventure.loading.builder import Start, build
from adventure.loading.layout import WORLD
from adventure.loading.sources import Sources
from adventure.model.graph import DIRECTIONS, OPPOSITE
from adventure.schema.diagnostics import Report
from adventure.schema.files import split_lines
from adventure.schema.nodes import Entry, Node
from adventure.schema.strings import fold


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        is_prose = len(data) > 100 and not data.endswith("\n")
        style = "|" if data.endswith("\n") else ">" if is_prose or "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        is_short = all(type(each) is str for each in data) and sum(map(len, data)) < 80
        return self.represent_sequence("tag:yaml.org,2002:seq", data, is_short)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)


def convert(path: str, start: Start = (None, None)) -> tuple[str, Report]:
    report = Report()
    sources = Sources(path, report)
    entry = sources.read()
    world = build(entry, sources.files, report, start)
    data = _plain(entry, "")
    if start != (None, None):
        data["start"] = dict(zip(("row", "column"), world.graph.address(world.start), strict=True))
    drawings = {key: data.pop(key) for key in ("maze", "labyrinth") if key in data}
    ordered = {key: data[key] for key in WORLD.fields if key in data}
    text = yaml.dump(ordered, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110) if ordered else ""
    return text + "".join(block(key, split_lines(drawing.rstrip())) for key, drawing in drawings.items()), report


def block(key: str, lines: list[str]) -> str:
    """A drawing in YAML. The indentation is spelt out if the first row would hide it."""
    indicator = "2" if not lines[0][:1].strip() else ""
    return f"{key}: |{indicator}\n" + "".join(f"  {line}".rstrip() + "\n" for line in lines)


def _plain(value: Any, key: str) -> Any:
    if isinstance(value, Node):
        return value.value
    if isinstance(value, list):
        if value and all(isinstance(each, Entry) and "id" in each for each in value):
            return _named(value, key)
        parts = [_plain(each, key) for each in value]
        return (
            parts[0]
            if len(parts) == 1 and key not in ("rules", "do", "instead", "description", "say", "then", "else")
            else parts
        )
    if isinstance(value, Entry):
        return {
            name: _plain(each, name)
            for name, each in value.items()
            if each != [] or name in ("collect", "do", "instead", "any")
        }
    if isinstance(value, dict):
        return {name.value: _plain(each, key if key == "topics" else "") for name, each in value.items()}
    return value


def _named(entries: list[Entry], key: str) -> Any:
    records = [_tidy(entry, key) for entry in entries]
    ids = [record["id"] for record in records]
    if all(len(entry) == 1 for entry in entries) and key != "rooms":
        return ids
    if len(set(map(fold, ids))) < len(ids):
        return records
    return {record.pop("id"): record for record in records}


def _tidy(entry: Entry, key: str) -> dict[str, Any]:
    record: dict[str, Any] = _plain(entry, key)
    if record.get("name") == record["id"] and len(record) > 2:
        del record["name"]
    if key == "rooms":
        exits = {}
        for name in [name for name in record if name in OPPOSITE or name == "neighbors"]:
            written = record.pop(name) if name == "neighbors" else {name: record.pop(name)}
            exits.update({DIRECTIONS.get(fold(word), word): to for word, to in written.items() if to})
        contents = {name: record.pop(name) for name in ("creatures", "items") if name in record}
        record |= ({"neighbors": exits} if exits else {}) | contents
    return record
