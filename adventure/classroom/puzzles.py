"""A folder of puzzles, one a student, and its answer key."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from glob import glob
from typing import NamedTuple

from adventure.authoring.solve import solve
from adventure.classroom.parallel import map_on_all_cores
from adventure.classroom.students import Student, free_file_name, free_name, same_people
from adventure.classroom.tables import BOM, csv_text, read_table
from adventure.generators.kinds import MARK, Recipe, generate
from adventure.loading.worlds import load
from adventure.planner.budget import Budget
from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import decode_leniently
from adventure.schema.output import guard, is_occupied, write_file
from adventure.schema.strings import fold

KEY = "answer-key.csv"
_COLUMNS = ("name", "world", "length", "shortest", "answer", "id", "email", "options")
KeyRow = dict[str, str]


class Outcome(NamedTuple):
    written: list[Student]
    unchanged: list[Student]
    edited: list[Student]


class AnswerKey:
    """The teacher may have added columns and rows of their own, and these are kept."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.path = os.path.join(folder, KEY)
        self.table = [row.cells for row in read_table(self.path).rows] if is_occupied(self.path) else [[*_COLUMNS]]
        self.table = [cells for cells in self.table if any(cells) and not cells[0].startswith("sep=")] or [[]]
        self._top = next(
            (index for index, cells in enumerate(self.table) if {"name", "world"} <= {*map(fold, cells)}), -1
        )
        self.is_ours = self._top >= 0
        if not self.is_ours:
            self.table = [[*_COLUMNS]]
            self._top = 0
        header = self.table[self._top]
        header += [""] * (max(map(len, self.table)) - len(header))
        header += [column for column in _COLUMNS if column not in map(fold, header)]
        self._index = {column: [*map(fold, header)].index(column) for column in _COLUMNS}
        for cells in self.table:
            cells += [""] * (len(header) - len(cells))
        self._rows = {cells[self._index["world"]]: cells for cells in self.table[self._top + 1 :]}

    def row(self, world: str) -> KeyRow:
        return (
            {column: self._rows[world][index] for column, index in self._index.items()} if world in self._rows else {}
        )

    def update(self, row: KeyRow) -> None:
        if row["world"] not in self._rows:
            self.table.append(self._rows.setdefault(row["world"], [""] * len(self.table[0])))
        for column, value in row.items():
            self._rows[row["world"]][self._index[column]] = value

    def students(self) -> Iterator[Student]:
        """Those in the key, and then the owners of any other puzzles in the folder."""
        for row in map(self.row, filter(_is_file_name, self._rows)):
            yield Student(row["name"], tuple(filter(None, row["id"].split(" / "))), row["email"], row["world"])
        for world in sorted(glob("*.yaml", root_dir=self.folder), key=lambda name: name.removesuffix(".yaml")):
            if world not in self._rows:
                yield Student(_owner(os.path.join(self.folder, world)) or world.removesuffix(".yaml"), world=world)


def _is_file_name(world: str) -> bool:
    return world.endswith(".yaml") and world == os.path.basename(world)


def _owner(path: str) -> str:
    with suppress(OSError, ValueError), open(path, "rb") as file:
        if found := re.match(f"""{MARK}\\s+title: (".*)'s \\w+\"""", decode_leniently(file.read(4096))):
            return str(json.loads(f'{found[1]}"'))
    return ""


def set_puzzles(recipe: Recipe, roster: list[Student], folder: str, force: bool) -> Outcome:
    """Add to the folder whoever is not in it yet. With `force`, everyone on the roster is given a puzzle afresh."""
    key = AnswerKey(folder)
    guard(key.path, force, expendable=lambda text: key.is_ours)
    known = list(key.students())
    earlier = {key.row(student.world).get("options") for student in known} - {None, ""}
    if earlier and recipe.options not in earlier and not force:
        advice = "give the same options, choose another folder, or add --force to replace them"
        raise AdventureError(f"{folder}: these puzzles were made with '{min(map(str, earlier))}'; {advice}")
    students = _enrolled(roster, known)
    jobs = [(recipe._replace(name=each.name), os.path.join(folder, each.world), force) for each in students]
    for _, path, _ in jobs:
        guard(path, force, expendable=lambda text: text.startswith(MARK))
    os.makedirs(folder, exist_ok=True)
    outcome = Outcome([], [], [])
    for student, (fate, solution) in zip(students, map_on_all_cores(_set_puzzle, jobs), strict=True):
        getattr(outcome, fate).append(student)
        row = {"name": student.name, "world": student.world, "id": " / ".join(student.ids), "email": student.email}
        if fate == "written" or not key.row(student.world):
            row |= solution | {"options": "" if fate == "edited" else recipe.options}
        key.update(row)
    write_file(key.path, BOM + csv_text(key.table), force=True)
    return outcome


def _enrolled(roster: list[Student], known: list[Student]) -> list[Student]:
    """Those who have a puzzle keep it. The others get a name and a file that nobody has."""
    pairs = same_people(roster, known)
    students = []
    names = {fold(each.name) for each in known}
    worlds = {fold(each.world) for each in known}
    for index, student in enumerate(roster):
        if index in pairs:
            old = known[pairs[index]]
            students.append(
                old._replace(ids=tuple(dict.fromkeys(old.ids + student.ids)), email=student.email or old.email)
            )
        else:
            name = free_name(student.name, names)
            students.append(student._replace(name=name, world=free_file_name(name, worlds)))
            names.add(fold(name))
            worlds.add(students[-1].world)
    return students


def _set_puzzle(job: tuple[Recipe, str, bool]) -> tuple[str, KeyRow]:
    recipe, path, force = job
    text = generate(recipe)
    fate = "written"
    if force or not is_occupied(path):
        write_file(path, text, force=True)
    else:
        with open(path, "rb") as file:
            fate = "unchanged" if decode_leniently(file.read()).split() == text.split() else "edited"
    try:
        solution = solve(load(path), 0, Budget())
    except AdventureError:
        return fate, {"answer": "this world does not load"}
    steps = [command.removeprefix("go ") for command in solution.commands]
    answer = "".join(step[0].upper() for step in steps) if recipe.kind in ("labyrinth", "twisty") else ". ".join(steps)
    shortest = "yes" if solution.shortest else "no"
    return fate, {"length": str(len(steps) or ""), "shortest": shortest, "answer": answer or solution.reason}
