"""The building blocks that declare the world format. Each reads a node and describes itself as JSON Schema."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Entry, Node
from adventure.schema.strings import fold, fold_keyword, listed, quoted

Schema = dict[str, Any]
_SCALAR = ["string", "number", "boolean", "null"]
_NESTED: dict[type, str] = {dict: "keys and values", list: "a list"}
_TRUTH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False, "never": False}


class Shape:
    expected = "text"
    keeps_empty = False

    def read(self, node: Node, report: Report) -> object:
        """The checked value, or None after reporting why there is none."""
        return self.convert(node, report) if type(node.value) is str else self.reject(node, report)

    def convert(self, node: Node, report: Report) -> object:
        raise NotImplementedError

    def reject(self, node: Node, report: Report) -> Any:
        found = _NESTED.get(type(node.value)) or quoted(node.value)
        advice = "; put text that holds ': ' or brackets in quotes" if self.expected == "text" else ""
        report.error(node, "wrong-type", f"expected {self.expected}, found {found}{advice}")

    def schema(self, definitions: Schema) -> Schema:
        return {"type": _SCALAR}


class Text(Shape):
    def __init__(self, keeps_empty: bool = False) -> None:
        self.keeps_empty = keeps_empty

    def convert(self, node: Node, report: Report) -> object:
        return node.value.strip()


class Name(Shape):
    def convert(self, node: Node, report: Report) -> object:
        return " ".join(node.value.split()) or None


class Reference(Shape):
    """Text that is looked up or parsed later, so it keeps its place."""

    expected = "a name"

    def convert(self, node: Node, report: Report) -> object:
        return node


class Flag(Shape):
    """Yes or no, or one of some `others`."""

    def __init__(self, *others: str) -> None:
        self.meanings = _TRUTH | {word: word for word in others}
        self.expected = listed(["yes", "no", *others], "or")

    def convert(self, node: Node, report: Report) -> object:
        meaning = self.meanings.get(fold(node.value))
        return self.reject(node, report) if meaning is None else meaning

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [{"type": "boolean"}, _spelt(self.meanings)]}


class Number(Shape):
    def __init__(self, low: int = -(10**9), high: int = 10**9, or_no: bool = False) -> None:
        self.low = low
        self.high = high
        self.or_no = or_no
        self.expected = f"a whole number from {low:,} to {high:,}{', or no' if or_no else ''}"

    def convert(self, node: Node, report: Report) -> object:
        if self.or_no and _TRUTH.get(fold(node.value)) is False:
            return False
        try:
            number = int(node.value.rstrip("0")[:-1] if re.fullmatch(r".*\d\.0+", node.value) else node.value)
        except ValueError:
            return self.reject(node, report)
        return number if self.low <= number <= self.high else self.reject(node, report)

    def schema(self, definitions: Schema) -> Schema:
        number = {"type": "integer", "minimum": self.low, "maximum": self.high}
        refusals = [{"const": False}, _spelt(word for word, truth in _TRUTH.items() if not truth)]
        return {"anyOf": [number, {"type": "string", "pattern": r"^[-+]?\d+$"}, *refusals * self.or_no]}


class Amount(Number):
    """A number; or else a counter's name or dice, as a node."""

    def convert(self, node: Node, report: Report) -> object:
        return node if re.search(r"[^\W\d_]", node.value) else super().convert(node, report)

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [*super().schema(definitions)["anyOf"], {"type": "string", "pattern": r"[^-+.,\d\s]"}]}


