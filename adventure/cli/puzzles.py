"""`escape` and `robot`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from adventure.cli.common import (
    add_start,
    add_stop_at_exit,
    add_world,
    at_terminal,
    complain,
    open_world,
    positive,
    standard_input,
)
from adventure.loading.worlds import bundled, find
from adventure.robot.assembler import assemble
from adventure.robot.machine import MAX_STEPS, OUT_OF_STEPS, Machine
from adventure.schema.diagnostics import AdventureError, Diagnostic
from adventure.schema.files import arriving_lines, read_text
from adventure.schema.strings import quoted
lazy from adventure.authoring.escape import follow_path
lazy from adventure.shell.robot_view import RobotScreen


def escape_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("path", metavar="PATH", help="steps as the letters N, S, E and W, such as ESNW")
    parser.add_argument("--need", metavar="ITEM,ITEM", help="the items to collect (default: the goal's)")
    parser.epilog = "Exits 0 if the path escapes, 1 if it does not, and 2 on reaching any other letter."


def run_escape(options: Namespace) -> int:
    needed = None if options.need is None else [name.strip() for name in options.need.split(",") if name.strip()]
    path = options.path.translate(str.maketrans("nsew", "NSEW"))
    walk = follow_path(open_world(options), path, needed)
    print(walk.explanation)
    return 0 if walk.escaped else 1


def robot_arguments(parser: ArgumentParser) -> None:
    programs = ", ".join(bundled("programs", ".rt104"))
    parser.add_argument("world", metavar="MAZE", nargs="?", help="any grid: a file, or a bundled world such as robot")
    parser.add_argument("program", metavar="PROGRAM", nargs="?", help=f"a file, or one of: {programs}")
    parser.add_argument("--quiet", action="store_true", help="print only the totals")
    parser.add_argument("--max-steps", type=positive, default=MAX_STEPS, metavar="N", help="(default 1,000,000)")
    add_stop_at_exit(parser)
    parser.add_argument("--animate", action="store_true", help="watch it move, with pause and single step")
    add_start(parser)
    parser.epilog = (
        "With no MAZE it asks for the maze, program, column and row.\n"
        "Exits 0 at 'fin', 3 at the step limit, and 2 if the program is faulty or runs off its end."
    )


def run_robot(options: Namespace) -> int:
    if options.animate and not at_terminal():
        raise AdventureError("adventure robot: --animate needs a terminal")
    if options.world is None:
        answers = (line.strip() for lines in arriving_lines(standard_input()) for line in lines if line.strip())
        options.world = _ask("Enter the maze file name:", answers)
        options.program = _ask("Enter the RT-104 program file name:", answers)
        options.column = _ask_number("Enter turtle's starting column:", answers)
        options.row = _ask_number("Enter turtle's starting row:", answers)
    elif options.program is None:
        raise AdventureError("adventure robot: give a PROGRAM after the MAZE, or neither to be asked")
    path = find(options.program, bundled("programs", ".rt104"), "program")
    machine = Machine(open_world(options), assemble(read_text(path), path), options.max_steps, options.stop_at_exit)
    if options.animate:
        RobotScreen(machine).run()
    while not machine.outcome and not options.animate:
        trace: list[str] = []
        machine.run(20_000, None if options.quiet else trace)
        sys.stdout.write("".join(trace))
    print(machine.totals(), end="", flush=True)
    if problem := machine.problem():
        advice = "; --max-steps raises it" if machine.outcome == OUT_OF_STEPS else ""
        complain(Diagnostic("error", "stopped", path, problem[0], problem[1] + advice))
        return 3 if advice else 2
    return 0


def _ask(question: str, answers: Iterator[str]) -> str:
    print(question, flush=True)
    for answer in answers:
        return answer.strip('"')
    raise AdventureError("adventure robot: the input ended before all four answers")


def _ask_number(question: str, answers: Iterator[str]) -> int:
    answer = _ask(question, answers)
    try:
        return int(answer)
    except ValueError:
        raise AdventureError(f"adventure robot: {quoted(answer)} is not a whole number") from None
