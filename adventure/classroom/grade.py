"""Running students' scripts, paths and RT-104 programs."""

import re
from typing import NamedTuple

from adventure.authoring.escape import follow_path
from adventure.authoring.solve import solve
from adventure.classroom.documents import text_of
from adventure.classroom.paths import read_path
from adventure.classroom.proctor import Proctor
from adventure.classroom.submissions import Submission
from adventure.loading.builder import Start
from adventure.loading.worlds import load
from adventure.mechanics.goal import Goal
from adventure.model.grid import Grid
from adventure.model.world import World
from adventure.planner.budget import Budget
from adventure.planner.solver import WINNABLE
from adventure.robot.assembler import OPERANDS, assemble, statements
from adventure.robot.machine import Machine
from adventure.schema.diagnostics import AdventureError, LoadError
from adventure.schema.files import split_lines
from adventure.schema.strings import counted, quoted
from adventure.session.game import Game
from adventure.session.recording import HEADER
from adventure.session.scripts import Script

_WORLDS_KEPT = 50


class Grade(NamedTuple):
    script: str
    outcome: str
    turns: int | None = None
    score: int | None = None
    best: int | None = None
    first_failure: str = ""
    note: str = ""
    student: str = ""
    id: str = ""


class Job(NamedTuple):
    submission: Submission
    name: str  # the student's
    worlds: list[str]


class Grader:
    """Made for one run: it keeps the worlds that it has loaded."""

    def __init__(self, start: Start, seed: int, max_steps: int, stop_at_exit: bool) -> None:
        self.start = start
        self.seed = seed
        self.max_steps = max_steps
        self.stop_at_exit = stop_at_exit
        self._prepared: dict[str, tuple[World, int | None]] = {}

    def prepared(self, path: str) -> tuple[World, int | None]:
        """A world, and the length of the best walkthrough known."""
        if path not in self._prepared:
            if len(self._prepared) >= _WORLDS_KEPT:
                self._prepared.popitem()
            world = load(path, row=self.start[0], column=self.start[1])
            solution = solve(world, self.seed, Budget())
            self._prepared[path] = world, len(solution.commands) if solution.verdict == WINNABLE else None
        return self._prepared[path]

    def grade(self, job: Job) -> Grade:
        script = job.submission.path
        try:
            text = text_of(job.submission)
            grades = {path: self._run(text, script, job.name, path) for path in job.worlds}
        except LoadError as error:
            first = next(found for found in error.diagnostics if found.severity == "error")
            where = f"{first.file}: " if first.file != script else (f"line {first.line}: " if first.line else "")
            return Grade(script, "error", note=where + first.message)
        except AdventureError as error:
            return Grade(script, "error", note=str(error))
        return _over_all(grades) if len(grades) > 1 else grades[job.worlds[0]]

    def _run(self, text: str, script: str, name: str, path: str) -> Grade:
        world, best = self.prepared(path)
        if isinstance(world.graph, Grid) and _is_program(script, text):
            return self._run_program(world, text, script)._replace(best=best)
        if re.search(r"(?m)^(labyrinth|maze|rooms):\s*\|?\s*\n\s", text):
            raise AdventureError("this is a puzzle, and not an answer to one")
        game = Game(world, self.seed)
        lines = [line.strip() for line in split_lines(text)]
        steps = read_path(game, lines, name) if world.mechanic(Goal) and HEADER not in lines else None
        graded = _play_script(game, lines, script) if steps is None else self._walk(world, steps, script)
        return graded._replace(best=best)

    def _run_program(self, world: World, text: str, script: str) -> Grade:
        machine = Machine(world, assemble(text, script), self.max_steps, self.stop_at_exit)
        machine.run(self.max_steps)
        note = f"{counted(machine.executed, 'instruction')}, {counted(machine.collisions, 'collision')}"
        graded = Grade(script, "unfinished", machine.movements, note=note)
        if problem := machine.problem():
            return graded._replace(first_failure=f"line {problem[0]}: {problem[1]}")
        if machine.is_at_exit:
            return graded._replace(outcome="won")
        return graded._replace(note=f"{note}; stopped at {world.graph.label(machine.cell)}")

    def _walk(self, world: World, steps: str, script: str) -> Grade:
        walk = follow_path(world, steps, seed=self.seed)
        failure = "" if walk.escaped else walk.explanation.removeprefix("No: ")
        return Grade(script, "won" if walk.escaped else "unfinished", walk.steps, first_failure=failure)


def _is_program(path: str, text: str) -> bool:
    first_words = {words[0] for _, _, words in statements(text[:10_000]) if words} - {"s"}
    return path.lower().endswith(".rt104") or len(first_words & OPERANDS.keys()) * 2 > len(first_words)


def _play_script(game: Game, lines: list[str], path: str) -> Grade:
    """A win stands, whatever is played after it."""
    proctor = Proctor(game)
    first_failure = ""
    ending = _standing(game, path)
    script = Script(proctor, warn=lambda note: None)
    for number, line in enumerate(lines, 1):
        if line.startswith("# save"):  # an older recording's, which a later line may restore
            proctor.branching()
        for command, ok in script.play([line]):
            if not ok and not first_failure:
                reply = " ".join(game.narrator.words(game.play.events[-1]).split())
                first_failure = f"line {number}: {quoted(command or line)}: {reply}"
        if game.status in ("won", "lost") or (game.status == "playing" and ending.outcome == "lost"):
            ending = ending if ending.outcome == "won" else _standing(game, path)
    graded = ending if ending.outcome in ("won", "lost") else _standing(game, path)
    note = "; ".join(proctor.notes) if any(line[:1] not in "#" for line in lines) else "no commands"
    return graded._replace(first_failure=first_failure, note=note)


def _standing(game: Game, path: str) -> Grade:
    stat = next((name for name in ("score", "respect", "life") if name in game.world.stats), None)
    outcome = "unfinished" if game.status == "playing" else game.status
    return Grade(path, outcome, game.play.number("turns"), game.play.number(stat) if stat else None)


def _over_all(grades: dict[str, Grade]) -> Grade:
    """One row for several worlds: it is won only if each of them is."""
    failed = [(path, each) for path, each in grades.items() if each.outcome != "won"]
    first = next(iter(grades.values()))
    wins = len(grades) - len(failed)
    return Grade(
        first.script,
        failed[0][1].outcome if failed else "won",
        sum(each.turns or 0 for each in grades.values()),
        wins,
        sum(each.best or 0 for each in grades.values()),
        next((f"{path}: {each.first_failure or each.note}" for path, each in failed), ""),
        f"won {wins} of {len(grades)}",
    )
