"""The rooms game's XML, as the nodes that the same world in YAML would give."""

import re
from xml.parsers import expat

from adventure import limits
from adventure.loading.layout import NOT_A_WORLD
from adventure.schema.diagnostics import LoadError, Report
from adventure.schema.files import decode_leniently
from adventure.schema.nodes import Node
from adventure.schema.strings import fold, pasted, quoted

_CREATURES = ("animal", "npc", "pc")
_ABOUT_THE_XML = re.compile(r"xmlns\b|xsi:|xml:")
_ENTITY_OR_LITERAL = r"(?s)<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|&(?!#|(?:amp|lt|gt|quot|apos);)([\w.:-]+);"


def read_xml(data: bytes, path: str, report: Report) -> Node:
    _check_text(decode_leniently(data), path, report)
    reader = _Reader(path, report)
    try:
        reader.parser.Parse(data, True)
    except expat.ExpatError as error:
        problem = expat.ErrorString(error.code)
        advice = "; write & as &amp; and < as &lt;, and save the file as UTF-8" if "token" in problem else ""
        report.stop(
            Node("", error.lineno, path), "syntax", f"not valid XML, column {error.offset + 1}: {problem}{advice}"
        )
    except LoadError:
        raise
    except LookupError, ValueError:
        report.stop(Node("", 1, path), "encoding", "this encoding cannot be read; save the file as UTF-8")
    reader.number_namesakes()
    return Node({"rooms": Node(reader.rooms, 1, path)}, 1, path)


def _check_text(text: str, path: str, report: Report) -> None:
    if not re.search(r"(?i)[<:]room\b", text):
        report.stop(Node("", 1, path), "not-a-world", f"there is no <room> here, so {NOT_A_WORLD}")
    # Where a DOCTYPE names another file, the parser assumes that entities are defined there, and drops them.
    for found in re.finditer(_ENTITY_OR_LITERAL, text):
        if found[1]:
            message = f"the entity {quoted(found[0])} means nothing here; type the character itself"
            report.stop(Node("", text.count("\n", 0, found.start()) + 1, path), "entity", message)


class _Reader:
    def __init__(self, path: str, report: Report) -> None:
        self.path, self.report = path, report
        self.rooms: list[Node] = []
        self.creatures: list[Node] = []
        self.open: list[Node | None] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = lambda name: self.open.pop()
        self.parser.CharacterDataHandler = self.text
        self.parser.EntityDeclHandler = self.entity

    def node(self, value: object) -> Node:
        return Node(value, self.parser.CurrentLineNumber, self.path)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        attributes = {key: value for key, value in attributes.items() if not _ABOUT_THE_XML.match(key)}
        fields = {key.lower(): self.node(pasted(value)) for key, value in attributes.items()}
        node = self.node(fields)
        depth = len(self.open)
        if depth >= limits.NESTING:
            self.report.stop(node, "limit", f"nested too deeply: the limit is {limits.NESTING} levels")
        if len(fields) < len(attributes):
            self.report.error(node, "duplicate-key", "an attribute is given twice, in different letter case")
        room = self.open[1] if depth == 2 else None
        if depth == 1 and tag.lower() == "room":
            fields["creatures"] = self.node([])
            self.rooms.append(node)
        elif room and tag.lower() in _CREATURES:
            fields["type"] = self.node(tag)
            room.value["creatures"].value.append(node)
            self.creatures.append(node)
        elif depth:
            if self.open[-1] or depth == 1:
                self.report.unknown(node, "element", tag, ("room",) if depth == 1 else _CREATURES if room else ())
            self.open.append(None)
            return
        self.open.append(node)

    def text(self, text: str) -> None:
        if text.strip():
            self.report.warn(
                self.node(""), "stray-text", f"{quoted(text.strip())} is not in an attribute, so is not used"
            )

    def entity(self, *declaration: object) -> None:
        self.report.stop(self.node(""), "entity", "entity declarations are not allowed in a world")

    def number_namesakes(self) -> None:
        names = [creature.value["name"] for creature in self.creatures if "name" in creature.value]
        taken = {fold(name.value) for name in names}
        counts = dict[str, int]()
        for name in names:
            key = fold(name.value)
            counts[key] = counts.get(key, 0) + 1
            if counts[key] > 1:
                while f"{key} {counts[key]}" in taken:
                    counts[key] += 1
                numbered = f"{name.value} {counts[key]}"
                self.report.warn(
                    name, "namesake", f"another creature is {quoted(name.value)}; this is {quoted(numbered)}"
                )
                name.value = numbered
