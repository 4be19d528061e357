"""Arguments and streams that several subcommands share."""

import gc
import os
import sys
from io import BufferedIOBase
from typing import cast
lazy from argparse import ArgumentParser, ArgumentTypeError, Namespace
lazy from glob import glob

from adventure.loading.worlds import load
from adventure.model.world import World
from adventure.schema.strings import printable

WORLD_HELP = "a YAML world, a text or wall-bit maze, the rooms game's XML, or a bundled world's name"


def complain(*messages: object) -> None:
    for message in messages:
        print(printable(str(message)), file=sys.stderr)


def positive(text: str) -> int:
    if not text.replace(",", "").replace("_", "").isdecimal() or not (number := int(text.replace(",", ""))):
        raise ArgumentTypeError("expected a whole number, 1 or more")
    return number


def add_start(parser: ArgumentParser) -> None:
    parser.add_argument("--row", type=int, metavar="R", help="on a grid, the row to start in, from 0")
    parser.add_argument("--column", type=int, metavar="C", help="on a grid, the column to start in, from 0")


def add_world(parser: ArgumentParser) -> None:
    parser.add_argument("world", metavar="WORLD", help=WORLD_HELP)
    add_start(parser)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="decides every chance event (default 0)")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite files, whatever work is in them")


def add_stop_at_exit(parser: ArgumentParser) -> None:
    parser.add_argument("--stop-at-exit", action="store_true", help="a robot that passes over an exit stops there")


def open_world(options: Namespace) -> World:
    return load_for_good(options.world, options.row, options.column)


def load_for_good(name: str, row: int | None, column: int | None) -> World:
    # The world lives as long as the process, so the collector need never look at it: not now, in play, or at exit.
    gc.disable()
    world = load(name, row=row, column=column)
    gc.freeze()
    gc.enable()
    complain(*world.warnings)
    return world


def expanded(paths: list[str]) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    return [each for path in paths for each in ([] if os.path.exists(path) else sorted(glob(path))) or [path]]


def standard_input() -> BufferedIOBase:
    return cast(BufferedIOBase, sys.stdin.buffer)


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
