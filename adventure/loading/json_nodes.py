"""JSON to nodes. It is nearly YAML, but YAML's parser refuses some of its escapes and characters."""

import json
import re

from adventure import limits
from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Node
from adventure.schema.strings import pasted, quoted

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}\n]|[^][{}\s,:]+')


def is_json(text: str) -> bool:
    try:
        return type(json.loads(text, parse_int=str)) is dict
    except ValueError, RecursionError:
        return False


def read_json(text: str, path: str, report: Report) -> Node:
    """`text` is known to be valid, so its tokens only need putting together, each with its line."""
    document = Node([], 1, path)
    holders = [document]
    line = 1
    key: Node | None = None
    for token in _TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token in ("]", "}"):
            holders.pop()
        elif key is None and type(holders[-1].value) is dict:
            key = Node(_value(token), line, path)
        else:
            node = Node(_value(token), key.line if key else line, path)
            if key is None:
                holders[-1].value.append(node)
            elif (first := holders[-1].value.setdefault(key.value, node)) is not node:
                message = f"duplicate key {quoted(key.value)}, first given on line {first.line}"
                report.error(node, "duplicate-key", message)
            key = None
            if token in ("[", "{"):
                holders.append(node)
            if len(holders) > limits.NESTING + 1:
                report.stop(node, "limit", f"nested too deeply: the limit is {limits.NESTING} levels")
    root: Node = document.value[0]
    return root


def _value(token: str) -> object:
    if token[0] == '"':
        return pasted(json.loads(token))
    return [] if token == "[" else {} if token == "{" else "" if token == "null" else token
