"""YAML to nodes, straight from the parser's events: every scalar stays text, and every value keeps its line."""

import re
from collections.abc import Collection
from sys import intern
from typing import Any

import yaml
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    StreamEndEvent,
)

from adventure import limits
from adventure.schema.diagnostics import Report
from adventure.schema.files import split_lines
from adventure.schema.nodes import Block, Node
from adventure.schema.strings import fold_keyword, nearest, pasted, quoted

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = frozenset({"~", "null", "Null", "NULL"})
_PROSE_KEYS = {"name", "title", "description", "intro", "say", "refuse", "win", "lose", "text", "then", "else"}
_PROSE_KEYS |= {"initial", "brief", "ask", "hint", "first", "later", "about"}
_ADVICE = {
    "nesting depth": f"the limit is {limits.NESTING} levels",
    "mapping values are not allowed": "put text that holds ': ' in quotes, and check the indentation",
    "cannot start any token": "indent with spaces, not tabs, and put text that starts with a symbol in quotes",
    "tab character": "indent with spaces, not tabs",
    "could not find expected ':'": "a key needs a colon and a space after it, and a '#' in it needs quotes",
    "did not find expected key": "check the indentation, and that quotes go round the whole text",
    "did not find expected ',' or": "inside brackets, put text that holds , ? : or # in quotes",
}
_STRAYS = {
    "```": "remove the ``` lines that came with the pasted text",
    "\N{NO-BREAK SPACE}": "there is a no-break space on this line or the one before; retype it as a plain space",
}


def read_yaml(text: str, path: str, report: Report, known_keys: Collection[str]) -> Node:
    if control := yaml.reader.Reader.NON_PRINTABLE.search(text):
        message = f"the control character U+{ord(control[0]):04X} is not allowed; save the file as plain UTF-8 text"
        report.stop(Node("", text.count("\n", 0, control.start()) + 1, path), "encoding", message)
    reader = _Reader(text, path, report)
    try:
        root = reader.document()
    except yaml.MarkedYAMLError as error:
        advice = next((f"; {advice}" for sign, advice in _ADVICE.items() if sign in str(error.problem)), "")
        unclosed = error.context_mark and ("scanning" in str(error.context) or "flow" in str(error.context))
        mark = error.context_mark if unclosed else error.problem_mark
        nearby = "\n".join(split_lines(text)[max(0, mark.line - 1) : mark.line + 1]) if mark else ""
        advice = next((f"; {advice}" for sign, advice in _STRAYS.items() if sign in nearby), advice)
        report.stop(Node("", mark.line + 1 if mark else 0, path), "syntax", f"not valid YAML: {error.problem}{advice}")
    reader.keep_names_like_null()
    if reader.anchored and type(root.value) is dict:
        reader.drop_templates(root.value, known_keys)
    return root


