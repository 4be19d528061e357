"""The shell: a prompt with completion, history and a status bar."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from adventure.mechanics.grid_view import GridView
from adventure.mechanics.hunger import Hunger
from adventure.parser.completion import completions
from adventure.schema.strings import printable
from adventure.session.help import available
from adventure.session.session import Answer, Session
from adventure.shell.styles import STYLE, color_depth, passage, status_line

_MENU_LINES = 5


class GameCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        game, line = self.session.game, document.text_before_cursor
        verb, space, name = line.partition(" ")
        if space and verb.lower() == "restore":
            found = [(save, len(name), "Saved game") for save in self.session.saves.paths() if save.startswith(name)]
        else:
            found = completions(game.play, available(game), line)
        for text, replaced, about in found:
            yield Completion(text, -replaced, display_meta=about)


def _tab_completes_at_once() -> KeyBindings:
    """A lone completion goes straight in, whatever the letter case; several get the usual menu."""
    bindings = KeyBindings()

    @bindings.add("tab", filter=~has_completions)
    def complete(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        found = list(buffer.completer.get_completions(buffer.document, CompleteEvent()))
        if len(found) != 1:
            buffer.start_completion(insert_common_part=True)
            return
        buffer.apply_completion(found[0])
        spaced = Document(f"{buffer.document.text_before_cursor} ")
        if found[0].text[-1] != ":" and any(buffer.completer.get_completions(spaced, CompleteEvent())):
            buffer.insert_text(" ")

    return bindings


class History(FileHistory):
    """History is a convenience: a data folder that cannot be used must not stop the game."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            Path(str(self.filename)).parent.mkdir(parents=True, exist_ok=True)
            super().store_string(string)


class PromptConsole:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.prompt: PromptSession[str] = PromptSession(
            completer=GameCompleter(session),
            complete_while_typing=False,
            key_bindings=_tab_completes_at_once(),
            history=History(session.saves.folder / "history"),
            auto_suggest=AutoSuggestFromHistory(),
            enable_history_search=True,
            bottom_toolbar=lambda: status_line(session.game.play),
            reserve_space_for_menu=_MENU_LINES,
            style=STYLE,
            color_depth=color_depth(),
        )
        self._unfinished = ""
        self._pasted: list[str] = []
        hunger = session.game.world.mechanic(Hunger)
        self._wants_live = bool(hunger and hunger.tick_ms and session.game.world.mechanic(GridView))
        session.provide("live", self._ask_for_live)
        self._fit_window()

    def _fit_window(self) -> int:
        size = self.prompt.output.get_size()
        self.session.game.narrator.window = size.columns - 1, size.rows - _MENU_LINES - 4
        return size.columns

    def _print(self, fragments: StyleAndTextTuples) -> None:
        print_formatted_text(FormattedText(fragments), end="", style=STYLE, color_depth=color_depth())

    def show(self) -> None:
        game, columns = self.session.game, self._fit_window()
        passages = game.narrator.passages(game.play.events)
        self._print([fragment for kind, text in passages for fragment in passage(kind, text, columns)])

    def tell(self, note: str) -> None:
        self._print(passage("note", f"\n{note}", self._fit_window()))

    def ask(self, question: str) -> str:
        return PromptSession[str](color_depth=color_depth()).prompt(question)

    def read(self) -> str:
        message: StyleAndTextTuples = [("class:prompt", self.session.game.world.prompt)]
        self._print([("", "\n")])
        if self._pasted:
            self._print([*message, *passage("said", self._pasted[0], self._fit_window())])
            return self._pasted.pop(0)
        default, self._unfinished = self._unfinished, ""
        try:
            typed = self.prompt.prompt(message, default=default, pre_run=self._start_watching)
        except KeyboardInterrupt:
            return ""
        line, *self._pasted = printable(typed).split("\n")
        self._fit_window()
        return line

    def _start_watching(self) -> None:
        if self.session.watcher:
            self.prompt.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        assert self.session.watcher
        while not self.session.watcher.is_stale():
            await asyncio.sleep(0.2)
        await asyncio.sleep(0.05)  # let the editor finish writing
        if not self.prompt.app.is_done:
            self._unfinished = self.prompt.default_buffer.text
            self.prompt.app.exit(result="")

    def _ask_for_live(self) -> Answer:
        if not self.session.game.world.mechanic(GridView):
            return Answer("refused", "The live screen is for mazes and cages. Here, try 'map'.")
        self._wants_live = True
        return Answer("said", "")

    def take_over(self) -> None:
        if self._wants_live:
            from adventure.shell.live import LiveScreen

            self._wants_live = False
            LiveScreen(self.session).run()
            self.show()
