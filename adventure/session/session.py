"""A game with its saves, its recording and its files: what the pipe and the terminal share."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, TextIO

from adventure.engine.commands import Refusal
from adventure.format.diagnostics import AdventureError
from adventure.format.files import reason
from adventure.format.strings import printable, quoted
from adventure.session.game import Game
from adventure.session.meta import show_whereabouts
from adventure.session.scripts import RECORDING_HEADER

if TYPE_CHECKING:
    from adventure.session.saves import Saves
    from adventure.session.watcher import Watcher


class Session:
    """The modules for saving are imported when first needed: most piped games never do."""

    def __init__(self, game: Game, recording: TextIO | None = None, autosave: bool = False) -> None:
        self.recording, self.autosave = recording, autosave
        self.watcher: Watcher | None = None
        self.adopt(game)
        self._used_files = False
        self._autosave_failing = False
        self._record(f"{RECORDING_HEADER}\n#! seed {game.seed}")

    def adopt(self, game: Game) -> None:
        self.game = game
        game.services.update(save=self.save, restore=self.restore, saves=self.list_saves)

    @cached_property
    def saves(self) -> Saves:
        from adventure.session.saves import Saves

        return Saves(self.game.world)

    def submit(self, line: str) -> bool:
        """Play a line, leaving what happened in the game's `play.events`."""
        if not (self.recording or self.autosave):
            return self.game.run(line)
        history = self.game.history
        last = history[-1] if history else None
        self._used_files = False
        ok = self.game.run(line)
        changed = (history[-1] if history else None) is not last
        # A replay must neither depend on saves nor overwrite them, so it is given the outcome instead.
        self._record(f"# {line}" if self._used_files else line)
        if changed:
            self._keep(record=self._used_files)
        return ok

    def _keep(self, record: bool) -> None:
        from adventure.session.snapshots import dump

        play = self.game.play
        if record:
            self._record(f"#! restore {dump(play)}")
        if self.autosave and play.status != "quit":
            if any(event["kind"] in ("restarted", "restored") for event in play.events):
                self.saves.begin_autosave()
            try:
                self.saves.write_autosave(dump(play))
                self._autosave_failing = False
            except AdventureError as error:
                if not self._autosave_failing:
                    play.emit("warning", text=printable(f"Could not autosave: {error}. Play goes on."))
                self._autosave_failing = True

    def _record(self, line: str) -> None:
        if self.recording:
            try:
                self.recording.write(f"{line}\n")
                self.recording.flush()
            except OSError as error:
                self.recording = None
                self.game.play.emit("warning", text=f"The recording has stopped: {reason(error)}. Play goes on.")

    def reseed(self, seed: int) -> None:
        self.game.start(seed)
        self._record(f"#! seed {seed}")

    def save(self, name: str = "") -> None:
        from adventure.session.saves import DEFAULT_NAME
        from adventure.session.snapshots import dump

        self._used_files = True
        try:
            self.saves.write(name or DEFAULT_NAME, dump(self.game.play))
        except AdventureError as error:
            raise Refusal(printable(f"Could not save: {error}.")) from None
        self.game.play.emit("saved", text=f"Saved. {quoted(f'restore {name}'.strip())} comes back to this.")

    def restore(self, name: str = "") -> None:
        from adventure.session.saves import DEFAULT_NAME

        self._used_files = True
        try:
            self._become(self.saves.read(name or DEFAULT_NAME))
        except AdventureError as error:
            raise Refusal(printable(f"Could not restore: {error}{'' if str(error).endswith('?') else '.'}")) from None

    def _become(self, save: dict[str, Any]) -> None:
        from adventure.session.snapshots import read_facts

        game = self.game
        game.play.state.become(read_facts(game.world, save))
        game.forget_conversation()
        game.play.emit("restored", text="Restored.")
        show_whereabouts(game)

    def restore_recorded(self, text: str) -> bool:
        """Follow a recording's `#! restore` line."""
        from adventure.session.snapshots import parse

        play = self.game.play
        play.events, play.state.journal = [], []
        try:
            self._become(parse(text))
        except AdventureError as error:
            play.emit("refused", text=f"Could not restore: {error}.")
            return False
        self.game.history.append(play.state.journal)
        self._keep(record=True)
        return True

    def list_saves(self) -> None:
        self._used_files = True
        lines = [f"  {printable(name)}: {self.saves.summary(name)}" for name in self.saves.paths()]
        self.game.play.say("\n".join(["Saves:", *lines]) if lines else "There are no saves of this world yet.")
