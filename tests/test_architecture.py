"""The shape of the package."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support import BUNDLED, ROOT

import adventure
from adventure.loading.layout import TRAITS
from adventure.model.properties import Property

PACKAGE = ROOT / "adventure"
FILES = sorted(PACKAGE.rglob("*.py"))
LAYERS = [
    "limits",
    "version",
    "collector",
    "schema",
    "model",
    "runtime",
    "planner",
    "parser",
    "mechanics",
    "loading",
    "render",
]
LAYERS += [
    "robot",
    "generators",
    "session",
    "authoring",
    "classroom",
    "shell",
    "api",
    "__init__",
    "gym",
    "publishing",
    "cli",
    "__main__",
]
OWNERS = {"prompt_toolkit": {"shell"}, "yaml": {"loading", "authoring", "classroom"}, "platformdirs": {"session"}}
PURE = {"model", "runtime", "planner", "parser", "mechanics", "generators"}
IMPURE = {"os", "sys", "io", "time", "random", "pathlib", "datetime"}
POSIX_ONLY = {"fcntl", "termios", "tty", "resource", "pwd", "pty", "select", "curses", "readline"}


def nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def short(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", FILES, ids=short)
def test_imports_run_one_way(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    for package, *rest in imports(path):
        if package == "adventure":
            assert LAYERS.index(rest[0] if rest[0] in LAYERS else "__init__") <= LAYERS.index(layer), rest
        assert layer in OWNERS.get(package, {layer})
        assert package not in POSIX_ONLY
        assert layer not in PURE or package not in IMPURE


def test_no_files_import_each_other_in_a_circle():
    modules = {path.relative_to(ROOT).with_suffix("").parts: path for path in FILES}
    graph = {
        module: {tuple(name[:length]) for name in imports(path) for length in (2, 3)} & modules.keys()
        for module, path in modules.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)


@pytest.mark.parametrize("path", sorted((PACKAGE / "planner").glob("*.py")), ids=short)
def test_the_planner_names_no_verb_trait_or_property(path):
    verbs = {verb for name in BUNDLED for verb in adventure.load(name).verbs}
    strings = {node.value for node in nodes(path) if isinstance(node, ast.Constant)}
    assert strings.isdisjoint({*verbs, *TRAITS, *Property.named})
    for *module, name in imports(path):
        assert not (module[-1:] == ["properties"] and name.isupper())


def test_few_values_are_untyped():
    uses = [node for path in FILES for node in nodes(path) if isinstance(node, ast.Name) and node.id == "Any"]
    assert len(uses) <= 40


@pytest.mark.parametrize("path", FILES, ids=short)
def test_nothing_goes_by_the_name_of_a_class(path):
    assert not re.search(r"(\)|__class__)\.__name__", path.read_text("utf-8"))
