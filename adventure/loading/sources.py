"""A world's files, of whatever kind, as one checked entry."""

from __future__ import annotations

import os
import re

from adventure import limits
from adventure.format.diagnostics import Report
from adventure.format.files import decode, read_bytes
from adventure.format.nodes import Block, Entry, Node
from adventure.format.strings import quoted
from adventure.loading.layout import WORLD
from adventure.loading.yaml_nodes import read_yaml

_LOOKS_LIKE_XML = rb"(?is)\W*<[?!a-z].*<room\b"
_LOOKS_LIKE_YAML = rb"(?im)^\W*((rooms|labyrinth|cage|include)\"?\s*:|maze\s*:\s*(\||\S+\.\w+\s*$))"


class Sources:
    def __init__(self, path: str, report: Report) -> None:
        self.path, self.report = path, report
        self.files = [path]
        self._allowance = limits.FILE_BYTES
        self._included: set[str] = set()

    def read(self) -> Entry:
        data, extension = self._bytes(self.path), os.path.splitext(self.path)[1].lower()
        if extension in (".yaml", ".yml", ".json"):
            return self._yaml(data, self.path, 0)
        if extension == ".xml" or re.match(_LOOKS_LIKE_XML, data[:100_000]):
            from adventure.loading.xml_nodes import read_xml

            return self._entry(read_xml(data, self.path, self.report))
        if re.search(_LOOKS_LIKE_YAML, data[:10_000]):
            return self._yaml(data, self.path, 0)
        maze = Node(decode(data, self.path, self.report) or "\n", 1, self.path)
        return self._entry(maze.holding({"maze": maze}))

    def _bytes(self, path: str) -> bytes:
        data = read_bytes(path, self.report, self._allowance)
        self._allowance -= len(data)
        return data

    def _entry(self, root: Node) -> Entry:
        if root.value != "" and type(root.value) is not dict:
            self.report.stop(root, "not-a-world", "a world is made of keys such as 'title:' and 'rooms:'")
        entry: Entry = WORLD.read(root, self.report)
        return entry

    def _yaml(self, data: bytes, path: str, depth: int) -> Entry:
        entry = self._entry(read_yaml(data, path, self.report, WORLD.fields))
        if "maze" in entry and type(entry["maze"]) is not Block and not re.search("^#|\n", entry["maze"].value):
            maze = self._neighbour(entry["maze"])
            entry["maze"] = Node(decode(self._bytes(maze), maze, self.report), 1, maze)
        for name in entry.pop("include", ()):
            if depth >= limits.NESTING:
                self.report.stop(name, "limit", f"includes nested too deeply: the limit is {limits.NESTING} levels")
            included = self._neighbour(name)
            self._included.add(os.path.realpath(path))
            if os.path.realpath(included) not in self._included:
                self._included.add(os.path.realpath(included))
                self._merge(entry, self._yaml(self._bytes(included), included, depth + 1))
        return entry

    def _neighbour(self, name: Node) -> str:
        """The path of a file that a world names, which must be in or below the world's own folder."""
        path = os.path.normpath(os.path.join(os.path.dirname(name.file), name.value.replace("\\", "/")))
        folder = os.path.join(os.path.realpath(os.path.dirname(self.path)), "")
        if not os.path.realpath(path).startswith(folder):
            self.report.stop(name, "outside", f"{quoted(name.value)} is outside the world's own folder")
        self.files.append(path)
        if not os.path.isfile(path):
            match = self.report.suggest(name.value, os.listdir(os.path.dirname(name.file) or "."), 0.7)
            advice = f"; did you mean {quoted(match)}?" if match else ""
            self.report.stop(name, "no-file", f"there is no file {quoted(name.value)}{advice}")
        return path

    def _merge(self, entry: Entry, part: Entry) -> None:
        entry.nodes = {**part.nodes, **entry.nodes}
        for key, value in part.items():
            if key not in entry:
                entry[key] = value
            elif type(value) is list:
                entry[key] += value
            elif type(value) is dict:
                entry[key].update(value)
            elif value != entry[key]:
                first = entry.at(key)
                self.report.error(
                    part.at(key), "duplicate-key", f"'{key}' is given already, at {first.file}:{first.line}"
                )
