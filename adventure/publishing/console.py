"""The game as the page sees it. This runs in the browser, and answers each call with what to show.

Saves go to a folder in memory, just as at a terminal. The page keeps a copy of that folder between visits.
"""

import json
import os
import pickle
from binascii import a2b_base64
from collections.abc import Callable
from pathlib import Path

from adventure.api import Game
from adventure.loading.builder import build
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.hunger import Hunger
from adventure.model.events import Event, Text
from adventure.model.world import World
from adventure.parser.completion import completions
from adventure.publishing.pictures import board, floor_map
from adventure.publishing.taps import Draft, Taps
from adventure.render.narration import UNEVENTFUL, status_parts
from adventure.schema.diagnostics import AdventureError, Report
from adventure.schema.files import decode, split_lines
from adventure.schema.output import append, write_file
from adventure.session.conversation import Conversation
from adventure.session.keepsakes import Keepsakes, in_brief
from adventure.session.live_keys import live_keys
from adventure.session.save_folders import data_folder
from adventure.session.session import Answer, Session, fresh_seed
from adventure.session.snapshots import parse

View = dict[str, object]
#: By path in the data folder: when it was changed, and its text. None if it has gone.
Files = dict[str, tuple[float, str] | None]
_SAVE_LINE = "#! restore "
_MOST_SUGGESTIONS = 12
_MOST_SHOWN = 600


def passages(game: Conversation, events: list[Event]) -> list[tuple[str, str]]:
    """Pictures of a grid go to the board."""
    return [each for each in game.narrator.passages([e for e in events if e.kind != "view"]) if each[0] != "gap"]


