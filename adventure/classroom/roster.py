"""A class list, as a school's system exports it or a person types it."""

import re
from typing import NamedTuple

from adventure.classroom.students import Student, words_of
from adventure.classroom.tables import Row, Table, read_table
from adventure.generators.kinds import given_name_first
from adventure.schema.diagnostics import Diagnostic, Report
from adventure.schema.nodes import Node
from adventure.schema.strings import fold, fold_keyword, quoted

_WHO = "((student|pupil|learner|user|legal)('?s)? ?)?"
_HEADINGS = {
    "whole": f"{_WHO}((full|display|sortable) ?)?names?|students?|pupil|learner|nom|nombre|nom complet",
    "first": f"{_WHO}(first( ?name)?|given ?names?|forename|prénom|vorname)",
    "last": f"{_WHO}(last( ?name)?|family ?name|surname|nachname|nom de famille|apellidos?)",
    "email": f"{_WHO}(e ?mail( address)?|courriel|adresse de courriel|e mail adresse)",
    "id": f"(sis )?{_WHO}(login )?(id( number)?|sid|identifier|username|login)|student (number|no.?)",
    "role": "roles?",
}
POINTS_POSSIBLE = re.compile(r"(max(imum)?\.? )?(points|marks|score)( possible)?|out of")
_NOT_A_STUDENT = re.compile(
    r"(due )?date|(class |overall |group )?(average|mean|median|totals?)\b.*|test student|(manual posting|muted)"
    r"|open classroom|(exported|generated|printed|downloaded)\b.*|\d+ (students|pupils|rows)"
)
_STAFF = re.compile(r"instructor|teacher|\bta\b|reader|grader|observer|designer|manager")
_HEADER_WITHIN = 20


class Roster(NamedTuple):
    table: Table
    header: Row | None
    students: dict[int, Student]  # by line
    skipped: list[Diagnostic]
    identifying: set[int]  # the columns that say who a row is


Columns = dict[str, list[int]]


def read_roster(path: str) -> Roster:
    table = read_table(path)
    report = Report()
    rows = [row for row in table.rows if any(row.cells) and not row.cells[0].lower().startswith("sep=")]
    header = _header(rows[:_HEADER_WITHIN])
    columns = _columns(header) if header else {}
    if header and not _name_columns(columns):
        message = "no column is headed 'name', or 'first name' and 'last name'"
        report.stop(Node("", header.line, path), "no-name", message)
    if not header and any(fold(row.cells[0]) == "class average" for row in rows[:_HEADER_WITHIN]):
        columns = {"last": [0], "first": [1], "email": [2]}  # Google Classroom's sheet has no headings for these
    people = {row.line: _person(table, row, columns, header) for row in rows if row is not header}
    are_identified = 2 * sum(bool(each.ids or each.email) for each in people.values()) > len(people)
    students = dict[int, Student]()
    seen = dict[object, int]()
    for row in rows:
        if (student := people.get(row.line)) is None:
            continue
        identity = fold(student.name), student.ids, fold(student.email)
        why = _why_not(row, student, columns, header, are_identified)
        if not why and any(identity[1:]) and seen.setdefault(identity, row.line) != row.line:
            why = f"the same student as on line {seen[identity]}"
        if why:
            shown = quoted(", ".join(filter(None, row.cells)))
            report.add("note", Node("", row.line, path), "skipped", f"skipped {shown}: {why}")
        else:
            students[row.line] = student
    if not students:
        Report().stop(Node("", 1, path), "empty", "this roster has no names")
    return Roster(table, header, students, report.diagnostics, {each for found in columns.values() for each in found})


def _columns(row: Row) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(row.cells):
        heading = fold_keyword(re.sub(r"\(.*\)", "", cell)).strip("#:* ")
        if kind := next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, heading)), None):
            columns.setdefault(kind, []).append(index)
    return columns


def _header(rows: list[Row]) -> Row | None:
    """A title above it may look like a heading too, so the best is taken."""
    headed = {row.line: columns for row in rows if (columns := _columns(row)) and not any("@" in c for c in row.cells)}
    ranked = [row for row in rows if row.line in headed and headed[row.line].keys() - {"first", "last", "role"}]
    ranked += [row for row in rows if _name_columns(headed.get(row.line, {}))]

    def merit(row: Row) -> tuple[bool, int, int]:
        return bool(_name_columns(headed[row.line])), len(headed[row.line]), sum(map(bool, row.cells))

    return max(ranked, key=merit, default=None)


def _name_columns(columns: Columns) -> list[int]:
    first, last, whole = (columns.get(kind, [])[:1] for kind in ("first", "last", "whole"))
    if first and (last or whole):  # in French and German, `name` is the family name
        return first + (last or whole)
    return whole + last if whole and last else whole


def _person(table: Table, row: Row, columns: Columns, header: Row | None) -> Student:
    cells = [cell for cell in row.cells if cell]
    if columns and not (header and len(header.written) == 1):
        names = [row.cell(column) for column in _name_columns(columns)]
        ids, emails = ([row.cell(column) for column in columns.get(kind, ())] for kind in ("id", "email"))
        if len(names) == 2 and "whole" in columns and not {"first", "last"} <= columns.keys():
            whole, part = sorted(names, key=len, reverse=True)
            names = [whole] if set(part.split()) < set(whole.replace(",", " ").split()) else names
    else:
        # The name is whatever is not a number or an address.
        emails = [cell for cell in cells if "@" in cell and len(cells) > 1]
        ids = [cell for cell in cells if re.fullmatch(r"\S*\d\S*", cell) and len(cells) > 1 and cell not in emails]
        names = [cell for cell in cells if cell not in (*ids, *emails)]
        if len(names) == 2 and table.lines and f"{names[0]}, {names[1]}" in " ".join(table.lines[row.line - 1].split()):
            names.reverse()
    ids = [id.removeprefix("Participant ").removeprefix("#").removesuffix(".0") for id in ids]
    email = next((each for each in (*emails, *ids) if "@" in each), "")
    return Student(
        given_name_first(" ".join(filter(None, names))), tuple(id for id in ids if id and "@" not in id), email
    )


def _why_not(row: Row, student: Student, columns: Columns, header: Row | None, are_identified: bool) -> str:
    """Why a row is not a student's; nothing if it is."""
    name = fold(student.name)
    is_bare = not (student.ids or student.email)
    if (header and row.line < header.line) or (columns and not header and not student.email):
        return "it is above the list"
    if header and row.cells == header.cells:
        return "it repeats the headings"
    if row.cells[0].startswith("#") and not (len(row.cells) > 1 and re.fullmatch(r"#\w+", row.cells[0])):
        return "it is a comment"
    if not words_of(name):
        return "it has no name"
    if name == "test student" or (is_bare and (_NOT_A_STUDENT.fullmatch(name) or POINTS_POSSIBLE.fullmatch(name))):
        return "it is not a student"
    if is_bare and (re.search(r"\d|:" if are_identified else ":", name)):
        return "it is not a name"
    role = fold(row.cell(columns["role"][0])) if "role" in columns else ""
    return f"the role is {role}" if _STAFF.search(role) and "student" not in role else ""
