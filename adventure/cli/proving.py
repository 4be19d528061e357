"""`solve` and `check`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
lazy import json
lazy from threading import Event, Thread

from adventure.authoring.solve import Solution, solve
from adventure.cli.common import WORLD_HELP, add_seed, add_start, add_world, complain, expanded, open_world, positive
from adventure.loading.worlds import load
from adventure.model.world import World
from adventure.planner.budget import DEFAULT_ACTIONS, DEFAULT_MEMORY_MIB, Budget, Meter
from adventure.planner.solver import UNKNOWN, UNWINNABLE, WINNABLE
from adventure.schema.diagnostics import LoadError
from adventure.schema.files import read_text
from adventure.schema.nodes import Node
from adventure.schema.strings import counted, printable
lazy from adventure.authoring.check import Findings, check

_PROGRESS_WIDTH = 70


def _add_search_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--walkthrough", metavar="FILE", help="commands that win, as the proof and as a guide")
    parser.add_argument("--budget", type=positive, metavar="N", help=f"actions to try (default {DEFAULT_ACTIONS:,})")
    parser.add_argument("--memory", type=positive, metavar="MIB", help=f"memory to use (default {DEFAULT_MEMORY_MIB})")


@contextmanager
def watched_budget(actions: int | None = None, memory: int | None = None) -> Iterator[Budget]:
    """At a terminal it shows its progress, on a line that is wiped afterwards."""
    budget = Budget(actions, memory)
    if not sys.stderr.isatty():
        yield budget
        return
    watcher = Thread(target=_show_progress, args=(budget.meter, done := Event()), daemon=True)
    watcher.start()
    try:
        yield budget
    finally:
        done.set()
        watcher.join()


def _show_progress(meter: Meter, done: Event) -> None:
    seconds = 0
    while not done.wait(1):
        seconds += 1
        spent = f", {meter.share:.0%} of the budget" if meter.share else ""
        sys.stderr.write(f"{meter.stage}: {seconds} s{spent}. Ctrl-C stops.".ljust(_PROGRESS_WIDTH) + "\r")
    sys.stderr.write(" " * _PROGRESS_WIDTH + "\r" if seconds else "")


def _with_walkthrough(world: World, options: Namespace) -> World:
    if options.walkthrough:
        world.walkthrough = Node(read_text(options.walkthrough), 1, options.walkthrough)
    return world


def _for_seed(seed: int | None) -> str:
    return "" if seed is None else f" with seed {seed} (chance plays a part, so another seed may differ)"


def solve_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    add_seed(parser)
    _add_search_arguments(parser)
    parser.epilog = "Pipe it into 'adventure play' with the same seed. Exits 0 if winnable, 1 if not, and 3 if unknown."


def run_solve(options: Namespace) -> int:
    world = _with_walkthrough(open_world(options), options)
    try:
        with watched_budget(options.budget, options.memory) as budget:
            solution = solve(world, options.seed, budget)
    except KeyboardInterrupt:
        solution = Solution(UNKNOWN, [], reason="the search was interrupted")
    if options.json:
        print(json.dumps(solution._asdict()))
    elif solution.verdict == WINNABLE:
        sys.stdout.write("\n".join([*solution.commands, ""]))
        sys.stdout.flush()
        quality = "This is the shortest way" if solution.shortest else "There may be a shorter way"
        complain(f"Winnable in {counted(len(solution.commands), 'command')}{_for_seed(solution.seed)}. {quality}.")
    else:
        stop = "" if solution.reason.endswith((".'", "!'", "?'")) else "."
        complain(f"{solution.verdict.capitalize()}{_for_seed(solution.seed)}: {solution.reason}{stop}")
    return {WINNABLE: 0, UNWINNABLE: 1, UNKNOWN: 3}[solution.verdict]


def check_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("worlds", metavar="WORLD", nargs="+", help=WORLD_HELP)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too, and if the verdict is unknown")
    parser.add_argument("--all", action="store_true", help="list the findings that only follow from another too")
    parser.add_argument("--nouns", action="store_true", help="list the nouns in descriptions that cannot be examined")
    parser.add_argument("--seed", type=int, metavar="N", help="check with this luck only (default: with any)")
    add_start(parser)
    _add_search_arguments(parser)
    parser.epilog = "Prints 'file:line: severity: message' for each finding. Exits 1 if any is an error."


def run_check(options: Namespace) -> int:
    failing = ("error", "warning") if options.strict else ("error",)
    failed = False
    for name in expanded(options.worlds):
        try:
            world = _with_walkthrough(load(name, row=options.row, column=options.column), options)
            with watched_budget(options.budget, options.memory) as budget:
                findings = check(world, options.seed, budget, options.nouns)
        except LoadError as error:
            findings = Findings(UNKNOWN, error.diagnostics, [])
        failed |= any(found.severity in failing for found in findings.diagnostics)
        failed |= options.strict and findings.verdict == UNKNOWN
        if options.json:
            print(json.dumps({"world": name, **_as_json(findings)}), flush=True)
        else:
            print(
                *(findings.diagnostics if options.all else findings.folded()),
                printable(f"{name}: {_summary(findings)}"),
                sep="\n",
                flush=True,
            )
    return int(failed)


def _as_json(findings: Findings) -> dict[str, object]:
    return {key: value for key, value in findings._asdict().items() if key != "roots"} | {
        "diagnostics": [
            found._asdict() | {"follows_from": findings.roots.get(index)}
            for index, found in enumerate(findings.diagnostics)
        ],
        "dead_ends": [each._asdict() for each in findings.dead_ends],
    }


def _summary(findings: Findings) -> str:
    codes = {found.code for found in findings.diagnostics}
    if findings.verdict == UNKNOWN and "unknown" not in codes:
        return "does not load"
    if "no-way-to-win" in codes:
        return "a sandbox"
    summary = findings.verdict + _for_seed(findings.seed)
    careless = sum(each.careless for each in findings.dead_ends)
    if others := len(findings.dead_ends) - careless:
        summary += f"; {counted(others, 'kind')} of dead end{'' if 'dead-end' in codes else ', as intended'}"
    elif findings.verdict == WINNABLE:
        summary += f"; no dead ends{'' if findings.exhaustive else ' found'}"
    if careless:
        needs = "needs" if careless == 1 else "need"
        summary += f", {'and' if others else 'but for'} {careless} that {needs} a careless step"
    if "dead-ends-unknown" in codes:
        summary += " (the search for them was cut short)"
    elif findings.verdict == WINNABLE and not findings.exhaustive:
        summary += " (each step off one win was tried, and each risky step, but not every position)"
    return summary
