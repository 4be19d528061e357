"""`grade`."""

import json
import os
import re
import stat
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from glob import glob

from adventure.classroom.grade import Grade, Grader, Job
from adventure.classroom.gradebook import Gradebook
from adventure.classroom.pairing import Pairing, Register, as_claimed
from adventure.classroom.parallel import map_on_all_cores
from adventure.classroom.puzzles import AnswerKey
from adventure.classroom.students import Student
from adventure.classroom.submissions import Submission, gather
from adventure.classroom.tables import BOM, csv_text
from adventure.cli.common import WORLD_HELP, add_seed, add_start, add_stop_at_exit, complain, expanded, positive
from adventure.loading.worlds import bundled
from adventure.robot.machine import MAX_STEPS
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import counted, fold, quoted


def grade_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("world", metavar="WORLD", help=f"{WORLD_HELP}; or a folder with a world for each student")
    parser.add_argument("scripts", metavar="SUBMISSION", nargs="+", help="a file, or a folder or zip of them")
    parser.add_argument("--json", action="store_true", help="print a JSON object a line instead of CSV")
    parser.add_argument("--gradebook", metavar="FILE", help="print this export instead, with the points filled in")
    parser.add_argument("--assignment", metavar="NAME", help="its column to fill in (default: the one that is empty)")
    parser.add_argument("--points", type=float, metavar="N", help="for a win (default: what it says, or 100)")
    parser.add_argument("--also", action="append", default=[], metavar="WORLD", help="to be won too; or a folder")
    add_stop_at_exit(parser)
    parser.add_argument("--max-steps", type=positive, default=MAX_STEPS, metavar="N", help="for RT-104 programs")
    add_seed(parser)
    add_start(parser)
    parser.epilog = "Exits 1 if any submission could not be paired with its student."


def run_grade(options: Namespace) -> int:
    if (options.json and options.gradebook) or ((options.assignment or options.points) and not options.gradebook):
        raise AdventureError("adventure grade: --assignment and --points go with --gradebook, and --json does not")
    if options.points is not None and not 0 < options.points < 10**6:
        raise AdventureError("adventure grade: --points is a number above 0")
    grader = Grader((options.row, options.column), options.seed, options.max_steps, options.stop_at_exit)
    is_folder = os.path.isdir(options.world) and (options.world not in bundled() or _files(options.world, "*.yaml"))
    students = list(AnswerKey(options.world).students()) if is_folder else None
    if students == []:
        raise AdventureError(f"{options.world}: there are no worlds in this folder")
    shared = ([options.world] if not is_folder else []) + [
        path for each in expanded(options.also) for path in _files(each) or [each]
    ]
    for path in shared:
        complain(*grader.prepared(path)[0].warnings)
    gradebook = Gradebook(options.gradebook, options.assignment, options.points) if options.gradebook else None
    students = gradebook.merged_with(students) if gradebook else students
    submissions = [each for path in expanded(options.scripts) for each in gather(path)]
    if not submissions:
        raise AdventureError(f"{options.scripts[0]}: there are no submissions here")
    pairings = Register(students).pair(submissions) if students else as_claimed(submissions)
    grades = _grades(grader, submissions, pairings, options.world, shared)

    if gradebook:
        _print_csv(gradebook.filled_in(_shares(gradebook, pairings, grades, len(shared) + bool(is_folder))))
    elif options.json:
        sys.stdout.writelines(json.dumps(each._asdict()) + "\n" for each in grades)
    else:
        _print_csv(csv_text([Grade._fields, *grades]))
    present = {each.student for each in pairings}
    if absent := [str(student) for student in students or () if student not in present]:
        complain(f"No submission for: {', '.join(absent)}")
    if unpaired := [grade for grade, pairing in zip(grades, pairings, strict=True) if not pairing.student]:
        complain(f"Not graded: {counted(len(unpaired), 'submission')} with no sure student.")
        complain(*(f"  {each.script}: {each.note}" for each in unpaired if gradebook))
    return int(bool(unpaired or (gradebook and not all(gradebook.has(each) for each in present if each))))


def _files(folder: str, pattern: str = "*") -> list[str]:
    return [os.path.join(folder, name) for name in sorted(glob(pattern, root_dir=folder))]


def _grades(
    grader: Grader, submissions: list[Submission], pairings: list[Pairing], folder: str, shared: list[str]
) -> list[Grade]:
    jobs = [
        Job(submission, student.plain_name, ([os.path.join(folder, student.world)] if student.world else []) + shared)
        for submission, (student, _) in zip(submissions, pairings, strict=True)
        if student
    ]
    graded = iter(map_on_all_cores(grader.grade, jobs))
    return [
        next(graded)._replace(student=student.name, id=student.ids[0] if student.ids else student.email)
        if student
        else Grade(submission.path, "error", note=submission.problem or problem)
        for submission, (student, problem) in zip(submissions, pairings, strict=True)
    ]


def _shares(gradebook: Gradebook, pairings: list[Pairing], grades: list[Grade], worlds: int) -> dict[Student, float]:
    """Each student's best file counts. One that could not be read is for the teacher to look at, and earns no 0."""
    shares: dict[Student, float] = {}
    for (student, _), grade in zip(pairings, grades, strict=True):
        if student and not gradebook.has(student):
            complain(f"No sure row in the gradebook for {student}, whose outcome is: {grade.outcome}.")
        elif student and grade.outcome == "error":
            complain(f"No points for {grade.script}: {grade.note}")
        elif student and fold(gradebook.mark(student)) in ("ex", "excused"):
            complain(f"Left as excused: {student}, whose outcome is: {grade.outcome}.")
        elif student:
            share = (grade.score or 0) / worlds if worlds > 1 else grade.outcome == "won"
            shares[student] = max(share, shares.get(student, 0))
    for student, share in shares.items():
        old = gradebook.mark(student)
        new = gradebook.points_for(share)
        if old and not re.fullmatch(rf"{re.escape(new)}[.,]?0*" if "." in new else rf"{new}([.,]0*)?", old):
            complain(f"Changed the mark of {student} from {old} to {new}.")
    complain(
        f"Filled in {quoted(gradebook.heading)} for {counted(len(shares), 'student')}, out of {gradebook.points:g}."
    )
    return shares


def _print_csv(text: str) -> None:
    """What is redirected to a file is bound for a spreadsheet."""
    with suppress(OSError):
        status = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(status.st_mode) and not status.st_size and not text.isascii():
            text = BOM + text.removeprefix(BOM)
    sys.stdout.write(text)
