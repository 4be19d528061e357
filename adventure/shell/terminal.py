"""The loop at a terminal, for the prompt and the plain mode alike."""

from __future__ import annotations

from contextlib import suppress
from typing import Protocol

from adventure.features.facing import Facing
from adventure.format.diagnostics import AdventureError
from adventure.session.session import Session


class Console(Protocol):
    def show(self) -> None:
        """Print what has just happened in the session's game."""

    def tell(self, note: str) -> None: ...

    def ask(self, question: str) -> str: ...

    def read(self) -> str:
        """The next line; empty after Ctrl-C or a change to a watched file. Raises EOFError at Ctrl-D."""

    def take_over(self) -> None:
        """Run the live screen, if it has been asked for."""


def play_at_terminal(session: Session, console: Console) -> None:
    if not _resumed(session, console):
        console.show()
        if not session.game.world.feature(Facing):
            console.tell("Type 'help' to see what you can do.")
    while session.game.status != "quit":
        console.take_over()
        if session.game.status == "quit":
            return
        if session.game.status != "playing":
            if session.game.status == "won" and session.game.world.feature(Facing) and not session.watcher:
                return
            console.tell("You can undo, restart, restore or quit.")
        line = _next_line(session, console)
        with suppress(KeyboardInterrupt):  # during a long hint
            session.submit(line)
            console.show()


def _next_line(session: Session, console: Console) -> str:
    while True:
        try:
            line = console.read().strip()
        except EOFError:
            return "quit"
        if session.watcher and session.watcher.reload():
            console.show()
        if line and line[0] != "#":
            return line


def _resumed(session: Session, console: Console) -> bool:
    try:
        if session.saves.read("autosave")["status"] != "playing":
            return False
    except AdventureError:
        return False
    try:
        answer = console.ask(f"Resume your last game ({session.saves.summary('autosave')})? [Y/n] ")
    except (EOFError, KeyboardInterrupt):
        session.submit("quit")
        console.show()
        return True
    if answer.strip().lower() not in ("", "y", "yes"):
        console.tell("It is kept: 'restore autosave' brings it back.")
        return False
    resumed = session.submit("restore autosave")
    console.show()
    if not resumed:
        session.game.play.events = session.game.opening.events
    return resumed
