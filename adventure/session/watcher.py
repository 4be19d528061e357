"""`--watch`: reloading a world when its files change, with the player left in place."""

from __future__ import annotations

import os
from collections.abc import Callable

from adventure.engine.world import World
from adventure.format.diagnostics import AdventureError, LoadError
from adventure.session.game import Game
from adventure.session.meta import show_whereabouts
from adventure.session.session import Session
from adventure.session.snapshots import dump, parse, read_facts


class Watcher:
    def __init__(self, session: Session, load: Callable[[], World]) -> None:
        self.session, self.load = session, load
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
        self.stamps, old.play.events = self._stamps(), []
        try:
            self.session.adopt(self._carried_over(old, self.load()))
        except AdventureError as error:
            old.play.emit("warning", text=f"{error}\nThe game goes on with the last version that worked.")
            if isinstance(error, LoadError):
                self.files.update(found.file for found in error.diagnostics)
        self.files.update(self.session.game.world.files)
        self.stamps = self._stamps() | self.stamps
        return True

    def _carried_over(self, old: Game, world: World) -> Game:
        game = type(old)(world, old.seed)
        game.services = old.services | game.services
        game.play.state.become(read_facts(world, parse(dump(old.play)), forgiving=True))
        game.play.events = []
        game.play.emit("reloaded", text="\n".join([*map(str, world.warnings), "Reloaded."]))
        show_whereabouts(game)
        return game


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
