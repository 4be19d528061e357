"""Where a world's saves are. A folder is named for the world's path, and notes what the world looked like."""

import json
import os
from binascii import crc32
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from adventure.loading.worlds import BUNDLED
from adventure.model.grid import Grid
from adventure.model.world import World
from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import read_text
from adventure.schema.output import write_file
from adventure.schema.strings import checksum, fold
from adventure.session.fitting import fit
from adventure.session.snapshots import parse

_LABEL = "world.label"
_LANDMARKS = 40


def data_folder() -> Path:
    if chosen := os.environ.get("ADVENTURE_DATA"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("adventure-shell", appauthor=False)


def cache_folder() -> Path:
    import platformdirs

    is_chosen = os.environ.get("ADVENTURE_DATA")
    return data_folder() / "cache" if is_chosen else platformdirs.user_cache_path("adventure-shell", appauthor=False)


def own_folder(world: World) -> Path:
    """A bundled world goes by its name, wherever it is installed."""
    path = Path(world.path).resolve()
    return data_folder() / (path.stem if _is_bundled(world) else f"{_prefix(world)}{crc32(os.fsencode(path)):08x}")


def _is_bundled(world: World) -> bool:
    return Path(world.path).resolve().parent == Path(BUNDLED).resolve()


def _prefix(world: World) -> str:
    return f"{quote(os.fsencode(Path(world.path).resolve().stem))[:60]}-"


def label(folder: Path, world: World) -> None:
    note = {"path": str(Path(world.path).resolve()), "title": world.title, "landmarks": _landmarks(world, _LANDMARKS)}
    folder.mkdir(parents=True, exist_ok=True)
    write_file(str(folder / _LABEL), json.dumps(note), force=True)


def _landmarks(world: World, most: int | None = None) -> list[str]:
    """A checksum of each room's id, or of each row of a grid."""
    graph = world.graph
    if isinstance(graph, Grid):
        rows = range(0, len(graph.tiles), graph.width)
        return [checksum(f"{top} {graph.tiles[top : top + graph.width].hex()}") for top in rows[1:-1][:most]]
    return [checksum(fold(str(room))) for room in islice(graph.ids(), most)]


def former_folders(world: World) -> list[Path]:
    """Those that this world had before it was moved or renamed. They are read, and never changed."""
    own = own_folder(world)
    folders = []
    with suppress(OSError):
        for folder in () if _is_bundled(world) else own.parent.glob("*-*"):
            with suppress(OSError, ValueError):
                if folder != own and _was_its_folder(folder, world):
                    folders.append(folder)
    return folders


def _was_its_folder(folder: Path, world: World) -> bool:
    has_its_name = folder.name[:-8] == _prefix(world)
    if not (folder / _LABEL).exists():  # it holds only version 1 saves, which must speak for themselves
        return has_its_name and any(_fits_whole(path, world) for path in folder.glob("*.json"))
    match json.loads(read_text(str(folder / _LABEL))):
        case {"path": str(path), "title": title, "landmarks": list(landmarks)} if not os.path.exists(path):
            shared = (
                len(set(map(str, landmarks)).intersection(_landmarks(world)))
                if has_its_name or title == world.title
                else 0
            )
            return 2 * shared > len(landmarks)
    return False


def _fits_whole(path: Path, world: World) -> bool:
    try:
        return not fit(world, parse(read_text(str(path)))).dropped
    except AdventureError:
        return False
