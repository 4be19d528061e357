"""Values that remember where they were written."""

from typing import Any


class Node:
    """Text, a list of nodes or a dict of nodes. A value in a dict has the line of its key."""

    __slots__ = ("value", "line", "file")

    def __init__(self, value: Any, line: int, file: str) -> None:
        self.value = value
        self.line = line
        self.file = file

    def holding(self, value: Any) -> Node:
        return Node(value, self.line, self.file)


class Block(Node):
    """Text that begins on the line after its key, and `indent` columns in."""

    __slots__ = ("indent",)
    indent: int


class Entry(dict[str, Any]):
    """A record after reading: checked values under their proper keys."""

    __slots__ = ("node", "nodes")
    node: Node
    nodes: dict[str, Node]

    def at(self, key: str) -> Node:
        """Where to point a message about this key."""
        return self.nodes.get(key) or self.node
