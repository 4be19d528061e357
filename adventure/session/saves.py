"""A world's saves, in the user's data folder."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
import time
from binascii import crc32
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import platformdirs

from adventure import limits
from adventure.engine.world import World
from adventure.format.files import reason
from adventure.format.strings import counted, fold, nearest, quoted
from adventure.loading.worlds import BUNDLED
from adventure.session.snapshots import SaveError, parse

DEFAULT_NAME = "quick"
KEPT_AUTOSAVES = 20
_AUTOSAVE = re.compile(r"autosave( \d+)?")


def world_folder(world: World) -> Path:
    """A bundled world goes by its name, wherever it is installed; any other by its path."""
    data = Path(os.environ.get("ADVENTURE_DATA") or platformdirs.user_data_dir("adventure-shell", appauthor=False))
    path = Path(world.path).resolve()
    if path.parent == Path(BUNDLED).resolve():
        return data / path.stem
    return data / f"{quote(os.fsencode(path.stem))[:60]}-{crc32(os.fsencode(path)):08x}"


def write_atomically(path: Path, text: str) -> None:
    """Whatever happens, the file holds all of its old text or all of the new."""
    descriptor, temporary = tempfile.mkstemp(suffix=".tmp", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(descriptor)
        with suppress(FileNotFoundError):
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


class Saves:
    def __init__(self, world: World) -> None:
        self.folder = world_folder(world)
        self.begin_autosave()

    def begin_autosave(self) -> None:
        """Each game has an autosave of its own, so that it destroys no other's."""
        self._autosave = self.folder / f"auto-{time.time_ns()}-{os.getpid()}.json"

    def write(self, name: str, text: str) -> None:
        if _AUTOSAVE.fullmatch(fold(name)):
            raise SaveError("that name is kept for autosaves")
        self._write(self._named(name), text)

    def write_autosave(self, text: str) -> None:
        is_first = not os.path.exists(self._autosave)
        self._write(self._autosave, text)
        if is_first:
            for path in self._files("auto-*.json")[KEPT_AUTOSAVES:]:
                with suppress(OSError):
                    path.unlink()

    def _write(self, path: Path, text: str) -> None:
        if len(text) > limits.FILE_BYTES:
            raise SaveError(f"it would pass the limit of {limits.FILE_BYTES >> 20} MiB")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
        except OSError as error:
            raise SaveError(f"{reason(error)} ({self.folder})") from None

    def _named(self, name: str) -> Path:
        stem = quote(fold(name), safe="")
        if not re.fullmatch(r"\w+([ .-]\w+)*", fold(name)) or len(stem) > 200:
            raise SaveError("a name is a few words of letters and digits")
        return self.folder / f"save-{stem}.json"

    def _files(self, pattern: str) -> list[Path]:
        """Newest first. Another game may be removing some meanwhile."""
        dated = []
        with suppress(OSError):
            for path in self.folder.glob(pattern):
                with suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def paths(self) -> dict[str, Path]:
        """Named saves, then the autosaves of other games: `autosave` is the latest, `autosave 2` the one before."""
        named = {unquote(path.stem.removeprefix("save-")): path for path in self._files("save-*.json")}
        others = [path for path in self._files("auto-*.json") if path != self._autosave]
        return named | {f"autosave {age}" if age > 1 else "autosave": path for age, path in enumerate(others, 1)}

    def read(self, name: str) -> dict[str, Any]:
        paths = self.paths()
        if fold(name) not in paths:
            match = nearest(fold(name), paths)
            others = f"did you mean {quoted(match)}?" if match else "'saves' lists those there are" if paths else ""
            raise SaveError(f"there is no save called {quoted(name)}{'; ' * bool(others)}{others}")
        try:
            with open(paths[fold(name)], "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise SaveError(reason(error)) from None
        if len(data) > limits.FILE_BYTES:
            raise SaveError(f"it is over the limit of {limits.FILE_BYTES >> 20} MiB")
        return parse(data)

    def summary(self, name: str) -> str:
        try:
            save = self.read(name)
        except SaveError as error:
            return str(error)
        ended = "" if save["status"] == "playing" else ", finished"
        return f"{quoted(save['room'])[1:-1]}, after {counted(save['turns'], 'turn')}{ended}"
