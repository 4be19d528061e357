"""What a page carries: the runtime, this package, and a world that is already parsed."""

import gzip
import io
import os
import pickle
import zipfile
from base64 import b64encode
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from adventure.loading.builder import Start
from adventure.publishing.runtime import Runtime
from adventure.schema.nodes import Entry, Node

STATIC = Path(__file__).with_name("static")
#: The libraries that play needs. PyYAML is not one: its parser in pure Python refuses worlds that load elsewhere.
LIBRARIES = ("wcwidth", "webencodings")
_NOT_FOR_PLAY = ("cli", "shell", "classroom", "generators", "robot", "worlds")
_UNUSED_STANDARD = """ctypes dbm doctest email http multiprocessing pdb pydoc sqlite3 tarfile
    unittest wsgiref xml xmlrpc zoneinfo _pyrepl imaplib mailbox smtplib ftplib poplib optparse pickletools""".split()  # noqa: SIM905
#: Each takes the place of a module that is slow to load, or is added to the standard library.
_OVERLAY = {"sitecustomize.py": "sitecustomize.py", "pyodide/_package_loader.py": "no_packages.py"}


class _Pickler(pickle.Pickler):
    """It leaves out the author's folders, which the page has no business to tell."""

    def __init__(self, file: io.BytesIO, paths: list[str]) -> None:
        super().__init__(file, protocol=5)
        self.paths = {path: os.path.relpath(path, os.path.dirname(paths[0]) or ".") for path in paths}

    def reducer_override(self, value: object) -> object:  # type: ignore[override]
        if isinstance(value, Node):
            value.file = self.paths.get(value.file, value.file)
        return NotImplemented


def packed_world(entry: Entry, paths: list[str], seed: int | None, start: Start) -> bytes:
    pickler = _Pickler(file := io.BytesIO(), paths)
    pickler.dump((entry, [*pickler.paths.values()], seed, start))
    return file.getvalue()


def payload(runtime: Runtime, world: bytes) -> dict[str, str]:
    """Each part, compressed and in base 64."""
    parts = {**runtime, "python_stdlib.zip": _library(runtime["python_stdlib.zip"]), "world": world}
    return {name: b64encode(gzip.compress(data, 6, mtime=0)).decode() for name, data in parts.items()}


def _library(standard: bytes) -> bytes:
    """It is stored, not deflated: the whole of it compresses better than its files do one by one."""
    with zipfile.ZipFile(io.BytesIO(standard)) as source:
        names = [name for name in source.namelist() if name.split("/")[0].removesuffix(".py") not in _UNUSED_STANDARD]
        files = {name: source.read(name) for name in names}
    files |= {name: (STATIC / ours).read_bytes() for name, ours in _OVERLAY.items()}
    files |= {name: data for package in ("adventure", *LIBRARIES) for name, data in _sources(package)}
    return zipped(files, zipfile.ZIP_STORED)


def zipped(files: dict[str, bytes], method: int) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(), mode="x") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, method)
    return packed.getvalue()


def _sources(package: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*.py")):
        if package != "adventure" or path.relative_to(folder).parts[0] not in _NOT_FOR_PLAY:
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()
