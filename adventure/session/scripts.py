"""Scripts: a command a line, with `#` comments and a recording's `#!` lines."""

# Reading the seed of a script needs no session.
__lazy_modules__ = ["adventure.session.recording", "adventure.session.session"]

import re
from collections.abc import Callable, Iterable, Iterator

from adventure.model.events import Text
from adventure.model.properties import STATUS
from adventure.model.verbs import Command
from adventure.parser.words import Words
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import printable
from adventure.session.conversation import MetaCommand
from adventure.session.game import Game
from adventure.session.recording import HEADER
from adventure.session.session import Session

#: A line (None for an opening), and whether it was accepted. What came of it is in the game's events.
Shown = tuple[str | None, bool]


def recorded_seed(line: str) -> int | None:
    found = re.fullmatch(r"#! *seed +(-?\d{1,100})", line)
    return int(found[1]) if found else None


def extra_command(game: Game, words: Words) -> Command | None:
    from adventure.session.extras import extra_grammar

    return next((command for command, _ in game.world.derived(extra_grammar).readings(words)), None)


class Script:
    """Follows a script's lines in a session. `warn` is told where it goes against the command line."""

    def __init__(self, session: Session, warn: Callable[[str], None]) -> None:
        self.session, self.warn = session, warn
        self.is_recording = False
        self.is_finished = False

    def play(self, lines: Iterable[str]) -> Iterator[Shown]:
        session = self.session
        for line in () if self.is_finished else map(str.strip, lines):
            if not line or line[0] == "#":
                if shown := self._comment(line):
                    yield shown
            elif not session.game.play.state.changed[STATUS] or self._outlives_the_game(line):
                yield line, session.submit(line)
            elif not self.is_recording:
                self.is_finished = True
                return

    def _outlives_the_game(self, line: str) -> bool:
        """A script ends at its first move after an ending. A recording has none to spare: each line was typed."""
        game = self.session.game
        sentences = game.phrasebook.lines.get(line) or game.phrasebook.read(printable(line[:200]))
        command = (sentences[0].command or extra_command(game, sentences[0].words)) if sentences else None
        if game.status == "quit" or (command and command.name in ("quit", "exit")):
            return False
        return self.is_recording or (isinstance(command, MetaCommand) and not command.shortcut)

    def _comment(self, line: str) -> Shown | None:
        session = self.session
        (word, _, rest) = line.removeprefix("#!").strip().partition(" ")
        self.is_recording |= line == HEADER
        if not line.startswith("#!") or session.game.fair:  # these could put a player anywhere
            return None
        try:
            if word == "resume":
                session.resume(rest)
            elif session.game.status == "quit":
                return None
            elif word == "answer":
                session.expect_answer(rest)
            elif word == "restore":
                session.restore_recorded(rest)
                return "restore", True
            elif (seed := recorded_seed(line)) is not None:
                return self._reopening(lambda: self._reseed(seed))
            elif word == "start" and (cell := re.fullmatch(r"(\d{1,9}) +(\d{1,9})", rest)):
                return self._reopening(lambda: self._move_start(int(cell[1]), int(cell[2])))
        except AdventureError as error:
            session.game.play.events = [Text("refused", f"Could not follow '#! {word}': {error}.")]
            return word, False
        return None

    def _reopening(self, change: Callable[[], None]) -> Shown | None:
        game = self.session.game
        shown = None if game.history else game.opening.text
        change()
        return (None, True) if self.session.game.opening.text != shown else None

    def _reseed(self, seed: int) -> None:
        if note := self.session.seed_override(seed):
            self.warn(f"The script says '#! seed {seed}'. {note}")
        self.session.reseed(seed)

    def _move_start(self, row: int, column: int) -> None:
        session = self.session
        if session.start != (None, None) and session.game.world.graph.locate([row, column]) != session.game.world.start:
            self.warn(f"The script starts at row {row}, column {column}, in place of --row and --column.")
        session.move_start(row, column)
