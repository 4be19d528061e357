"""CSV that a spreadsheet will show as text."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from adventure.format.strings import printable


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *([_inert(cell) for cell in row] for row in rows)])
    return out.getvalue()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = " ".join(printable(cell).split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
