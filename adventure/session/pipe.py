"""A piped session: lines in, a transcript or JSON out."""

from collections.abc import Callable
from io import BufferedIOBase

from adventure import limits
from adventure.mechanics.grid_view import GridView
from adventure.schema.files import arriving_lines
from adventure.schema.strings import printable
from adventure.session.game import Game
from adventure.session.scripts import Script

#: Makes the output for a line (None for the opening), given whether it was accepted.
Format = Callable[[Game, str | None, bool], str]
_BATCH = 500


def json_format(with_actions: bool = False) -> Format:
    import json

    encode = json.JSONEncoder(check_circular=False).encode

    def as_json(game: Game, line: str | None, ok: bool) -> str:
        answer = game.answer(line, ok).as_dict()
        return encode(answer | {"actions": game.actions()} if with_actions else answer) + "\n"

    return as_json


def text_format(game: Game, echo: bool) -> Format:
    prompt = f"\n{game.world.prompt}"
    gap = "\n\n" if game.world.mechanic(GridView) else "\n"

    def transcribe(game: Game, line: str | None, ok: bool) -> str:
        text = game.narrator.text(game.play.events)
        if line is None:
            return f"{text}\n"
        if not echo:
            return f"\n{text}\n"
        if not line.isprintable() or len(line) > limits.LINE_LENGTH:
            line = printable(line[: limits.LINE_LENGTH])
        return f"{prompt}{line}{gap}{text}\n"

    return transcribe


def play_piped(script: Script, source: BufferedIOBase, write: Callable[[str], None], form: Format) -> None:
    session = script.session
    write(form(session.game, None, True))
    for lines in arriving_lines(source):
        if session.watcher and session.watcher.reload():
            write(form(session.game, None, True))
        for first in range(0, len(lines), _BATCH):
            played = script.play(lines[first : first + _BATCH])
            write("".join([form(session.game, line, ok) for line, ok in played]))
        if script.is_finished or (session.game.status == "quit" and not script.is_recording):
            return
