"""A game with its saves, its recording and its files: what the pipe and the terminal share."""

import os
from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from adventure.loading.builder import Start
from adventure.loading.worlds import load
from adventure.model.events import Refusal
from adventure.model.properties import Journal
from adventure.model.world import World
from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import reason
from adventure.schema.strings import printable, quoted
from adventure.session.game import Game
from adventure.session.recording import Recording
from adventure.session.services import not_available, show_whereabouts

if TYPE_CHECKING:
    from adventure.session.fitting import Fitted
    from adventure.session.saves import Saves
    from adventure.session.snapshots import Save, SaveWriter


class Answer(NamedTuple):
    """What something outside the game, such as the folder of saves, has to say to a command."""

    kind: str
    text: str
    save: Save | None = None


class Reloader(Protocol):
    def is_stale(self) -> bool: ...

    def reload(self) -> bool: ...


class Session:
    """`seed` and `start` are what the command line asked for, if anything.

    The modules for saving are imported when first needed: most piped games never do.
    """

    def __init__(
        self, game: Game, autosave: bool = False, seed: int | None = None, start: Start = (None, None)
    ) -> None:
        self.autosave = autosave
        self.seed = seed
        self.start = start
        self.recording: Recording | None = None
        self.watcher: Reloader | None = None
        #: Shared by a game and by every try that is restored from it.
        self.lineage = os.urandom(4).hex()
        self._services: dict[str, Callable[..., Answer]] = {}
        #: What lies outside the game is not replayed: a recording holds the answers that it gave.
        self._answers_expected: deque[Answer] = deque()
        self._answers_given: list[Answer] = []
        self._autosave_failing = False
        self.game = game
        self.adopt(game)
        for name, service in (("save", self._save), ("restore", self._restore), ("saves", self._list_saves)):
            self.provide(name, service)

    def adopt(self, game: Game) -> None:
        game.aliases, self.game = self.game.aliases, game
        self._writer: SaveWriter | None = None
        game.services.update({name: partial(self._serve, name) for name in self._services})
        game.listener = self if self.autosave or self.recording else None
        self.branching()

    def provide(self, name: str, service: Callable[..., Answer]) -> None:
        self._services[name] = service
        self.game.services[name] = partial(self._serve, name)

    @cached_property
    def saves(self) -> Saves:
        from adventure.session.saves import Saves

        return Saves(self.game.world)

    @property
    def writer(self) -> SaveWriter:
        from adventure.session.snapshots import SaveWriter

        self._writer = self._writer or SaveWriter(self.game.play)
        return self._writer

    def snapshot(self) -> str:
        return self.writer.whole(self.lineage, self.game.history)

    def load_world(self) -> World:
        return load(self.game.world.path, row=self.start[0], column=self.start[1])

    def submit(self, line: str) -> bool:
        """Play a line, leaving what happened in the game's `play.events`."""
        game = self.game
        if not game.listener:
            return game.run(line)
        game.obeyed, self._answers_given = [], []
        aliases = dict(game.aliases)
        try:
            ok = game.run(line)
            # It holds what aliases stand for, so a replay must not have them too.
            line = f"# {line}" if game.aliases != aliases or not game.line else game.line
            return ok
        except KeyboardInterrupt:
            line = ". ".join(" ".join(sentence.words) for sentence in game.obeyed)
            raise
        finally:
            self.record(*map(_answer_line, self._answers_given), line)

    def start_recording(self, recording: Recording) -> str:
        """Gives a note for the player, if there is anything to say."""
        self.recording, self.game.listener = recording, self
        note = recording.begin()
        self._record_start()
        self.record(f"#! seed {self.game.seed}")
        return note

    def continue_recording(self, recording: Recording, replayed: Session) -> None:
        self.recording, self.start = recording, replayed.start
        self.adopt(replayed.game)
        recording.resume()

    def _record_start(self) -> None:
        if self.start != (None, None):
            self.record("#! start {} {}".format(*self.game.world.graph.address(self.game.world.start)))

    def record(self, *lines: str) -> None:
        if self.recording:
            try:
                self.recording.write(*lines)
            except OSError as error:
                self.recording.close()
                self.game.play.tell("warning", f"The recording has stopped: {reason(error)}. Play goes on.")

    def stepped(self, journal: Journal, undone: bool) -> None:
        if not self.autosave or self.game.status == "quit":
            return
        try:
            self.saves.write_autosave(self.lineage, self.snapshot, partial(self.writer.step, journal, undone))
            self._autosave_failing = False
        except AdventureError as error:
            if not self._autosave_failing:
                self.game.play.tell("warning", printable(f"Could not autosave: {error}. Play goes on."))
            self._autosave_failing = True

    def branching(self) -> None:
        if self.autosave:
            self.saves.begin_autosave()

    def seed_override(self, seed: int) -> str:
        """What to tell the player, if playing with this seed goes against --seed."""
        return "" if self.seed in (None, seed) else f"The seed is now {seed}, in place of --seed {self.seed}."

    def reseed(self, seed: int) -> None:
        self.game.branch()
        self.game.start(seed)
        self.lineage = os.urandom(4).hex()
        self.record(f"#! seed {seed}")

    def move_start(self, row: int, column: int) -> None:
        world = load(self.game.world.path, row=row, column=column)
        self.start = row, column
        self.adopt(type(self.game)(world, self.game.seed, self.game.fair))
        self._record_start()

    def _serve(self, name: str, *args: str) -> None:
        answer = self._answers_expected.popleft() if self._answers_expected else self._services[name](*args)
        self._answers_given.append(answer)
        if answer.kind == "refused":
            raise Refusal(answer.text)
        if answer.save:
            try:
                self._become(answer.save, answer.text)
            except AdventureError as error:
                raise Refusal(printable(f"Could not restore: {error}.")) from None
        else:
            self.game.play.tell(answer.kind, answer.text)

    def expect_answer(self, text: str) -> None:
        """Follow a recording's `#! answer` line."""
        import json

        from adventure.session.snapshots import SaveError, checked

        try:
            answer = json.loads(text)
        except ValueError, RecursionError:
            answer = None
        # The recording may come from a terminal, which has more to offer than a pipe.
        for name in ("live", "script", "export", "minimap"):
            self.provide(name, self._services.get(name, partial(unavailable, name)))
        match answer:
            case {"kind": "restored", "text": str(text), "save": save}:
                self._answers_expected.append(Answer("restored", printable(text), checked(save)))
            case {"kind": ("saved" | "said" | "refused") as kind, "text": str(text)}:
                self._answers_expected.append(Answer(kind, printable(text)))
            case _:
                raise SaveError("it is damaged")

    def _save(self, name: str = "") -> Answer:
        from adventure.session.saves import DEFAULT_NAME

        try:
            replaced = self.saves.write(name or DEFAULT_NAME, self.snapshot())
        except AdventureError as error:
            return Answer("refused", printable(f"Could not save: {error}."))
        earlier = (
            f", and {quoted(f'restore {name or DEFAULT_NAME} (earlier)')} to the save it replaces" if replaced else ""
        )
        return Answer("saved", f"Saved. {quoted(f'restore {name}'.strip())} comes back to this{earlier}.")

    def _restore(self, name: str = "") -> Answer:
        from adventure.session.saves import DEFAULT_NAME

        try:
            return Answer("restored", "Restored.", self.saves.read(name or DEFAULT_NAME))
        except AdventureError as error:
            return Answer("refused", printable(f"Could not restore: {error}{'' if str(error).endswith('?') else '.'}"))

    def _list_saves(self) -> Answer:
        lines = [printable(f"  {name}: {summary}") for name, summary in self.saves.listing()]
        return Answer("said", "\n".join(["Saves:", *lines]) if lines else "There are no saves of this world yet.")

    def fit(self, save: Save) -> Fitted:
        from adventure.session.fitting import fit

        return fit(self.game.world, save)

    def _become(self, save: Save, text: str) -> None:
        """With nothing to take back, or a loss to get out of, `undo` goes on into the save's own past."""
        game = self.game
        fitted = self.fit(save)
        game.branch()
        if not game.history or save["status"] == "lost":
            game.take_up(fitted.facts, fitted.history)
        else:
            game.play.state.become(fitted.facts)
            save["history"] = []  # a recording has no need of it
        self.lineage = save["game"]
        game.forget_conversation()
        game.play.tell("restored", text)
        for note in filter(None, (fitted.losses, self.seed_override(game.seed))):
            game.play.tell("warning", note)
        show_whereabouts(game)

    def restore_from(self, save: Save) -> bool:
        """Play `restore`, with a save that comes from elsewhere than the folder of saves."""
        self._answers_expected.append(Answer("restored", "Restored.", save))
        return self.submit("restore")

    def restore_recorded(self, text: str) -> None:
        """Follow a `#! restore` line, which can always be undone."""
        from adventure.session.snapshots import parse

        game = self.game
        fitted = self.fit(parse(text))
        game.branch()
        game.play.events, game.play.state.journal = [], []
        game.play.state.become(fitted.facts)
        game.remember(game.play.state.journal)
        game.forget_conversation()
        game.play.tell("restored", "Restored.")
        show_whereabouts(game)
        self.record(f"#! restore {text}")

    def resume(self, text: str = "") -> None:
        """Follow a `#! resume` line: the game was taken up again, as it stood or as the text says."""
        from adventure.session.snapshots import parse

        game = self.game
        if game.status == "quit":
            game.undo()
        if text:
            game.take_up(*self.fit(parse(text))[:2])
        game.branch()
        game.forget_conversation()
        self.record(f"#! resume {text}".strip())


def unavailable(name: str, *args: str) -> Answer:
    return Answer("refused", not_available(name))


def _answer_line(answer: Answer) -> str:
    import json

    return f"#! answer {json.dumps(answer._asdict())}"


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 10**6
