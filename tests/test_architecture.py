"""Imports run one way."""

import ast

import pytest
from support import ROOT

LAYERS = ["limits", "format", "engine", "parser", "features", "loading", "text", "robot", "generators", "session"]
LAYERS += ["search", "tools", "classroom", "shell", "api", "__init__", "cli", "__main__"]
OWNERS = {"prompt_toolkit": {"shell"}, "yaml": {"loading", "tools", "classroom"}, "platformdirs": {"session"}}
IMPURE = {"os", "sys", "io", "time", "random", "pathlib", "datetime"}
POSIX_ONLY = {"fcntl", "termios", "tty", "resource", "pwd", "pty", "select", "curses", "readline"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "adventure").rglob("*.py")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_imports(path):
    layer = path.relative_to(ROOT / "adventure").parts[0].removesuffix(".py")
    for package, *rest in imports(path):
        if package == "adventure":
            assert LAYERS.index(rest[0] if rest[0] in LAYERS else "__init__") <= LAYERS.index(layer), rest
        assert layer in OWNERS.get(package, {layer})
        assert package not in POSIX_ONLY
        assert layer not in ("engine", "parser", "features", "search", "generators") or package not in IMPURE
