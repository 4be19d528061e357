"""`generate` and `grade`."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from glob import glob

from adventure.cli.common import (
    WORLD_HELP,
    add_force,
    add_seed,
    add_start,
    complain,
    guard_output,
    positive,
    write_output,
)
from adventure.format.diagnostics import AdventureError
from adventure.format.strings import counted
from adventure.generators.kinds import MARK, SIZES, Recipe, generate
from adventure.robot.machine import MAX_STEPS

_KEY_HEADER = ("name", "world", "length", "shortest", "answer")


def generate_arguments(parser: ArgumentParser) -> None:
    sizes = ", ".join(f"{kind} {size}" for kind, size in SIZES.items())
    parser.add_argument("kind", choices=SIZES, metavar="KIND", help=f"one of: {', '.join(SIZES)}")
    parser.add_argument("--name", default="", metavar="TEXT", help="whose it is: a name always gets the same world")
    add_seed(parser)
    parser.add_argument("--size", nargs="+", default=[], help=f"COLUMNSxROWS or a number of rooms (defaults: {sizes})")
    parser.add_argument("--keys", type=int, metavar="N", help="a quest's locked doors (default: one to five rooms)")
    parser.add_argument("--roster", metavar="FILE", help="a class list, as CSV or a name a line; needs --out")
    parser.add_argument("--out", metavar="DIR", help="the folder for each student's world and the answer key")
    add_force(parser)


def run_generate(options: Namespace) -> int:
    recipe = Recipe(options.kind, options.name, options.seed, "x".join(options.size), options.keys)
    if bool(options.roster) != bool(options.out) or (options.roster and options.name):
        raise AdventureError("adventure generate: --roster and --out go together, in place of --name")
    if options.roster:
        _generate_for_class(recipe, options.roster, options.out, options.force)
    else:
        sys.stdout.write(generate(recipe))
    return 0


def _generate_for_class(recipe: Recipe, roster: str, folder: str, force: bool) -> None:
    from adventure.tools.parallel import map_on_all_cores
    from adventure.tools.roster import read_roster
    from adventure.tools.tables import csv_text

    students = read_roster(roster)
    paths = [os.path.join(folder, f"{student.stem}.yaml") for student in students]
    key = os.path.join(folder, "answer-key.csv")
    for path in paths:
        guard_output(path, force, MARK)
    guard_output(key, force, "\ufeff" + ",".join(_KEY_HEADER))
    os.makedirs(folder, exist_ok=True)
    jobs = [(recipe._replace(name=student.name), path) for student, path in zip(students, paths, strict=True)]
    # The byte order mark makes spreadsheets read accents rightly.
    write_output(key, "\ufeff" + csv_text(_KEY_HEADER, map_on_all_cores(_set_puzzle, jobs)), force=True)
    complain(f"Wrote {counted(len(paths), 'world')} to {folder}, and the answers to {key}. Keep that one to yourself.")


def _set_puzzle(job: tuple[Recipe, str]) -> tuple[object, ...]:
    from adventure import load, solve

    recipe, path = job
    write_output(path, generate(recipe), force=True)
    solution = solve(load(path))
    steps = [command.removeprefix("go ") for command in solution.commands]
    answer = "".join(step[0].upper() for step in steps) if recipe.kind in ("labyrinth", "twisty") else ". ".join(steps)
    return (
        recipe.name,
        os.path.basename(path),
        len(steps) or None,
        "yes" if solution.shortest else "no",
        answer or solution.reason,
    )


def grade_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("world", metavar="WORLD", help=f"{WORLD_HELP}; or a folder with NAME.yaml for each NAME.txt")
    parser.add_argument("scripts", metavar="SCRIPT", nargs="+", help="a script, an RT-104 program, or a folder of them")
    parser.add_argument("--json", action="store_true", help="print a JSON object a line instead of CSV")
    parser.add_argument("--max-steps", type=positive, default=MAX_STEPS, metavar="N", help="for RT-104 programs")
    add_seed(parser)
    add_start(parser)


def run_grade(options: Namespace) -> int:
    import json

    from adventure.tools.grade import Grade, Setting, grade, prepared
    from adventure.tools.pairing import unclaimed
    from adventure.tools.parallel import map_on_all_cores
    from adventure.tools.tables import csv_text

    setting = Setting(options.world, (options.row, options.column), options.seed, options.max_steps)
    if not setting.is_folder:
        complain(*prepared(setting.world, setting.start, setting.seed)[0].warnings)
    scripts = [script for path in options.scripts for script in _files(path)]
    grades = map_on_all_cores(partial(grade, setting), scripts)
    if setting.is_folder and (absent := unclaimed(setting.world, scripts)):
        complain(f"No submission for: {', '.join(absent)}")
    if options.json:
        sys.stdout.writelines(json.dumps(each._asdict()) + "\n" for each in grades)
    else:
        sys.stdout.write(csv_text(Grade._fields, grades))
    return 0


def _files(path: str) -> list[str]:
    """A folder stands for the files in and below it."""
    found = [os.path.join(path, name) for name in sorted(glob("**", root_dir=path, recursive=True))]
    return [each for each in found if not os.path.isdir(each)] or [path]
