"""A full screen that is drawn afresh for its present size, and driven by keys and a timer."""

import asyncio
from collections.abc import Callable, Mapping

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from wcwidth import wcswidth

from adventure.shell.styles import STYLE, color_depth


class Screen:
    def __init__(self, keys: Mapping[str, Callable[[], None]]) -> None:
        self.keys = {"c-c": self.close, "c-d": self.close, **keys}
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._pressed)
        bindings.add(Keys.Escape, eager=True)(self._pressed)
        window = Window(FormattedTextControl(self._draw_to_size), always_hide_cursor=True)
        self.app: Application[None] = Application(
            Layout(window), key_bindings=bindings, full_screen=True, style=STYLE, color_depth=color_depth()
        )
        self.app.ttimeoutlen = 0.05
        self._timer: asyncio.TimerHandle | None = None

    def _pressed(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        self.press("enter" if key in (Keys.Enter, Keys.ControlJ) else key.value if isinstance(key, Keys) else key)

    def press(self, key: str) -> None:
        if action := self.keys.get(key) or self.keys.get(key.lower()):
            action()

    def _draw_to_size(self) -> StyleAndTextTuples:
        size = self.app.output.get_size()
        return self.draw(size.columns, size.rows)

    def draw(self, columns: int, lines: int) -> StyleAndTextTuples:
        raise NotImplementedError

    def opened(self) -> None:
        pass

    def run(self) -> None:
        self.app.run(pre_run=self.opened)

    def close(self) -> None:
        self.stop_timer()
        if not self.app.is_done:
            self.app.exit()

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        """Set the timer, in place of any that is running."""

        def fire() -> None:
            action()
            self.app.invalidate()

        self.stop_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, fire)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()


def centred(lines: list[str], columns: int) -> list[str]:
    """As one block."""
    margin = " " * max(0, (columns - max(map(wcswidth, lines), default=0)) // 2)
    return [margin + line for line in lines]