class Console:
    def __init__(self, world: World, seed: int | None, start: tuple[int | None, int | None] = (None, None)) -> None:
        self.session = Session(Game(world, fresh_seed() if seed is None else seed), True, seed, start)
        self.keepsakes = Keepsakes(self.session)
        self.grid = world.mechanic(GridView)
        self.keepsakes.transcript = self._transcript = str(data_folder() / "transcript.txt")
        self._mirrored = _stamps()
        self._download: View | None = None
        self.session.provide("script", self._offer_transcript)
        self.session.provide("export", self._offer_save)

    def answer(self, request: str) -> str:
        name, *arguments = json.loads(request)
        calls: dict[str, Callable[..., View]] = {
            each.__name__: each
            for each in (self.begin, self.submit, self.step, self.new_game, self.complete, self.menu, self.upload)
        }
        return json.dumps(calls[name](*arguments))

    def begin(self) -> View:
        game = self.session.game
        save = self.session.saves.latest_autosave()
        if save and save["status"] != "won" and self.session.submit("restore autosave"):
            game.play.events[0] = Text("restored", "Resumed where you left off. 'restart' starts again.")
            self.keepsakes.note(None)
            return self._view(passages(game, game.play.events))
        game.start(game.seed)
        return {**self._opened(), "opening": True}

    def _opened(self) -> View:
        game = self.session.game
        write_file(self._transcript, "", force=True)
        self.keepsakes.note(None)
        return self._view(passages(game, game.play.events))

    def new_game(self) -> View:
        self.session.reseed(fresh_seed() if self.session.seed is None else self.session.seed)
        return self._opened()

    def submit(self, line: str) -> View:
        events = self._play(line)
        return self._view(passages(self.session.game, events))

    def step(self, line: str) -> View:
        """A key, a swipe or a tick of the clock."""
        events = [event for event in self._play(line) if event.kind not in UNEVENTFUL]
        return self._view(passages(self.session.game, events))

    def _play(self, line: str) -> list[Event]:
        self.session.submit(line)
        self._stay()
        self.keepsakes.note(line)
        return self.session.game.play.events

    def _stay(self) -> None:
        """There is nothing to leave for."""
        game = self.session.game
        if game.status == "quit":
            game.listener = None  # quitting was not autosaved, so nor is this
            game.undo()
            game.listener = self.session
            game.play.tell("said", "Close the page to stop, or just play on.")

    def complete(self, line: str) -> View:
        game = self.session.game
        found = completions(game.play, filter(game.allows, game.phrasebook.grammar.commands), line)
        kept = [(text, line[: len(line) - typed] + text, about) for text, typed, about in found[:_MOST_SUGGESTIONS]]
        return {"suggestions": [each for each in kept if each[1].lower() != line.lower()]}

    def menu(self, draft: Draft) -> View:
        return {"taps": Taps(self.session.game).menu(draft)}

    def upload(self, name: str, data: str) -> View:
        """A save, a transcript or a list of commands. The page gives its bytes in base 64."""
        game = self.session.game
        try:
            text = decode(a2b_base64(data), name, Report())
            return self._view(self._restore(text) if text.lstrip()[:1] == "{" else self._take_transcript(text))
        except AdventureError as error:
            game.play.events = [Text("refused", f"Could not open {name}: {str(error).rpartition('error: ')[2]}.")]
            return self._view(passages(game, game.play.events))

    def _restore(self, text: str) -> list[tuple[str, str]]:
        self.session.restore_from(parse(text))
        self.keepsakes.note("restore")
        return passages(self.session.game, self.session.game.play.events)

    def _take_transcript(self, text: str) -> list[tuple[str, str]]:
        """One of ours ends with its save. Any other is played again from the start."""
        from adventure.session.scripts import Script

        session = self.session
        prompt = self.session.game.world.prompt
        lines = split_lines(text.rstrip())
        if lines[-1].startswith(_SAVE_LINE) and not lines[0].startswith("#"):
            shown = self._restore(lines[-1].removeprefix(_SAVE_LINE))
            append(self._transcript, "\n" + "\n".join(lines[:-1]))
            return [("earlier", "\n".join(lines[:-1][-_MOST_SHOWN:]).strip()), *shown]
        commands = [line.removeprefix(prompt) for line in lines if line.startswith(prompt)] or lines
        commands = [line for line in commands if not line.startswith("#! start")]  # a page has one start
        if not any(each.readings for line in commands[:50] for each in session.game.phrasebook.read(line[:200])):
            raise AdventureError("it is not a save, a transcript or a list of commands")
        shown = []
        for line, _ in Script(session, lambda note: None).play(["restart", *commands]):
            self.keepsakes.note(line)
            shown += [*([("command", line or "")] if line else []), *passages(session.game, session.game.play.events)]
        self._stay()
        return shown[-_MOST_SHOWN:]

    def _offer_save(self) -> Answer:
        self._download = {"name": (name := self.keepsakes.file_name("save", ".json")), "text": self.session.snapshot()}
        return Answer("saved", f"Saved as {name}. This page can open it, and so can 'adventure play --restore'.")

    def _offer_transcript(self, setting: str = "on") -> Answer:
        if setting == "off":
            return Answer("said", "The transcript is kept in this page, and 'script' downloads it.")
        save = self.session.writer.whole(self.session.lineage)
        text = f"{Path(self._transcript).read_text('utf-8')}\n{_SAVE_LINE}{save}\n"
        self._download = {"name": (name := self.keepsakes.file_name("transcript", ".txt")), "text": text}
        return Answer("said", f"The transcript is in {name}.")

    def _view(self, shown: list[tuple[str, str]]) -> View:
        game, record = self.session.game, self.keepsakes.record
        view: View = {
            "passages": shown,
            "status": status_parts(game.play) + ([f"best {in_brief(record)}"] if record else []),
            "isOver": game.status != "playing",
            "taps": Taps(game).tray(),
            "files": self._changed_files(),
            "download": self._download,
            "clear": any(event.kind == "cleared" for event in game.play.events),
        }
        self._download = None
        return view | ({"board": board(game.play, self.grid)} if self.grid else {"map": floor_map(game.play)})

    def _changed_files(self) -> Files:
        before = self._mirrored
        now = _stamps()
        self._mirrored = now
        changed = [name for name, stamp in now.items() if before.get(name) != stamp]
        files: Files = {name: (now[name][0], (data_folder() / name).read_text("utf-8")) for name in changed}
        return files | dict.fromkeys(before.keys() - now.keys())


def _stamps() -> dict[str, tuple[float, int]]:
    paths = (Path(folder, name) for folder, _, names in os.walk(data_folder()) for name in names)
    return {path.relative_to(data_folder()).as_posix(): ((s := path.stat()).st_mtime, s.st_size) for path in paths}


def live_controls(world: World) -> View | None:
    """What each key sends, and the milliseconds after which the clock sends `wait`."""
    if not world.mechanic(GridView):
        return None
    hunger = world.mechanic(Hunger)
    keys = live_keys(world, ("arrowup", "arrowleft", "arrowdown", "arrowright")) | {"u": "undo"}
    return {"keys": keys, "tick": hunger.tick_ms if hunger else None}


def open_console(world: bytes, stored: str) -> Console:
    """With the world as `bundle` packed it, and the files that the page has kept."""
    data_folder().mkdir(parents=True, exist_ok=True)
    for name, (changed, text) in json.loads(stored).items():
        (path := data_folder() / name).parent.mkdir(exist_ok=True)
        write_file(str(path), text, force=True)
        os.utime(path, (changed, changed))
    entry, paths, seed, start = pickle.loads(world)
    return Console(build(entry, paths, Report(), start), seed, start)