class Choice(Shape):
    """One that `is_open` takes the author's own words too, as nodes to be looked up later."""

    def __init__(self, kind: str, *choices: str, is_open: bool = False, **synonyms: str) -> None:
        self.is_open = is_open
        self.kind = kind
        self.choices = list[str]()
        self.spellings = dict[str, str]()
        self.extend(choices)
        self.spellings |= synonyms

    def extend(self, choices: Iterable[str]) -> None:
        added = list(choices)
        self.choices += added
        self.expected = f"one of: {', '.join(self.choices)}"
        self.spellings |= {fold_keyword(choice): choice for choice in added}

    def convert(self, node: Node, report: Report) -> object:
        choice = self.spellings.get(node.value) or self.spellings.get(fold_keyword(node.value))
        if choice is None and self.is_open:
            return node
        if choice is None:
            report.unknown(node, self.kind, node.value, self.choices)
        return choice

    def schema(self, definitions: Schema) -> Schema:
        # YAML 1.1 editors read `on` and `off` as booleans.
        booleans = [{"type": "boolean"}] if "on" in self.choices else []
        others = {"type": "string"} if self.is_open else _spelt(self.spellings)
        return {"anyOf": [{"enum": list(self.choices)}, others, *booleans]}


class Many(Shape):
    """A list, or one value standing for a list of one."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def read(self, node: Node, report: Report) -> object:
        children = node.value if type(node.value) is list else [node]
        values = [self.shape.read(child, report) for child in children if child.value != ""]
        return [value for value in values if value is not None]

    def schema(self, definitions: Schema) -> Schema:
        one = self.shape.schema(definitions)
        return {"anyOf": [{"type": "array", "items": one}, one]}


class Either(Shape):
    """One shape for plain text, and another for keys or a list."""

    def __init__(self, plain: Shape, nested: Shape) -> None:
        self.plain = plain
        self.nested = nested
        self.keeps_empty = plain.keeps_empty

    def read(self, node: Node, report: Report) -> object:
        return (self.plain if type(node.value) is str else self.nested).read(node, report)

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [self.plain.schema(definitions), self.nested.schema(definitions)]}


class Table(Shape):
    """Keys of the author's choosing. Reads as a dict from each key, as a node, to its value."""

    expected = "keys and values"

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def read(self, node: Node, report: Report) -> object:
        if type(node.value) is not dict:
            return self.reject(node, report)
        table = {}
        for key, child in node.value.items():
            if (value := self.shape.read(child, report)) is not None:
                table[Node(key, child.line, child.file)] = value
        return table

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "object", "additionalProperties": _or_empty(self.shape.schema(definitions))}


class Field:
    """A key of a record: its shape, a line of help for editors, and its other spellings."""

    def __init__(self, shape: Shape, about: str, *synonyms: str) -> None:
        self.shape = shape
        self.about = about
        self.synonyms = synonyms


class Record(Shape):
    """Known keys. With `short`, plain text stands for a record with only that key.

    `example` shows how one is written, and `slips` has advice for keys that people expect it to have.
    """

    def __init__(
        self, kind: str, fields: Mapping[str, Field], short: str = "", example: str = "", slips: Mapping[str, str] = {}
    ) -> None:
        self.kind = kind
        self.short = short
        self.slips = slips
        self.expected = f"keys and values{f', such as {example}' if example else ''}"
        self.fields: dict[str, Field] = {}
        self._spellings: dict[str, tuple[str, Shape]] = {}
        self.extend(fields)

    def extend(self, fields: Mapping[str, Field]) -> None:
        self.fields.update(fields)
        for name, field in fields.items():
            for spelling in (name, *field.synonyms):
                self._spellings[spelling] = name, field.shape

    def knows(self, key: str) -> bool:
        return self._field(key) is not None

    def _field(self, key: str) -> tuple[str, Shape] | None:
        return self._spellings.get(fold_keyword(key).replace(" ", "_"))

    def read(self, node: Node, report: Report) -> Entry | None:
        children = node.value
        if type(children) is not dict:
            if self.short:
                children = {self.short: node}
            elif children == "":
                children = {}
            else:
                self.reject(node, report)
                return None
        entry = Entry()
        entry.node, entry.nodes = node, children
        for key, child in children.items():
            known = self._spellings.get(key) or self._field(key)
            if known is None:
                self._reject_key(key, child, report)
                continue
            name, shape = known
            if key != name:
                if name in entry.nodes:
                    later = max(child, entry.nodes[name], key=lambda each: each.line)
                    report.error(later, "duplicate-key", f"duplicate key: {quoted(key)} is another way to say '{name}'")
                entry.nodes = {**entry.nodes, name: child}
            if (shape.keeps_empty or child.value != "") and (value := shape.read(child, report)) is not None:
                entry[name] = value
        return entry

    def _reject_key(self, key: str, child: Node, report: Report) -> None:
        if advice := self.slips.get(fold_keyword(key).replace(" ", "_")):
            pass
        elif match := report.suggest_keyword(key, self._spellings):
            advice = f"did you mean '{self._spellings[match][0]}'?"
        elif not child.value:
            advice = "if it is part of the text before it, put that text in quotes"
        else:
            advice = f"{self.kind}s have: {', '.join(self.fields)}"
            if self.kind == "room":
                advice += "; an exit of your own goes under 'exits'"
        report.error(child, "unknown-key", f"unknown key {quoted(key)}; {advice}")

    def schema(self, definitions: Schema) -> Schema:
        if self.kind not in definitions:
            properties = Schema()
            spellings = Schema()
            known = {"properties": properties, "patternProperties": spellings, "additionalProperties": False}
            definitions[self.kind] = {"type": "object", **known}
            for name, field in self.fields.items():
                properties[name] = {"description": field.about, **_or_empty(field.shape.schema(definitions))}
                spellings[pattern_for((name, *field.synonyms))] = {
                    "$ref": f"#/definitions/{self.kind}/properties/{name}"
                }
        reference = {"$ref": f"#/definitions/{self.kind}"}
        return {"anyOf": [reference, {"type": _SCALAR}]} if self.short else reference


