"""`--record`: writing a script that replays a game."""

import os
from contextlib import suppress
from typing import TextIO

from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import read_text, split_lines
from adventure.schema.output import guard, is_occupied, set_aside, write_file

HEADER = "# Recorded by adventure. To replay it, pipe it into `adventure play` with the same world."


class Recording:
    """An earlier recording in its file is continued or set aside, and is lost only with `force`."""

    def __init__(self, path: str, force: bool = False) -> None:
        with suppress(OSError):
            if os.path.isfile(path) and os.path.samestat(os.stat(path), os.fstat(0)):
                raise AdventureError(f"{path}: this is the script being played; record to another file")
        guard(path, force, expendable=lambda text: text.startswith(HEADER))
        self.path = path
        self.earlier = split_lines(read_text(path).rstrip()) if is_occupied(path) and not force else []
        self._file: TextIO | None = None

    def begin(self) -> str:
        """Gives a note for the player, if an earlier recording had to be moved."""
        has_play = any(line.strip()[:1] not in ("", "#") for line in self.earlier)
        spare = set_aside(self.path) if has_play else ""
        self._open([HEADER])
        return spare and f"The earlier recording in {self.path} is kept as {spare}."

    def resume(self) -> None:
        self._open([*self.earlier, "#! resume"])

    def _open(self, lines: list[str]) -> None:
        write_file(self.path, "\n".join([*lines, ""]), force=True)
        self._file = open(self.path, "a", encoding="utf-8", errors="replace", newline="\n")  # noqa: SIM115

    def write(self, *lines: str) -> None:
        if self._file:
            self._file.write("\n".join([*lines, ""]))
            self._file.flush()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):  # reported already, when the write failed
                file.close()