class _Reader:
    def __init__(self, text: str, path: str, report: Report) -> None:
        self.path, self.report = path, report
        self.next_event = _LOADER(text).get_event
        self.lines = split_lines(text) if "#" in text else []
        self.risky_lines = {number for number, line in enumerate(self.lines) if " #" in line}
        self.anchors: dict[str, Node] = {}
        self.anchored: set[Node] = set()
        self.aliased: set[Node] = set()
        self.nulls: list[tuple[Node, str]] = []
        self.null_keys: set[str] = set()
        self.measures: dict[int, tuple[int, int]] = {}
        self.added_values = 0

    def document(self) -> Node:
        root = Node("", 1, self.path)
        while type(event := self.next_event()) is not StreamEndEvent:
            if type(event) is DocumentStartEvent:
                event = self.next_event()
                node = self.value(event, event.start_mark.line + 1, 1, "")
                if root.value and node.value:
                    self.report.stop(node, "syntax", "a second YAML document starts here; remove the '---' above it")
                root = node if node.value else root
        return root

    def value(self, event: Any, line: int, depth: int, key: str) -> Node:
        kind = type(event)
        if kind is ScalarEvent:
            text = event.value
            if event.style or text in _NULLS or self.risky_lines:
                node = self.scalar(event, line, key)
            else:
                node = Node(intern(text) if len(text) < 20 else text, line, self.path)  # names recur
        elif kind is AliasEvent:
            return self.alias(event, line, depth)
        else:
            node = Node(None, line, self.path)
            self.check_depth(node, depth)
            node.value = self.mapping(depth + 1) if kind is MappingStartEvent else self.sequence(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
            self.anchored.add(node)
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            self.report.error(node, "tag", "YAML tags are not allowed; put text that starts with '!' in quotes")
        return node

    def check_depth(self, node: Node, depth: int) -> None:
        if depth > limits.NESTING:
            self.report.stop(node, "limit", f"nested too deeply: the limit is {limits.NESTING} levels")

    def scalar(self, event: Any, line: int, key: str) -> Node:
        if event.style in ("|", ">"):
            block = Block(event.value, line, self.path)
            block.indent = self.block_indent(event, key) if fold_keyword(key) in ("maze", "labyrinth") else 0
            return block
        if event.style:
            return Node(pasted(event.value), line, self.path)
        node = Node("" if event.value in _NULLS else event.value, line, self.path)
        if event.value in _NULLS and (key == "name" or key not in _PROSE_KEYS):
            self.nulls.append((node, event.value))
        if event.end_mark.line in self.risky_lines:
            self.check_cut(event, node, key)
        return node

    def keep_names_like_null(self) -> None:
        """`null` is an empty value, unless the file has a room or a thing of that name."""
        for node, spelling in self.nulls:
            if spelling.lower() in self.null_keys:
                node.value = spelling

    def check_cut(self, event: Any, node: Node, key: str) -> None:
        """YAML reads `Room #3` as `Room` and a comment."""
        rest = self.lines[event.end_mark.line][event.end_mark.column :]
        if cut := re.match(r" #(\d|[^\s#])", rest):
            message = f"YAML drops {quoted(rest.strip())} as a comment: put the text in quotes, or a space after '#'"
            if cut[1].isdigit():
                self.report.error(node, "cut-text", message)
            elif fold_keyword(key) in _PROSE_KEYS:
                self.report.warn(node, "cut-text", message)

    def block_indent(self, event: Any, key: str) -> int:
        """Also notices a row of the drawing that is indented so little that it reads as a comment."""
        if event.style == ">":
            self.report.error(Node("", event.start_mark.line + 1, self.path), "folded", f"write '{key}: |', not '>'")
        for number in range(event.end_mark.line, len(self.lines)):
            row = self.lines[number].strip()
            if row.count("#") > 1 and re.fullmatch(r"#[# .^<>]*(\w[# .^<>]+)*\w?", row):
                message = "this row is indented less than the maze's first row, so YAML takes it for a comment"
                self.report.error(Node("", number + 1, self.path), "cut-maze", message)
            elif row:
                break
        first, *_ = event.value.split("\n", 1)
        written = self.lines[event.start_mark.line + 1 : event.start_mark.line + 2]
        return max(0, len(written[0]) - len(first)) if written and first else 2

    def sequence(self, depth: int) -> list[Node]:
        nodes = []
        while type(event := self.next_event()) is not SequenceEndEvent:
            nodes.append(self.value(event, event.start_mark.line + 1, depth, ""))
        return nodes

    def mapping(self, depth: int) -> dict[str, Node]:
        children: dict[str, Node] = {}
        next_event = self.next_event
        merges = list[Node]()
        while type(event := next_event()) is not MappingEndEvent:
            line = event.start_mark.line + 1
            plain = type(event) is ScalarEvent and not (event.style or event.anchor or event.tag)
            key = intern(event.value) if plain else self.value(event, line, depth, "").value
            if not plain and type(key) is not str:
                self.report.stop(Node("", line, self.path), "syntax", "a key must be text; put it in quotes")
            if key in _NULLS:
                self.null_keys.add(key.lower())
            child = self.value(next_event(), line, depth, key)
            if key in children:
                message = f"duplicate key {quoted(key)}, first given on line {children[key].line}"
                self.report.error(child, "duplicate-key", message)
            elif key == "<<" and plain:
                merges += child.value if type(child.value) is list else [child]
            else:
                children[key] = child
        for source in merges:
            self.merge(source, children)
        return children

    def merge(self, source: Node, children: dict[str, Node]) -> None:
        if type(source.value) is not dict:
            self.report.error(source, "wrong-type", "'<<' merges keys and values, or a list of them")
            return
        own = set(map(fold_keyword, children))
        children.update({key: child for key, child in source.value.items() if fold_keyword(key) not in own})

    def alias(self, event: Any, line: int, depth: int) -> Node:
        here = Node("", line, self.path)
        if event.anchor not in self.anchors:
            self.report.unknown(here, "anchor", event.anchor, self.anchors, "put text that starts with '*' in quotes")
            return here
        original = self.anchors[event.anchor]
        self.aliased.add(original)
        size, height = self.measure(original)
        self.check_depth(here, depth + height - 1)
        self.added_values += size
        if self.added_values > limits.ALIAS_VALUES:
            self.report.stop(here, "limit", f"aliases add too many values: the limit is {limits.ALIAS_VALUES:,}")
        return here.holding(original.value)

    def measure(self, node: Node) -> tuple[int, int]:
        """How many values a node stands for, and how deep they go. Long text counts for more than one."""
        if type(node.value) is str:
            return 1 + len(node.value) // 256, 0
        if id(node.value) not in self.measures:
            parts = [self.measure(child) for child in _children(node)]
            size = sum(size for size, _ in parts)
            height = max((height for _, height in parts), default=0)
            self.measures[id(node.value)] = 1 + size, 1 + height
        return self.measures[id(node.value)]

    def drop_templates(self, root: dict[str, Node], known_keys: Collection[str]) -> None:
        """A top-level key of the author's own may hold anchors for use elsewhere."""
        for key, node in list(root.items()):
            anchors = [node] if node in self.anchored else _children(node)
            if not anchors or not self.anchored.issuperset(anchors) or nearest(fold_keyword(key), known_keys, 0.75):
                continue
            del root[key]
            alike = self.report.suggest(key, known_keys, 0.65)
            if alike or not self.aliased.issuperset(anchors):
                advice = f"did you mean '{alike}'?" if alike else "some of them are never used"
                message = f"{quoted(key)} is not a key of a world, so it only holds anchors; {advice}"
                self.report.warn(node, "only-anchors", message)


def _children(node: Node) -> list[Node]:
    return [] if type(node.value) is str else list(node.value.values() if type(node.value) is dict else node.value)
