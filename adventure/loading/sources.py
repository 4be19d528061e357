"""A world's files, of whatever kind, as one checked entry."""

import os
import re

from adventure import limits
from adventure.loading.layout import NOT_A_WORLD, ROOM, WORLD
from adventure.schema.diagnostics import Report
from adventure.schema.files import decode, decode_leniently, read_bytes, within_limit
from adventure.schema.nodes import Block, Entry, Node
from adventure.schema.strings import fold, listed, quoted

_LOOKS_LIKE_XML = r"(?is)\W*<[?!a-z].*[<:]room\b"
_LOOKS_LIKE_YAML = r"(?im)^\W*((rooms|labyrinth|cage|include)\"?\s*:|maze\s*:\s*(\||\S+\.\w+\s*$))|\A\s*\{\s*\""
_KINDS = {"rooms", "maze", "labyrinth", "cage", "include"}


class Sources:
    def __init__(self, path: str, report: Report, text: str | None = None) -> None:
        """With `text`, that is the whole world, and `path` is only what messages call it."""
        self.path = path
        self.report = report
        self._text = text
        self.files = [path]
        self._allowance = limits.FILE_BYTES
        self._included: set[str] = set()

    def read(self) -> Entry:
        data = self._bytes(self.path)
        extension = os.path.splitext(self.path)[1].lower()
        start = decode_leniently(data[:100_000])
        is_yaml = extension in (".yaml", ".yml", ".json")
        if extension == ".xml" or (not is_yaml and re.match(_LOOKS_LIKE_XML, start)):
            from adventure.loading.xml_nodes import read_xml

            return self._entry(read_xml(data, self.path, self.report))
        if is_yaml or re.search(_LOOKS_LIKE_YAML, self._text or start[:10_000]):
            return self._yaml(data, self.path, 0)
        maze = self._maze(data, self.path)
        return self._entry(maze.holding({"maze": maze}))

    def _maze(self, data: bytes, path: str) -> Node:
        from adventure.loading.micromouse import as_drawing

        return Node(as_drawing(data) or decode(data, path, self.report) or "\n", 1, path)

    def _bytes(self, path: str) -> bytes:
        if self._text is None:
            data = read_bytes(path, self.report, self._allowance)
        else:
            data = within_limit(self._text.encode(errors="surrogatepass"), path, self.report)
        self._allowance -= len(data)
        return data

    def _entry(self, root: Node) -> Entry:
        if root.value != "" and type(root.value) is not dict:
            self.report.stop(root, "not-a-world", "a world is made of keys such as 'title:' and 'rooms:'")
        entry = WORLD.read(root, self.report)
        assert entry is not None
        return entry

    def _yaml(self, data: bytes, path: str, depth: int) -> Entry:
        root = self._document(decode(data, path, self.report), path)
        if type(root.value) is dict and _KINDS.isdisjoint(map(fold, root.value)):
            self._check_top_level(root)
        entry = self._entry(root)
        if "maze" in entry and type(entry["maze"]) is not Block and not re.search("^#|\n", entry["maze"].value):
            maze = self.neighbour(entry["maze"])
            entry["maze"] = self._maze(self._bytes(maze), maze)
        if "walkthrough" in entry and "\n" not in entry["walkthrough"].value:
            script = self.neighbour(entry["walkthrough"])
            entry["walkthrough"] = Node(decode(self._bytes(script), script, self.report) + "\n", 1, script)
        for name in entry.pop("include", ()):
            if depth >= limits.NESTING:
                self.report.stop(name, "limit", f"includes nested too deeply: the limit is {limits.NESTING} levels")
            included = self.neighbour(name)
            self._included.add(os.path.realpath(path))
            if os.path.realpath(included) not in self._included:
                self._included.add(os.path.realpath(included))
                self._merge(entry, self._yaml(self._bytes(included), included, depth + 1))
        return entry

    def _document(self, text: str, path: str) -> Node:
        if re.match(r"\s*\{", text):
            from adventure.loading.json_nodes import is_json, read_json

            if is_json(text):
                return read_json(text, path, self.report)
        from adventure.loading.yaml_nodes import read_yaml

        return read_yaml(text, path, self.report, WORLD.fields)

    def _check_top_level(self, root: Node) -> None:
        """Where the mistake is in the whole file, one message serves better than one for each key."""
        strange = {key: node for key, node in root.value.items() if not WORLD.knows(key)}
        if any(self.report.suggest(key, _KINDS, 0.75) for key in strange):
            return
        rooms = [key for key, node in strange.items() if _looks_like_room(node)]
        if rooms:
            names = listed([*map(quoted, rooms[:3]), *(["the rest"] if len(rooms) > 3 else [])])
            message = f"rooms go under 'rooms:'; add that line, and indent {names} below it"
            self.report.stop(strange[rooms[0]], "rooms-at-top", message)
        if len(strange) > max(1, len(root.value) // 2):
            self.report.stop(root, "not-a-world", NOT_A_WORLD)

    def neighbour(self, name: Node) -> str:
        """The path of a file that a world names, which must be in or below the world's own folder."""
        if self._text is not None:
            self.report.stop(name, "outside", f"a world that is given as text has no file {quoted(name.value)}")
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


def _looks_like_room(node: Node) -> bool:
    keys = node.value if type(node.value) is dict else {}
    return bool(keys) and 2 * sum(map(ROOM.knows, keys)) > len(keys)
