"""Spreadsheets: reading CSV and .xlsx, and writing CSV that will be shown as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

lazy import openpyxl

from adventure import limits
from adventure.schema.diagnostics import Report
from adventure.schema.files import decode, read_bytes, split_lines
from adventure.schema.nodes import Node
from adventure.schema.strings import printable

BOM = "\ufeff"  # without it, Excel misreads accents
_FORMULA = re.compile(r"\s*([=@]|[-+](?![\d.,]*\s*$))")


class Row(NamedTuple):
    line: int
    written: list[str]

    @property
    def cells(self) -> list[str]:
        """On one line each, and without the mark that keeps a formula from running."""
        cells = (" ".join(printable(cell).split()) for cell in self.written)
        return [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell[1:]) else cell for cell in cells]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.written) else ""


class Table(NamedTuple):
    path: str
    rows: list[Row]
    delimiter: str = ","
    has_bom: bool = False
    lines: Sequence[str] = ()  # as typed, if it is text


def read_table(path: str) -> Table:
    report = Report()
    data = read_bytes(path, report)
    if data.startswith(b"PK\3\4"):
        return Table(path, _workbook_rows(data, path, report))
    if path.lower().endswith(".xls") and data.startswith(b"\xd0\xcf"):
        report.stop(Node("", 0, path), "not-a-table", "this is an old Excel file; save it as .xlsx or CSV")
    lines = split_lines(decode(data, path, report))
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines) or mark == ",")
    reader = csv.reader([f"{line}\n" for line in lines], delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, row) for row in reader]
    except csv.Error as error:
        report.stop(Node("", reader.line_num, path), "syntax", f"not valid CSV: {error}; check its quotes")
    return Table(path, [_with_indent(row, lines) for row in rows if row.written], delimiter, data[:1] > b"\xee", lines)


def _with_indent(row: Row, lines: list[str]) -> Row:
    """Canvas indents `Points Possible`, and expects to get it back so."""
    line = lines[row.line - 1]
    indent = line[: len(line) - len(line.lstrip(" "))]
    return (
        Row(row.line, [indent + row.written[0], *row.written[1:]]) if line.startswith(indent + row.written[0]) else row
    )


def _workbook_rows(data: bytes, path: str, report: Report) -> list[Row]:
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= limits.FILE_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not concern us
                sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
                sheet.reset_dimensions()
                rows = enumerate(sheet.iter_rows(values_only=True), 1)
                return [Row(line, [*map(_as_text, row)]) for line, row in rows if row]
    except Exception:  # openpyxl has no error of its own for a damaged or foreign file
        report.stop(Node("", 0, path), "not-a-table", "this is not a readable .xlsx workbook; save it as .xlsx or CSV")
    report.stop(Node("", 0, path), "limit", f"too large unpacked: the limit is {limits.FILE_BYTES >> 20} MiB")


def _as_text(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([*map(_inert, row)] for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return ("'" if _FORMULA.match(cell) else "") + printable(cell)
