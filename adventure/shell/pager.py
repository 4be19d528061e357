"""Waiting at the foot of a screenful."""

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from adventure.shell.styles import STYLE, color_depth


def wait_for_more() -> str | None:
    """None for the next page. Any other key asks for the rest, and what it types is given back for the prompt."""
    bindings = KeyBindings()

    @bindings.add(Keys.Escape, eager=True)
    @bindings.add(Keys.Any)
    def pressed(event: KeyPressEvent) -> None:
        is_onward = event.key_sequence[0].key in (" ", Keys.Enter, Keys.ControlJ, Keys.Down, Keys.PageDown)
        event.app.exit(result=None if is_onward else event.data * event.data.isprintable())

    notice = Window(FormattedTextControl([("class:bar", " More: press Space, or just type ")]), height=1)
    app: Application[str | None] = Application(
        Layout(notice), key_bindings=bindings, erase_when_done=True, style=STYLE, color_depth=color_depth()
    )
    return app.run()
