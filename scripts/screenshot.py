"""Redraws the README's picture of the shell from the real program: .venv/bin/python scripts/screenshot.py"""

import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from terminal import Terminal  # noqa: E402

COLUMNS, LINES, WIDTH, HEIGHT, MARGIN = 88, 21, 8.4, 18, 14
PAPER, INK = "#1e222a", "#d8dee9"
COLOURS = {"cyan": "#6fd3e0", "green": "#9bd47c", "brown": "#e8c468", "black": "#000000", "white": "#d8dee9"}


def colour(name, default):
    return default if name == "default" else COLOURS.get(name, f"#{name}")


def shapes(screen):
    for y in range(LINES):
        cells = [(x, screen.buffer[y][x]) for x in range(COLUMNS)]
        for (fg, bg, bold, reverse), run in groupby(cells, lambda at: (at[1].fg, at[1].bg, at[1].bold, at[1].reverse)):
            run = list(run)
            ink, paper = (colour(fg, INK), colour(bg, PAPER))[:: -1 if reverse else 1]
            left, top = MARGIN + run[0][0] * WIDTH, MARGIN + y * HEIGHT
            if paper != PAPER:
                box = f'x="{left:.1f}" y="{top}" width="{len(run) * WIDTH:.1f}" height="{HEIGHT}"'
                yield f'<rect {box} fill="{paper}"/>'
            if text := "".join(cell.data for _, cell in run).rstrip():
                style = (
                    f'fill="{ink}" font-weight="{"bold" if bold else "normal"}" textLength="{len(text) * WIDTH:.1f}"'
                )
                yield f'<text x="{left:.1f}" y="{top + 13}" {style}>{escape(text)}</text>'


with tempfile.TemporaryDirectory() as data:
    shell = Terminal("--seed", 1, columns=COLUMNS, lines=LINES, ADVENTURE_DATA=data, PROMPT_TOOLKIT_NO_CPR="")
    shell.enter("esat", "Did you mean")
    shell.enter("east", "Parlour (half-dirty)")
    shell.enter("Barnaby:dirty", "respect 42")
    shell.at_prompt()
    shell.press("Barnaby:\t")
    shell.see("Unexplored", "To Front Hall", "respect 42")
    shell.process.close(force=True)
size = f'width="{COLUMNS * WIDTH + 2 * MARGIN:.0f}" height="{LINES * HEIGHT + 2 * MARGIN}"'
font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14" style="white-space:pre"'
lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} xml:space="preserve">']
lines += [f'<rect {size} rx="8" fill="{PAPER}"/>', *shapes(shell.screen), "</svg>\n"]
(ROOT / "docs/shell.svg").write_text("\n".join(lines), "utf-8")