class Named(Shape):
    """Records as a map by id, or as a list with `id` or `name`. Reads as a list of entries that have an `id`."""

    def __init__(self, record: Record) -> None:
        self.record = record

    def read(self, node: Node, report: Report) -> object:
        if type(node.value) is dict:
            entries = [self._keyed(key, child, report) for key, child in node.value.items()]
        else:
            children = node.value if type(node.value) is list else [node]
            entries = [self._listed(child, report) for child in children if child.value != ""]
        return [entry for entry in entries if entry is not None]

    def _keyed(self, key: str, node: Node, report: Report) -> Entry | None:
        # An entry that cannot be read still exists, or every reference to it would be an error too.
        entry = self.record.read(node, report) or self.record.read(node.holding(""), report)
        assert entry is not None
        if "id" in entry and fold(entry["id"]) != fold(key):
            report.error(entry.at("id"), "two-ids", f"the id {quoted(entry['id'])} differs from the key {quoted(key)}")
        entry["id"] = " ".join(key.split())
        if not entry["id"]:
            self._nameless(node, report)
        return entry if entry["id"] else None

    def _listed(self, node: Node, report: Report) -> Entry | None:
        entry = self.record.read(node.holding({"id": node}) if type(node.value) is str else node, report)
        if entry is not None and not entry.setdefault("id", entry.get("name")):
            self._nameless(node, report)
            return None
        return entry

    def _nameless(self, node: Node, report: Report) -> None:
        report.error(node, "no-name", f"this {self.record.kind} needs an 'id' or a 'name'")

    def schema(self, definitions: Schema) -> Schema:
        one = self.record.schema(definitions)
        by_id = {"type": "object", "additionalProperties": _or_empty(one)}
        return {"anyOf": [by_id, {"type": "array", "items": {"anyOf": [one, {"type": _SCALAR}]}}, {"type": "string"}]}


def pattern_for(words: Iterable[str]) -> str:
    """These, in any letter case, and with any joiner between their parts."""
    spellings = (re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", word) for word in words)
    return f"^({re.sub('[-_ ]', '[-_ ]', '|'.join(spellings))})$"


def _spelt(words: Iterable[str]) -> Schema:
    return {"type": "string", "pattern": pattern_for(words)}


def _or_empty(schema: Schema) -> Schema:
    return {"anyOf": [*schema.get("anyOf", [schema]), {"type": "null"}]}


TEXT = Text()
NAME = Name()
REFERENCE = Reference()
FLAG = Flag()
NUMBER = Number()
REFERENCES = Many(REFERENCE)
AMOUNT = Amount()
