"""`--watch`: reloading a world when its files change, with the player left in place."""

import os

from adventure.model.world import World
from adventure.schema.diagnostics import AdventureError, LoadError
from adventure.session.fitting import fit
from adventure.session.game import Game
from adventure.session.services import show_whereabouts
from adventure.session.session import Session
from adventure.session.snapshots import parse


class Watcher:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.files = set(session.game.world.files)
        self.stamps = self._stamps()

    def _stamps(self) -> dict[str, tuple[int, int] | None]:
        return {path: _stamp(path) for path in self.files}

    def is_stale(self) -> bool:
        return self._stamps() != self.stamps

    def reload(self) -> bool:
        """True if the files had changed; the game's `play.events` then say what came of it."""
        if not self.is_stale():
            return False
        old = self.session.game
        self.stamps = self._stamps()
        old.play.events = []
        try:
            self._carry_over(old, self.session.load_world())
        except AdventureError as error:
            old.play.tell("warning", f"{error}\nThe game goes on with the last version that worked.")
            if isinstance(error, LoadError):
                self.files.update(found.file for found in error.diagnostics)
        self.files.update(self.session.game.world.files)
        self.stamps = self._stamps() | self.stamps
        return True

    def _carry_over(self, old: Game, world: World) -> None:
        session = self.session
        game = type(old)(world, old.seed, old.fair)
        fitted = fit(world, parse(session.snapshot()))
        game.take_up(fitted.facts, fitted.history)
        game.play.brief, game.play.tracing = old.play.brief, old.play.tracing
        session.adopt(game)
        game.play.events = []
        game.play.tell("reloaded", "\n".join([*map(str, world.warnings), "Reloaded."]))
        if fitted.losses:
            game.play.tell("warning", fitted.losses)
        show_whereabouts(game)
        # What was typed before the edit may not replay the same way after it.
        session.record(f"#! resume {session.snapshot()}")


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
