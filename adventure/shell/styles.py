"""How things look in colour. Users' text only ever goes in as plain fragments, never as markup."""

import os
import re
from itertools import groupby

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style
from wcwidth import wcswidth, wrap

from adventure.render.narration import status_parts
from adventure.runtime.play import Play

STYLE = Style.from_dict(
    {
        "prompt": "bold",
        "heading": "bold ansicyan",
        "exits": "ansigreen",
        "refused": "ansiyellow",
        "warning": "ansiyellow",
        "won": "bold ansigreen",
        "lost": "bold ansired",
        "scored": "ansicyan",
        "respect": "ansicyan",
        "hint": "ansimagenta",
        "note": "italic",
        "wall": "ansibrightblack",
        "player": "bold ansiyellow",
        "food": "bold ansigreen",
        "poison": "bold ansired",
        "thing": "bold ansicyan",
        "bar": "reverse",
        "trail": "ansiblue",
        "bottom-toolbar": "noreverse",
    }
)
_WIDEST_PROSE = 100
_TILES = {"#": "wall", "+": "wall", "-": "wall", "|": "wall", " ": "", "!": "poison", "X": "won", ".": "trail"}
_TILES |= dict.fromkeys("^>v<@", "player") | dict.fromkeys("123456789", "food")


def color_depth() -> ColorDepth | None:
    return ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None


def picture(text: str) -> StyleAndTextTuples:
    runs = groupby(text, lambda tile: _TILES.get(tile, "thing"))
    return [(f"class:{style}" if style else "", "".join(tiles)) for style, tiles in runs]


def with_player_marked(drawing: str) -> StyleAndTextTuples:
    return [(("class:player" if part[:2] == "[@" else ""), part) for part in re.split(r"(\[@[^]\n]*\])", drawing)]


def passage(kind: str, text: str, columns: int) -> StyleAndTextTuples:
    if kind == "view":
        return picture(f"{text}\n")
    if kind == "map":
        drawing, _, notes = text.partition("\n\n")
        return [*with_player_marked(f"{drawing}\n"), *passage("said", f"\n{notes}", columns)]
    lines = text.split("\n")
    fragments: StyleAndTextTuples = []
    for index, line in enumerate(lines):
        style = kind
        if kind in ("room", "opening") and index == 0 and len(line) < 80:
            style = "heading"
        elif kind == "room" and index == len(lines) - 1:
            style = "exits"
        parts = wrapped(line, min(columns - 1, _WIDEST_PROSE))
        fragments.append((f"class:{style}", "\n".join(parts) + "\n"))
    return fragments


def wrapped(line: str, width: int) -> list[str]:
    if 0 <= wcswidth(line) <= width:
        return [line]
    # An indented line hangs: under its second column if it has one, as help does.
    columns = re.match(r" +\S.*?  +(?=\S)", line)
    indent = len(columns[0]) if columns and len(columns[0]) < width // 2 else 4 * line.startswith(" ")
    return wrap(line, max(width, 10), subsequent_indent=" " * indent) or [""]


def status_line(play: Play) -> str:
    return " " + " | ".join(status_parts(play))
