"""The loop at a terminal, for the prompt and the plain mode alike."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Protocol

from adventure.mechanics.facing import Facing
from adventure.model.events import Text
from adventure.schema.strings import quoted
from adventure.session.keepsakes import Keepsakes
from adventure.session.recording import Recording
from adventure.session.saves import summary
from adventure.session.scripts import Script
from adventure.session.services import show_whereabouts
from adventure.session.session import Session
from adventure.session.snapshots import Save, parse


class Console(Protocol):
    def show(self) -> None:
        """Print what has just happened in the session's game."""

    def tell(self, note: str) -> None: ...

    def ask(self, question: str) -> str: ...

    def read(self) -> str:
        """The next line; empty after Ctrl-C or a change to a watched file. Raises EOFError at Ctrl-D."""

    def take_over(self) -> None:
        """Run the live screen, if it has been asked for."""


def play_at_terminal(
    keepsakes: Keepsakes, console: Console, recording: Recording | None = None, save: Save | None = None
) -> None:
    session = keepsakes.session
    try:
        resumed = _restored(session, console, recording, save) if save else _resumed(session, console, recording)
    except EOFError, KeyboardInterrupt:
        session.game.run("quit")
        console.show()
        return
    keepsakes.note(None)
    if not resumed:
        console.show()
        if not session.game.world.mechanic(Facing):
            console.tell("Type 'help' to see what you can do.")
    while session.game.status != "quit":
        console.take_over()
        if session.game.status == "quit":
            return
        if session.game.status != "playing":
            if session.game.status == "won" and Facing in session.game.world.mechanics and not session.watcher:
                return
            console.tell("You can undo, restart, restore or quit.")
        line = _next_line(session, console)
        with suppress(KeyboardInterrupt):  # during a long hint
            with _note_if_slow(console):
                session.submit(line)
            keepsakes.note(line)
            console.show()


@contextmanager
def _note_if_slow(console: Console) -> Iterator[None]:
    timer = Timer(1, console.tell, ["Still working. Ctrl-C stops."])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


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
        if re.match(r"#\w", line):
            console.tell("A line that starts with '#' is a comment. 'help shortcuts' tells of aliases and repeats.")


def _start_recording(session: Session, console: Console, recording: Recording | None) -> None:
    if recording and (note := session.start_recording(recording)):
        console.tell(note)


def _restored(session: Session, console: Console, recording: Recording | None, save: Save) -> bool:
    _start_recording(session, console, recording)
    session.restore_from(save)
    console.show()
    return True


def _resumed(session: Session, console: Console, recording: Recording | None) -> bool:
    if session.game.fair:
        resuming = False
    elif recording and recording.earlier and (replayed := _replayed(session, recording)):
        if _wanted(session, console, parse(replayed.snapshot()), f"your last game in {recording.path}"):
            session.continue_recording(recording, replayed)
            _show_resumed(session, console)
            return True
        resuming = False
    elif save := session.saves.latest_autosave():
        resuming = _wanted(session, console, save, "your last game")
        if not resuming and save["status"] != "won":
            console.tell("It is kept: 'restore autosave' brings it back.")
    else:
        resuming = False
    _start_recording(session, console, recording)
    if not resuming:
        return False
    opening = session.game.play.events
    resumed = session.submit("restore autosave")
    console.show()
    if not resumed:
        session.game.play.events = opening
    elif recording:
        console.tell("This recording starts from a save, so it cannot be graded. 'restart' makes it whole.")
    return resumed


def _replayed(session: Session, recording: Recording) -> Session | None:
    """A recording is resumed by replaying it, so what follows is sure to be the same game."""
    replayed = Session(type(session.game)(session.game.world))
    accepted = [ok for _, ok in Script(replayed, warn=lambda note: None).play(recording.earlier)]
    replayed.resume()
    return replayed if any(accepted) and replayed.game.history else None


def _wanted(session: Session, console: Console, save: Save, game: str) -> bool:
    if save["status"] == "won":
        return False
    seed = next((seed for _, seed in save["facts"].get("seed", ())), 0)
    if session.seed_override(seed):
        console.tell(f"--seed {session.seed} starts a new game: {game} has the seed {quoted(str(seed))[1:-1]}.")
        return False
    undo = ", to undo the loss" if save["status"] == "lost" else ""
    return console.ask(f"Resume {game} ({summary(save)}){undo}? [Y/n] ").strip().lower() in ("", "y", "yes")


def _show_resumed(session: Session, console: Console) -> None:
    game = session.game
    latest = session.saves.latest_autosave()
    game.play.events = [Text("restored", "Resumed. The recording goes on.")]
    show_whereabouts(game)
    console.show()
    if latest and summary(latest) != summary(parse(session.snapshot())):
        console.tell(f"Your latest autosave is elsewhere ({summary(latest)}): 'restore autosave' goes there.")
