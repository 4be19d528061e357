"""Putting a page together, and writing it."""

import hashlib
import json
import re
import sysconfig
import zipfile
from base64 import b64encode
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from adventure import limits
from adventure.api import Game
from adventure.loading.builder import Start
from adventure.loading.sources import Sources
from adventure.model.world import World
from adventure.publishing import runtime
from adventure.publishing.bundle import LIBRARIES, STATIC, packed_world, payload, zipped
from adventure.publishing.console import live_controls, passages
from adventure.schema.diagnostics import AdventureError, Report
from adventure.schema.files import decode_leniently, read_bytes
from adventure.schema.nodes import Node
from adventure.schema.output import guard, write_file
from adventure.schema.strings import checksum, quoted
from adventure.version import VERSION

_PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
_SCRIPTS = ("storage.js", "engine.js", "live.js", "page.js")
_INDEX = "index.html"


class Page:
    """All that can be wrong with the world's part is found here, before any runtime is fetched."""

    def __init__(self, world: World, seed: int | None, start: Start) -> None:
        sources = Sources(world.path, Report())
        entry = sources.read()
        self.world = world
        self.seed = seed
        self.title = world.title or Path(world.path).stem
        self.cover = _cover(sources, entry.pop("cover"), self.title) if "cover" in entry else ""
        self.packed = packed_world(entry, world.files, seed, start)

    def html(self, pyodide: runtime.Runtime) -> str:
        world = self.world
        game = Game(self.world, self.seed or 0)
        script = "\n".join(_static(name) for name in _SCRIPTS)
        # Games on one site share its storage. A game is known by its title, or failing that by all that it holds.
        identity = f"{Path(world.path).name} {world.author} {world.title or hashlib.sha256(self.packed).hexdigest()}"
        settings = {
            "store": f"adventure {identity}",
            "opening": passages(game, game.play.events),
            "live": live_controls(world),
            "lock": {"info": runtime.LOCK_INFO, "packages": {}},
            "worker": _static("worker.js"),
            "fileLimit": limits.FILE_BYTES,
        }
        blanks = {
            "title": escape(self.title),
            "cover": self.cover,
            "style": _static("page.css"),
            "settings": json.dumps(settings).replace("<", "\\u003c"),
            "script": script,
            "script_hash": b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            "notices": escape(_notices()),
            "payload": json.dumps(payload(pyodide, self.packed)),
        }
        page = _sealed(re.sub(r"\{\{(\w+)\}\}", lambda found: blanks[found[1]], _static("page.html")))
        if (size := len(page.encode())) > limits.PAGE_BYTES:
            part = "cover" if len(self.cover) > size - limits.PAGE_BYTES else "world"
            sizes = f"{size / 1e6:.1f} MB, and the limit is {limits.PAGE_BYTES / 1e6:.0f} MB"
            raise AdventureError(f"{world.path}: the page would be {sizes}; make the {part} smaller")
        return page


def _static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _cover(sources: Sources, name: Node, title: str) -> str:
    path = sources.neighbour(name)
    if not (kind := _PICTURES.get(Path(path).suffix.lower())):
        sources.report.stop(
            name, "bad-cover", f"a cover is PNG, JPEG, GIF, WebP or SVG, and {quoted(name.value)} is not"
        )
    data = b64encode(read_bytes(path, sources.report)).decode()
    return f'<img id="cover" alt="The cover of {escape(title)}" src="data:image/{kind};base64,{data}">'


def _notices() -> str:
    notices = [_static("notices.txt").format(adventure=VERSION, pyodide=runtime.VERSION)]
    licences = {"Python": [Path(sysconfig.get_path("stdlib"), "LICENSE.txt")]}
    for library in map(distribution, LIBRARIES):
        files = [Path(each.locate()) for each in library.files or () if each.name.upper().startswith("LICENSE")]
        licences[f"{library.name} {library.version}"] = files
    for name, paths in licences.items():
        notices += [f"{name}\n\n{path.read_text('utf-8')}" for path in paths if path.exists()]
    return "\n\n* * *\n\n".join(notices)


def _sealed(page: str) -> str:
    return f"{page}<!-- Published by adventure, checksum {checksum(page)} -->\n"


def _is_unedited(page: str) -> bool:
    return page == _sealed(page[: page.rfind("<!--")])


def _is_zip(path: str) -> bool:
    return path.lower().endswith(".zip")


def guard_page(path: str, force: bool) -> None:
    """Only a page that was published before, and not edited since, is replaced."""
    guard(path, force, lambda text: _holds_only_a_page(path) if _is_zip(path) else _is_unedited(text))


def _holds_only_a_page(path: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.namelist() != [_INDEX]:
                return False
            with archive.open(_INDEX) as file:
                return _is_unedited(decode_leniently(file.read(limits.PAGE_BYTES)))
    except zipfile.BadZipFile, RuntimeError:
        return False


def write_page(path: str, page: str) -> None:
    """A zip holds it as the index, which is what itch.io takes."""
    write_file(path, zipped({_INDEX: page.encode()}, zipfile.ZIP_DEFLATED) if _is_zip(path) else page, force=True)
