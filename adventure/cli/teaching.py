"""`generate`."""

import os
import sys
from argparse import ArgumentParser, Namespace

from adventure.cli.common import add_force, add_seed, complain
from adventure.generators.kinds import SIZES, Recipe, generate
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import counted
lazy from adventure.classroom.puzzles import KEY, set_puzzles
lazy from adventure.classroom.roster import read_roster


def generate_arguments(parser: ArgumentParser) -> None:
    sizes = ", ".join(f"{kind} {size}" for kind, size in SIZES.items())
    parser.add_argument("kind", choices=SIZES, metavar="KIND", help=f"one of: {', '.join(SIZES)}")
    parser.add_argument("--name", default="", metavar="TEXT", help="whose it is: a name always gets the same world")
    add_seed(parser)
    parser.add_argument("--size", nargs="+", default=[], help=f"COLUMNSxROWS or a number of rooms (defaults: {sizes})")
    parser.add_argument("--keys", type=int, metavar="N", help="a quest's locked doors (default: one to five rooms)")
    parser.add_argument("--roster", metavar="FILE", help="a class list, as CSV, .xlsx or a name a line; needs --out")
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


def _generate_for_class(recipe: Recipe, path: str, folder: str, force: bool) -> None:
    roster = read_roster(path)
    students = list(roster.students.values())
    complain(*roster.skipped, f"Read {counted(len(students), 'student')}: {'; '.join(each.name for each in students)}.")
    outcome = set_puzzles(recipe, students, folder, force)
    for student in outcome.edited:
        kept = os.path.join(folder, student.world)
        complain(f"Kept {kept}, which was edited or made with other options. --force replaces it.")
    there = f" ({len(outcome.unchanged):,} were there already)" if outcome.unchanged else ""
    complain(
        f"Wrote {counted(len(outcome.written), 'world')} to {folder}{there}. "
        f"The answers are in {os.path.join(folder, KEY)}: keep that one to yourself."
    )
