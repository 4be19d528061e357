"""A class list, as a spreadsheet saves it or a person types it."""

from __future__ import annotations

import csv
import re
from collections import Counter
from typing import NamedTuple

from adventure.format.diagnostics import Report
from adventure.format.files import read_text, split_lines
from adventure.format.nodes import Node
from adventure.format.strings import fold, fold_keyword, printable
from adventure.parser.words import unaccented

_WHOLE = ("name", "names", "full name", "student name", "student", "students", "pupil", "learner", "nom", "nombre")
_FIRST = ("first name", "first", "firstname", "given name", "forename", "prénom", "vorname")
_LAST = ("last name", "last", "lastname", "family name", "surname", "nachname", "nom", "name")
_OTHER = ("id", "student id", "email", "e mail", "username", "login")


class Student(NamedTuple):
    name: str  # a namesake's has a number after it, so that the puzzles differ
    stem: str  # for file names


def file_stem(name: str) -> str:
    return re.sub(r"[\W_]+", "-", unaccented(fold(name)))[:50].strip("-") or "student"


def read_roster(path: str) -> list[Student]:
    report, text = Report(), read_text(path)
    lines = split_lines(text)
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader([f"{line}\n" for line in lines], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, [" ".join(printable(cell).split()) for cell in row]) for row in reader]
    except csv.Error as error:
        report.stop(Node("", reader.line_num, path), "syntax", f"not valid CSV: {error}; check its quotes")
    rows = [(line, row) for line, row in rows if any(row) and not row[0].lower().startswith(("#", "sep="))]
    header = next((index for index, (_, row) in enumerate(rows[:10]) if _is_header(row)), None)
    columns = None if header is None else _name_columns(rows[header][1])
    if header is not None and not columns:
        report.stop(
            Node("", rows[header][0], path), "no-name", "no column is headed 'name', or 'first name' and 'last name'"
        )
    names = []
    for line, row in rows[0 if header is None else header + 1 :]:
        # With no header, the name is whatever is not a number or an address.
        cells = [cell for cell in row if not re.search(r"@|^\S*\d\S*$", cell) or len(row) == 1]
        if columns:
            is_one_column = header is not None and len(rows[header][1]) == 1
            cells = row if is_one_column else [row[column] for column in columns if column < len(row)]
        names.append(" ".join(filter(None, cells)))
        if not names[-1]:
            report.error(Node("", line, path), "no-name", "this row has no name")
    if not names:
        report.error(Node("", 1, path), "empty", "this roster has no names")
    report.raise_errors()
    return _told_apart(names)


def _is_header(row: list[str]) -> bool:
    return (
        any(fold_keyword(cell) in (*_WHOLE, *_FIRST[:1], *_FIRST[2:], *_OTHER) for cell in row)
        or _name_columns(row) != []
    )


def _name_columns(header: list[str]) -> list[int]:
    headings = [fold_keyword(cell) for cell in header]
    whole, first, last = (
        [headings.index(name) for name in names if name in headings] for names in (_WHOLE, _FIRST, _LAST)
    )
    return [first[0], last[0]] if first and last else whole[:1]


def _told_apart(names: list[str]) -> list[Student]:
    students, namesakes, stems = [], Counter[str](), set[str]()
    for name in names:
        namesakes[fold(name)] += 1
        unique = name if namesakes[fold(name)] == 1 else f"{name} ({namesakes[fold(name)]})"
        stem, number = file_stem(unique), 1
        while stem in stems:
            number += 1
            stem = f"{file_stem(unique)}-{number}"
        stems.add(stem)
        students.append(Student(unique, stem))
    return students
