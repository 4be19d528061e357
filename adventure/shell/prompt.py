"""The shell: a prompt with completion, history and a status bar."""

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
from prompt_toolkit.formatted_text.utils import split_lines
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import clear
from wcwidth import wcswidth

from adventure.mechanics.grid_view import GridView
from adventure.mechanics.hunger import Hunger
from adventure.parser.completion import completions
from adventure.schema.strings import printable
from adventure.session.help import available
from adventure.session.keepsakes import Keepsakes
from adventure.session.session import Answer, Session
from adventure.shell.pager import wait_for_more
from adventure.shell.panel import panel, panel_height
from adventure.shell.styles import STYLE, color_depth, passage, status_line
lazy from adventure.shell.live import LiveScreen

#: The completion menu may take this much when it is open; and a picture leaves this much for the prompt.
_MENU_LINES, _MARGIN = 12, 9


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
    def __init__(self, keepsakes: Keepsakes) -> None:
        self.keepsakes, self.session = keepsakes, (session := keepsakes.session)
        bindings = _tab_completes_at_once()
        bindings.add("f2")(self._toggle_panel)
        self.prompt: PromptSession[str] = PromptSession(
            completer=GameCompleter(session),
            complete_while_typing=False,
            key_bindings=bindings,
            history=History(session.saves.folder / "history"),
            auto_suggest=AutoSuggestFromHistory(),
            enable_history_search=True,
            bottom_toolbar=self._toolbar,
            reserve_space_for_menu=_MENU_LINES,
            style=STYLE,
            color_depth=color_depth(),
        )
        self._unfinished = ""
        self._pasted: list[str] = []
        hunger = session.game.world.mechanic(Hunger)
        self._wants_live = bool(hunger and hunger.tick_ms and session.game.world.mechanic(GridView))
        self._panels: dict[tuple[int, int], StyleAndTextTuples] = {}
        session.provide("live", self._ask_for_live)
        session.provide("minimap", self._show_panel)
        self._fit_window()

    def _fit_window(self) -> int:
        size = self.prompt.output.get_size()
        self.session.game.narrator.window = size.columns - 1, size.rows - _MARGIN
        self.prompt.reserve_space_for_menu = max(2, min(_MENU_LINES, self._rows_free - 2))
        return size.columns

    @property
    def _has_panel(self) -> bool:
        return self.keepsakes.preferences.panel and not self.session.game.world.mechanic(GridView)

    @property
    def _rows_free(self) -> int:
        rows = self.prompt.output.get_size().rows
        return rows - 1 - panel_height(rows) * self._has_panel

    def _toolbar(self) -> StyleAndTextTuples:
        play = self.session.game.play
        (rows, columns) = self.prompt.output.get_size()
        if self._has_panel and (rows, columns) not in self._panels:
            self._panels[rows, columns] = panel(play, columns, rows)
        status = status_line(play)
        key = "" if play.world.mechanic(GridView) else "F2 map "
        gap = columns - wcswidth(status) - len(key)
        bar = f"{status}{' ' * gap}{key}" if gap > 0 else status + " " * (gap + len(key))
        return [*(self._panels[rows, columns] if self._has_panel else ()), ("class:bar", bar)]

    def _toggle_panel(self, event: KeyPressEvent) -> None:
        self._show_panel()
        self._fit_window()

    def _show_panel(self, setting: str = "") -> Answer:
        if self.session.game.world.mechanic(GridView):
            return Answer("refused", "A maze is its own map. Try 'live'.")
        self.keepsakes.show_panel(setting == "on" if setting else not self._has_panel)
        return Answer("said", f"The map is {'on' if self._has_panel else 'off'}. F2 changes that too.")

    def _print(self, fragments: StyleAndTextTuples) -> None:
        print_formatted_text(FormattedText(fragments), end="", style=STYLE, color_depth=color_depth())

    def show(self) -> None:
        game = self.session.game
        columns = self._fit_window()
        passages = game.narrator.passages(game.play.events)
        if any(event.kind == "cleared" for event in game.play.events):
            clear()
        fragments = [fragment for kind, text in passages for fragment in passage(kind, text, columns)]
        if self._pasted or any(kind == "view" for kind, _ in passages):
            self._print(fragments)
        else:
            self._print_in_pages([[*line, ("", "\n")] for line in split_lines(fragments)][:-1])

    def _print_in_pages(self, lines: list[StyleAndTextTuples]) -> None:
        """The last page shares the screen with the prompt, and with the line that it answers."""
        height = self.prompt.output.get_size().rows - 2
        last_height = self._rows_free - 2
        while len(lines) > last_height > 2:
            self._print([fragment for line in lines[:height] for fragment in line])
            lines = lines[height:]
            if (typed := wait_for_more()) is not None:
                self._unfinished = typed
                break
        self._print([fragment for line in lines for fragment in line])

    def tell(self, note: str) -> None:
        self._print(passage("note", f"\n{note}", self._fit_window()))

    def ask(self, question: str) -> str:
        return PromptSession[str](color_depth=color_depth()).prompt(question)

    def read(self) -> str:
        message: StyleAndTextTuples = [("class:prompt", self.session.game.world.prompt)]
        self._print([("", "\n")])
        self._panels.clear()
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
            self._wants_live = False
            LiveScreen(self.keepsakes).run()
            self.show()
