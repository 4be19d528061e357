"""The teacher's own export, with one assignment's points filled in."""

import re
from collections import Counter
from collections.abc import Mapping

from adventure.classroom.roster import POINTS_POSSIBLE, read_roster
from adventure.classroom.students import Student, free_name, same_people
from adventure.classroom.tables import BOM, csv_text
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import fold, listed, quoted

_USUAL_POINTS = 100.0
_NOT_AN_ASSIGNMENT = re.compile(
    r"(?i)|#|no\.?|sections?(_name)?|groups?|class|institution|department|status|notes?|integration id|root account"
    r"|.*\b(total|lateness|max(imum)? (points|grade)|submission (time|id|count))\b.*"
    r"|.*\b(current|final) (score|points|grade)"
    r"|last (modified|downloaded).*|feedback.*|online text|grade can be changed|suspended|marker|.*workflow.*"
)


class Gradebook:
    def __init__(self, path: str, assignment: str | None, points: float | None) -> None:
        self.roster = read_roster(path)
        self.width = max(len(row.written) for row in self.roster.table.rows)
        self.headings = [self.roster.header.cell(index) if self.roster.header else "" for index in range(self.width)]
        self._rows = [row for row in self.roster.table.rows if row.line in self.roster.students]
        self.column = self._column(assignment)
        self.heading = self.headings[self.column] if self.column < self.width else assignment or "Points"
        self.points = points or self._points_possible() or _USUAL_POINTS
        self._marks = {row.line: row.cell(self.column) for row in self._rows}
        self._lines: dict[Student, int] = {}

    def _column(self, assignment: str | None) -> int:
        """The one that is named, or else the only one still empty. In a bare list of names, a new one."""
        named = {
            index: heading
            for index, heading in enumerate(self.headings)
            if index not in self.roster.identifying and not _NOT_AN_ASSIGNMENT.fullmatch(heading)
        }
        if assignment:
            exact = [index for index, heading in enumerate(self.headings) if fold(heading) == fold(assignment)]
            found = exact or [index for index, heading in named.items() if fold(assignment) in fold(heading)]
        else:
            found = [index for index in named if all(row.cell(index) in ("", "-") for row in self._rows)]
        if len(found) == 1 or not (found or named):
            return found[0] if found else self.width
        choices = listed([quoted(named[index]) for index in named if index in found or not found], "or")
        raise AdventureError(f"{self.roster.table.path}: say which column to fill in, with --assignment: {choices}")

    def _points_possible(self) -> float | None:
        """Canvas and Google Classroom give it in a row, and Gradescope and Moodle in a column."""
        rows = self.roster.table.rows
        headings = [*map(fold, self.headings)]
        cells = [row.cell(self.column) for row in rows if POINTS_POSSIBLE.fullmatch(fold(row.cell(0)))]
        for heading in (f"{fold(self.heading)} - max points", "max points", "maximum grade"):
            cells += [self._rows[0].cell(headings.index(heading))] if heading in headings else []
        numbers = (cell.replace(",", ".") for cell in cells if re.fullmatch(r"\d+([.,]\d+)?", cell))
        return next(map(float, numbers), None)

    def merged_with(self, owners: list[Student] | None) -> list[Student]:
        """The class to pair submissions with: the puzzles' owners, with any ids that this adds; or else its own."""
        lines = [*self.roster.students]
        listed_here = [*self.roster.students.values()]
        if owners is None:
            names: set[str] = set()
            for line, student in zip(lines, listed_here, strict=True):
                names.add(fold(name := free_name(student.name, names)))
                self._lines[student._replace(name=name)] = line
            return list(self._lines)
        merged = list(owners)
        namesakes = Counter(fold(each.plain_name) for each in owners)
        for index, other in same_people(owners, listed_here).items():
            owner = owners[index]
            entry = listed_here[other]
            is_sure = set(owner.ids) & set(entry.ids) or (owner.email and fold(owner.email) == fold(entry.email))
            if is_sure or namesakes[fold(owner.plain_name)] == 1:
                ids = tuple(dict.fromkeys(owner.ids + entry.ids))
                merged[index] = owner._replace(ids=ids, email=owner.email or entry.email)
                self._lines[merged[index]] = lines[other]
        return merged

    def has(self, student: Student) -> bool:
        return student in self._lines

    def mark(self, student: Student) -> str:
        """What the export has for them already."""
        return self._marks[self._lines[student]].strip("-")

    def points_for(self, share: float) -> str:
        return f"{round(share * self.points, 2):g}"

    def filled_in(self, shares: Mapping[Student, float]) -> str:
        """Each share is of the full points. Everyone else's cell stays as it was."""
        table, header = self.roster.table, self.roster.header
        cells = {self._lines[each]: self.points_for(share) for each, share in shares.items() if self.has(each)}
        if header and self.column == self.width:
            cells[header.line] = self.heading
        rows = []
        for row in table.rows:
            rows.append(written := list(row.written))
            if row.line in cells:
                written += [""] * (self.column + 1 - len(written))
                written[self.column] = cells[row.line]
        return BOM * table.has_bom + csv_text(rows, table.delimiter)
