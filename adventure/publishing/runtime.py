"""Pyodide, the Python that runs in a page: fetched once, or taken from a folder, and always checked."""

import hashlib
import os
import sys
from pathlib import Path

from adventure.schema.diagnostics import AdventureError
from adventure.session.save_folders import cache_folder

VERSION = "314.0.8"
INSTALL = f"npm install pyodide@{VERSION}"
#: The `info` of its lock file, which the loader checks.
LOCK_INFO = {"abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2"}
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_BY_HAND = f"run '{INSTALL}', and add --runtime node_modules/pyodide"
_TIMEOUT_SECONDS = 30

Runtime = dict[str, bytes]


def local_runtime(folder: str) -> Runtime:
    """The folder may be the package's own, or one that npm installed it under."""
    places = [Path(folder, inner) for inner in ("", "pyodide", "node_modules/pyodide")]
    if not (place := next((each for each in places if all((each / name).is_file() for name in _SHA256)), None)):
        raise AdventureError(f"{folder}: there is no copy of Pyodide here; {_BY_HAND}")
    runtime = {name: (place / name).read_bytes() for name in _SHA256}
    for name, data in runtime.items():
        if hashlib.sha256(data).hexdigest() != _SHA256[name]:
            raise AdventureError(f"{place / name}: this is not from Pyodide {VERSION}; {_BY_HAND}")
    return runtime


def fetched_runtime() -> Runtime:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    source = os.environ.get("ADVENTURE_RUNTIME_URL") or _CDN
    store = pooch.create(cache_folder() / f"pyodide-{VERSION}", source, registry=_SHA256)
    if not all((store.abspath / name).exists() for name in _SHA256):
        print(f"Fetching Pyodide {VERSION} (13 MB), once, from {source}", file=sys.stderr)
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT_SECONDS)
    try:
        return {name: Path(store.fetch(name, downloader=downloader)).read_bytes() for name in _SHA256}
    except (OSError, ValueError) as error:
        cause = "what came was not the right file" if "SHA256" in str(error) else _cause(error)
        raise AdventureError(f"could not fetch Pyodide {VERSION}: {cause}. To do without, {_BY_HAND}") from None


def _cause(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    return (
        f"{error.filename}: {error.strerror}"
        if getattr(error, "filename", None) and isinstance(error, OSError)
        else "there was no connection"
    )
