"""Writing files. Every file that we write goes through here, so that no command destroys a person's work."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from adventure import limits
from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import decode_leniently

#: Whether a file's present text holds nothing that a person would miss.
Expendable = Callable[[str], bool]


def is_occupied(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def guard(path: str, force: bool = False, expendable: Expendable | None = None) -> None:
    """Refuse to write over anything, unless it is expendable or `force` is given."""
    if force or not is_occupied(path):
        return
    with open(path, "rb") as file:
        if not (expendable and expendable(decode_leniently(file.read(limits.FILE_BYTES)))):
            advice = "choose another name, or add --force to overwrite it"
            raise AdventureError(f"{path}: this file exists already; {advice}")


def write_file(path: str, text: str | bytes, force: bool = False, expendable: Expendable | None = None) -> None:
    """Whatever happens, the file holds all of its old text or all of the new."""
    guard(path, force, expendable)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        append(path, text)
        return
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.tmp")
    try:
        append(temporary, text, durably=True)
        with suppress(FileNotFoundError):
            os.chmod(temporary, os.stat(target).st_mode)
        os.replace(temporary, target)
    except OSError as error:
        error.filename = path
        raise
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def append(path: str, text: str | bytes, durably: bool = False) -> None:
    with open(path, "ab") as file:
        file.write(text.encode(errors="replace") if isinstance(text, str) else text)
        if durably:
            file.flush()
            os.fsync(file.fileno())


def set_aside(path: str) -> str:
    """Rename `game.txt` to `game.1.txt`, or the next that is free, and give that name."""
    stem, extension = os.path.splitext(path)
    spare = next(name for number in count(1) if not os.path.lexists(name := f"{stem}.{number}{extension}"))
    os.rename(path, spare)
    return spare
