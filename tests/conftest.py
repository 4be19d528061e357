import io
import json
import sys
import textwrap
from typing import NamedTuple

import pytest
from terminal import Terminal

import adventure
from adventure.cli.main import main


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test has its own working folder and data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADVENTURE_DATA", str(tmp_path / "data"))


@pytest.fixture
def write(tmp_path):
    def write(text, name="world.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return name

    return write


@pytest.fixture
def world(write):
    return lambda text, name="world.yaml": adventure.load(write(text, name))


@pytest.fixture
def game(world):
    return lambda text, name="world.yaml", seed=0: adventure.Game(world(text, name), seed)


@pytest.fixture
def mistakes(world):
    def mistakes(text, name="world.yaml"):
        with pytest.raises(adventure.LoadError) as caught:
            world(text, name)
        return caught.value.diagnostics

    return mistakes


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the command in this process, with piped streams."""

    def cli(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return cli


@pytest.fixture
def start():
    terminals = []

    def start(*arguments, **options):
        terminals.append(Terminal(*arguments, **options))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.process.close(force=True)
