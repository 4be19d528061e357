"""A world's named saves and autosaves, as files."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from adventure import limits
from adventure.model.world import World
from adventure.schema.files import decode_leniently, reason
from adventure.schema.output import append, write_file
from adventure.schema.strings import checksum, counted, fold, nearest, quoted
from adventure.session.save_folders import former_folders, label, own_folder
from adventure.session.snapshots import Save, SaveError, parse

DEFAULT_NAME = "quick"
_AUTOSAVE = re.compile(r"autosave( \d+)?")


class Saves:
    def __init__(self, world: World) -> None:
        self.world = world
        self.folder = own_folder(world)
        self._labelled = False
        self.begin_autosave()

    def begin_autosave(self) -> None:
        """Each try has an autosave of its own, so that it destroys no other's."""
        self._autosave: Path | None = None
        self._bytes_written = self._lines_added = 0

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            if not (self._labelled and self.folder.exists()):
                label(self.folder, self.world)
                self._labelled = True
            yield
        except OSError as error:
            raise SaveError(f"{reason(error)} ({self.folder})") from None

    def write(self, name: str, text: str) -> bool:
        """True if there was another save of that name, which is now its earlier version."""
        stem = quote(fold(name), safe="")
        if _AUTOSAVE.fullmatch(fold(name)):
            raise SaveError("that name is kept for autosaves")
        if not re.fullmatch(r"\w+([ .-]\w+)*", fold(name)) or len(stem) > 200:
            raise SaveError("a name is a few words of letters and digits")
        path = self.folder / f"save-{stem}.json"
        with self._writing():
            if replacing := path.exists() and path.read_bytes() != text.encode():
                import shutil

                shutil.copy2(path, self.folder / f"save-{stem}@{time.time_ns()}.json")
            _write_whole(path, text)
            _remove(_newest_first([self.folder], f"save-{stem}@*.json")[limits.EARLIER_SAVES :])
        return replacing

    def write_autosave(self, lineage: str, whole: Callable[[], str], step: Callable[[], str]) -> None:
        """A turn adds one line, so its cost does not grow with the game."""
        path = self._autosave
        expected = self._bytes_written
        self._bytes_written = 0
        is_long = self._lines_added > limits.UNDO_TURNS or expected > limits.FILE_BYTES * 3 // 4
        with self._writing():
            if path and not is_long and path.exists() and path.stat().st_size == expected:
                append(str(path), f"\n{step()}", durably=True)
                self._lines_added += 1
            else:
                path = self._autosave = (
                    path or self.folder / f"auto-{time.time_ns()}-{os.getpid()}-{checksum(lineage)}.json"
                )
                _write_whole(path, whole())
                self._lines_added = 0
                self._prune_autosaves()
            self._bytes_written = path.stat().st_size

    def _prune_autosaves(self) -> None:
        """Tries at one game, after a restore or a restart, make way only for each other."""
        games: dict[str, list[Path]] = {}
        for path in _newest_first([self.folder], "auto-*.json"):
            games.setdefault(path.stem.split("-")[3] if path.stem.count("-") == 3 else path.stem, []).append(path)
        for age, tries in enumerate(games.values()):
            older = tries[limits.AUTOSAVED_TRIES :]
            if age >= limits.AUTOSAVED_GAMES:
                _remove(tries)
            elif len(older) > 1:
                _remove(sorted(older, key=_turns_taken)[:-1])

    @cached_property
    def _folders(self) -> list[Path]:
        return [self.folder, *former_folders(self.world)]

    def paths(self) -> dict[str, Path]:
        """Named saves, each with its earlier versions; then the autosaves of other tries, latest first."""
        versions: dict[str, list[Path]] = {}
        for path in sorted(_newest_first(self._folders, "save-*.json"), key=lambda path: "@" in path.name):
            versions.setdefault(unquote(path.stem.removeprefix("save-").partition("@")[0]), []).append(path)
        named = {
            f"{name} ({_numbered('earlier', age)})" if age else name: path
            for name, paths in versions.items()
            for age, path in enumerate(paths)
        }
        others = [path for path in _newest_first(self._folders, "auto-*.json") if path != self._autosave]
        return named | {_numbered("autosave", age): path for age, path in enumerate(others, 1)}

    def read(self, name: str) -> Save:
        paths = self.paths()
        unbracketed = {re.sub("[()]", "", each): path for each, path in paths.items()}
        path = paths.get(fold(name)) or unbracketed.get(fold(name))
        if path is None:
            match = nearest(fold(name), paths)
            others = f"did you mean {quoted(match)}?" if match else "'saves' lists those there are" if paths else ""
            raise SaveError(f"there is no save called {quoted(name)}{others and f'; {others}'}")
        return _read(path)

    def latest_autosave(self) -> Save | None:
        try:
            return self.read("autosave")
        except SaveError:
            return None

    def listing(self) -> Iterator[tuple[str, str]]:
        for name, path in self.paths().items():
            try:
                yield name, summary(_read(path))
            except SaveError as error:
                yield name, str(error)


def summary(save: Save) -> str:
    ended = {"playing": "", "lost": ", lost"}.get(save["status"], ", finished")
    return f"{quoted(save['room'])[1:-1]}, after {counted(save['turns'], 'turn')}{ended}"


def _numbered(word: str, age: int) -> str:
    return f"{word} {age}" if age > 1 else word


def _read(path: Path) -> Save:
    try:
        with open(path, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise SaveError(reason(error)) from None
    if len(data) > limits.FILE_BYTES:
        raise SaveError(f"it is over the limit of {limits.FILE_BYTES >> 20} MiB")
    return parse(decode_leniently(data))


def _turns_taken(path: Path) -> int:
    try:
        return int(_read(path)["turns"])
    except SaveError:
        return 0


def _write_whole(path: Path, text: str) -> None:
    if len(text) > limits.FILE_BYTES:
        raise SaveError(f"it would pass the limit of {limits.FILE_BYTES >> 20} MiB")
    write_file(str(path), text, force=True)


def _newest_first(folders: list[Path], pattern: str) -> list[Path]:
    """Another game may be removing some meanwhile."""
    dated = []
    with suppress(OSError):
        for path in (path for folder in folders for path in folder.glob(pattern)):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
