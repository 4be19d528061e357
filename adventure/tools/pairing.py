"""Matching each submission to its student's own world, by the name of its file or its folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from glob import glob

from adventure.format.diagnostics import AdventureError
from adventure.format.strings import nearest
from adventure.tools.roster import file_stem


def _stems(folder: str) -> list[str]:
    return sorted(name.removesuffix(".yaml") for name in glob("*.yaml", root_dir=folder))


def _likenesses(stem: str) -> set[str]:
    """`Lovelace, Ada` is `Ada Lovelace`, and `OBrien` is `O'Brien`."""
    words = file_stem(stem).split("-")
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}


@lru_cache(maxsize=1)
def _by_likeness(folder: str, changed: int) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for stem in _stems(folder):
        for likeness in _likenesses(stem):
            index.setdefault(likeness, []).append(stem)
    return index


def world_for(folder: str, script: str) -> str:
    parent, name = os.path.split(os.path.abspath(script))
    stem = re.sub(r"(?i)(\.txt|\.rt104)+$", "", os.path.splitext(name)[0])
    for exact in (stem, file_stem(stem), file_stem(os.path.basename(parent))):
        if os.path.isfile(path := os.path.join(folder, f"{exact}.yaml")):
            return path
    index = _by_likeness(folder, os.stat(folder).st_mtime_ns)
    # `(1)` is what a second download is called; a namesake's number starts at 2.
    for loose in (stem.removesuffix("(1)"), os.path.basename(parent)):
        if len(matches := index.get(file_stem(loose).replace("-", ""), [])) == 1:
            return os.path.join(folder, f"{matches[0]}.yaml")
    match = nearest(file_stem(stem), _stems(folder))
    advice = f"; rename it if it is for {match}.yaml" if match else ""
    raise AdventureError(f"there is no world {file_stem(stem)}.yaml for it{advice}")


def unclaimed(folder: str, scripts: Iterable[str]) -> list[str]:
    claimed = set()
    for script in scripts:
        with suppress(AdventureError):
            claimed.add(world_for(folder, script))
    return [stem for stem in _stems(folder) if os.path.join(folder, f"{stem}.yaml") not in claimed]
