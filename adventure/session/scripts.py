"""Scripts: a command a line, with `#` comments and a recording's `#!` lines."""

from __future__ import annotations

import re

from adventure.session.game import Game

RECORDING_HEADER = "# Recorded by adventure. To replay it, pipe it into `adventure play` with the same world."
_REVIVERS = ("undo", "restart", "restore")


def recorded_seed(line: str) -> int | None:
    found = re.fullmatch(r"#! *seed +(-?\d{1,100})", line)
    return int(found[1]) if found else None


def is_spent(game: Game, line: str) -> bool:
    """A script ends with its game, unless its next command takes the ending back."""
    return game.status == "quit" or re.split(r"\W", line.lower(), maxsplit=1)[0] not in _REVIVERS
