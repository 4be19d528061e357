"""A piped session: lines in, a transcript or JSON out."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterator
from io import BufferedIOBase

from adventure import limits
from adventure.features.overhead import Overhead
from adventure.format.strings import printable
from adventure.session.game import Game
from adventure.session.scripts import is_spent, recorded_seed
from adventure.session.session import Session

#: Makes the output for a line (None for the opening), given whether it was accepted.
Format = Callable[[Game, str | None, bool], str]
_BATCH = 500


def json_format() -> Format:
    import json

    encode = json.JSONEncoder(check_circular=False).encode
    return lambda game, line, ok: encode(game.answer(line, ok).as_dict()) + "\n"


def text_format(game: Game, echo: bool) -> Format:
    prompt, gap = game.world.prompt, "\n\n" if game.world.feature(Overhead) else "\n"

    def transcribe(game: Game, line: str | None, ok: bool) -> str:
        text = game.narrator.text(game.play.events)
        if line is None:
            return f"{text}\n"
        if not echo:
            return f"\n{text}\n"
        if not line.isprintable() or len(line) > limits.LINE_LENGTH:
            line = printable(line[: limits.LINE_LENGTH])
        return f"\n{prompt}{line}{gap}{text}\n"

    return transcribe


def batches(stream: BufferedIOBase) -> Iterator[list[str]]:
    """Whatever lines have arrived. It waits for more only when asked for the next batch."""
    decoder, pending = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape"), ""
    while data := stream.read1(1 << 16):
        *lines, pending = (pending + decoder.decode(data)).replace("\r", "\n").split("\n")
        # An overlong line will be refused, so there is no need to hold all of it.
        pending = pending[: limits.FILE_BYTES if pending.startswith("#! restore") else 2 * limits.LINE_LENGTH]
        for first in range(0, len(lines), _BATCH):
            yield lines[first : first + _BATCH]
    yield [pending + decoder.decode(b"", True)]


def play_piped(session: Session, source: BufferedIOBase, write: Callable[[str], None], form: Format) -> None:
    write(form(session.game, None, True))
    for lines in batches(source):
        if session.watcher and session.watcher.reload():
            write(form(session.game, None, True))
        game, answers = session.game, list[str]()
        ended = game.play.state.changed["status"]
        for line in map(str.strip, lines):
            if line and line[0] != "#":
                if ended and is_spent(game, line):
                    return write("".join(answers))
                answers.append(form(game, line, session.submit(line)))
            elif line.startswith("#!") and game.status != "quit":
                answers.append(_follow(session, line, form))
        write("".join(answers))
        if game.status == "quit":
            return


def _follow(session: Session, line: str, form: Format) -> str:
    game = session.game
    if line.startswith("#! restore "):
        return form(game, "restore", session.restore_recorded(line.removeprefix("#! restore ")))
    if (seed := recorded_seed(line)) is not None:
        shown = None if game.history else game.opening.text
        session.reseed(seed)
        if game.opening.text != shown:
            return form(game, None, True)
    return ""
