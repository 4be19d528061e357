"""Students' files, out of the folders and zips that they are downloaded in."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from glob import glob
from typing import NamedTuple

import yaml

from adventure import limits
from adventure.classroom.students import Student
from adventure.schema.diagnostics import AdventureError, Report
from adventure.schema.files import read_bytes
from adventure.schema.strings import printable

_CLUTTER = re.compile(r"(?i)(\.|~\$).*|__MACOSX|(eh)?thumbs\.db|desktop\.ini|Icon\r|.*:Zone\.Identifier")
_GRADESCOPE_LIST = "submission_metadata.yml"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ZIPS_WITHIN_ZIPS = 2


class Submission(NamedTuple):
    path: str
    parts: tuple[str, ...]  # the name of the download, those of any folders in it, and the file's own
    content: bytes | None = None  # None while it is only on disk
    problem: str = ""
    author: Student | None = None  # where the download says so

    def read(self) -> bytes:
        if self.problem:
            raise AdventureError(self.problem)
        return read_bytes(self.path, Report()) if self.content is None else self.content


def gather(path: str) -> list[Submission]:
    """A folder or a zip stands for the files in it."""
    unpacker = _Unpacker(path)
    (parent, name) = os.path.split(os.path.abspath(path))
    if os.path.isdir(path):
        below = sorted(glob("**", root_dir=path, recursive=True))
        files = [(os.path.join(path, each), (name, *each.split(os.sep))) for each in below]
    else:
        files = [(path, (name,) if _is_zip(name) else (os.path.basename(parent), name))]
    found = [each for file, parts in files if not os.path.isdir(file) for each in unpacker.from_disk(file, parts)]
    return list(_with_authors(found))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class _Unpacker:
    """Nothing is written to disk, and one download has one allowance, however its zips are nested."""

    def __init__(self, download: str) -> None:
        self.download = download
        self.bytes_left = limits.ZIP_BYTES
        self.files_left = limits.ZIP_FILES

    def from_disk(self, path: str, parts: tuple[str, ...]) -> Iterator[Submission]:
        if any(map(_CLUTTER.fullmatch, parts[1:])):
            return
        if not os.path.isfile(path):  # reading a named pipe, say, would stop the whole batch
            yield Submission(
                path, parts, problem="this is not a file" if os.path.exists(path) else "there is no such file"
            )
        elif _is_zip(path):
            yield from self._unpacked(Submission(path, parts), path, 0)
        else:
            yield Submission(path, parts)

    def _unpacked(self, packed: Submission, source: str | io.BytesIO, depth: int) -> Iterator[Submission]:
        """What is wrong with the download itself stops everything. A student's own zip is only their error."""
        try:
            archive = _open_zip(source)
            members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
            problem = self._allow(members) if depth <= _ZIPS_WITHIN_ZIPS else "this zip is inside too many others"
        except _UNREADABLE:
            problem = "this zip cannot be read; download it again"
        if problem and packed.path == self.download:
            raise AdventureError(f"{packed.path}: {problem}")
        if problem:
            yield packed._replace(problem=problem)
            return
        with archive:
            for member in sorted(members, key=lambda member: member.filename):
                names = [name for name in re.split(r"[/\\]", member.filename) if name not in ("", ".", "..")]
                if names and not any(map(_CLUTTER.fullmatch, names)):
                    inner = _read_member(archive, member, "/".join([packed.path, *names]), (*packed.parts, *names))
                    is_nested = _is_zip(names[-1]) and not inner.problem
                    yield from self._unpacked(inner, io.BytesIO(inner.read()), depth + 1) if is_nested else [inner]

    def _allow(self, members: list[zipfile.ZipInfo]) -> str:
        size = sum(member.file_size for member in members)
        if size > self.bytes_left or len(members) > self.files_left:
            return f"too large unpacked: the limit is {limits.ZIP_BYTES >> 20} MiB and {limits.ZIP_FILES:,} files"
        self.bytes_left -= size
        self.files_left -= len(members)
        return ""


def _open_zip(source: str | io.BytesIO) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so."""
    with suppress(UnicodeDecodeError):
        return zipfile.ZipFile(source, metadata_encoding="utf-8")
    return zipfile.ZipFile(source)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, parts: tuple[str, ...]) -> Submission:
    if member.file_size > limits.FILE_BYTES:
        return Submission(path, parts, problem=f"too large: the limit is {limits.FILE_BYTES >> 20} MiB")
    try:
        with archive.open(member) as file:
            return Submission(path, parts, file.read(member.file_size))
    except _UNREADABLE:
        return Submission(path, parts, problem="this file in the zip is damaged, or has a password")


def _with_authors(submissions: list[Submission]) -> Iterator[Submission]:
    """Gradescope numbers its submissions, and lists their authors in a file beside them."""
    authors: dict[tuple[str, ...], list[Student]] = {}
    for each in submissions:
        if each.parts[-1] == _GRADESCOPE_LIST:
            authors |= {(*each.parts[:-1], name): people for name, people in _gradescope_authors(each)}
    for each in submissions:
        listed = next(
            (authors[each.parts[:end]] for end in range(len(each.parts) + 1) if each.parts[:end] in authors), []
        )
        if each.parts[-1] not in (_GRADESCOPE_LIST, "metadata.yml"):
            yield from [each._replace(author=author) for author in listed] or [each]


def _gradescope_authors(listing: Submission) -> Iterator[tuple[str, list[Student]]]:
    try:
        entries = yaml.load(listing.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for name, entry in entries.items():
            people = [
                [printable(each.get(key, "")) for key in (":name", ":sid", ":email")] for each in entry[":submitters"]
            ]
            yield name, [Student(name, (id,) if id else (), email) for name, id, email in people]
    except yaml.YAMLError, AttributeError, LookupError, TypeError:
        raise AdventureError(f"{listing.path}: this is not a list of submitters as Gradescope writes it") from None
