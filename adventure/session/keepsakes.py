"""What a terminal or a page keeps besides saves: aliases, a record of hours survived, a transcript and exports."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from adventure.mechanics.hunger import Hunger
from adventure.schema.files import reason
from adventure.schema.output import append, write_file
from adventure.schema.strings import counted
from adventure.session.pipe import text_format
from adventure.session.preferences import Preferences
from adventure.session.session import Answer, Session


class Keepsakes:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.preferences = Preferences()
        self._aliases = dict(self.preferences.aliases)
        session.game.aliases.update(self._aliases)
        self._passages: list[str] = []
        #: The file that each passage is added to.
        self.transcript: str | None = None
        session.provide("script", self._script)
        session.provide("export", self._export)

    def note(self, line: str | None) -> None:
        """After each line is played, or the game has opened. It may add to what the player is told."""
        game = self.session.game
        if self.preferences.is_damaged:
            self.preferences.is_damaged = False
            game.play.tell(
                "warning", f"{self.preferences.path} is damaged, so your aliases and best scores are missing."
            )
        try:
            self._keep_aliases()
            self._keep_record()
            self._passages.append(text_format(game, echo=True)(game, line, True))
            if self.transcript:
                append(self.transcript, self._passages[-1])
        except OSError as error:
            self.transcript = None if error.filename == self.transcript else self.transcript
            game.play.tell("warning", f"Could not write {error.filename}: {reason(error)}. Play goes on.")

    def _keep_aliases(self) -> None:
        before = self._aliases
        now = dict(self.session.game.aliases)
        if now != before:
            self._aliases = now
            with self.preferences.changing():
                kept = {
                    name: each for name, each in self.preferences.aliases.items() if name not in before or name in now
                }
                self.preferences.aliases = kept | dict(now.items() - before.items())

    @property
    def record(self) -> list[int] | None:
        """The most hours survived here, and the life that was left."""
        return self.preferences.records.get(self.session.saves.folder.name)

    def _keep_record(self) -> None:
        play = self.session.game.play
        hunger = play.world.mechanic(Hunger)
        if not (hunger and hunger.is_endurance and any(event.kind in ("won", "lost") for event in play.events)):
            return
        result = [play.number("turns"), play.number("life")]
        best = self.record
        if best and result <= best:
            return play.tell("scored", f"Your best is {in_brief(best)}.")
        play.tell("scored", f"A new best: {in_brief(result)}.")
        with self.preferences.changing():
            self.preferences.records[self.session.saves.folder.name] = max(result, self.record or result)

    def _script(self, setting: str = "on") -> Answer:
        if setting == "off":
            path, self.transcript = self.transcript, None
            return (
                Answer("said", f"The transcript is in {path}.")
                if path
                else Answer("refused", "No transcript is being kept.")
            )
        if not self.transcript:
            path = self.file_name("transcript", ".txt")
            try:
                write_file(path, "".join(self._passages))
            except OSError as error:
                return Answer("refused", f"Could not write {path}: {reason(error)}.")
            self.transcript = path
        return Answer("said", f"This game, from its start, is being copied to {self.transcript}. 'script off' stops.")

    def _export(self) -> Answer:
        try:
            write_file(path := self.file_name("save", ".json"), self.session.snapshot())
        except OSError as error:
            return Answer("refused", f"Could not write {path}: {reason(error)}.")
        return Answer(
            "saved", f"Saved in {path}. A published page can open it. So can:\n  adventure play WORLD --restore {path}"
        )

    def file_name(self, kind: str, extension: str) -> str:
        """The first that is free, in the working folder."""
        stem = Path(self.session.game.world.path).stem
        names = (f"{stem}-{kind}{f'-{number}' if number > 1 else ''}{extension}" for number in count(1))
        return next(name for name in names if not Path(name).exists())

    def show_panel(self, is_shown: bool) -> None:
        with suppress(OSError), self.preferences.changing():
            self.preferences.panel = is_shown


def in_brief(record: list[int]) -> str:
    hours, life = record
    return counted(hours, "hour") + (f", with {life} life left" if life > 0 else "")
