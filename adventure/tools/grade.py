"""Running students' scripts and RT-104 programs. A submission can play, and nothing else: no files and no hints."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from glob import glob
from typing import NamedTuple

from adventure.engine.grid import Grid
from adventure.engine.world import World
from adventure.format.diagnostics import AdventureError, LoadError
from adventure.format.files import read_text, split_lines
from adventure.format.strings import counted, quoted
from adventure.loading.builder import Start
from adventure.loading.worlds import bundled, load
from adventure.robot.assembler import OPERANDS, assemble, statements
from adventure.robot.machine import Machine
from adventure.search.budget import Budget
from adventure.session.game import Game
from adventure.session.scripts import is_spent, recorded_seed
from adventure.tools.pairing import world_for
from adventure.tools.solve import WINNABLE, solve


class Setting(NamedTuple):
    world: str  # one world, or a folder with a world named after each submission
    start: Start
    seed: int
    max_steps: int

    @property
    def is_folder(self) -> bool:
        return os.path.isdir(self.world) and (self.world not in bundled() or bool(glob("*.yaml", root_dir=self.world)))


class Grade(NamedTuple):
    script: str
    outcome: str
    turns: int | None = None
    score: int | None = None
    best: int | None = None
    first_failure: str = ""
    note: str = ""


@lru_cache(maxsize=4)
def prepared(path: str, start: Start, seed: int) -> tuple[World, int | None]:
    """A world, and the length of the best walkthrough known."""
    world = load(path, row=start[0], column=start[1])
    solution = solve(world, seed, Budget())
    return world, len(solution.commands) if solution.verdict == WINNABLE else None


def grade(setting: Setting, script: str) -> Grade:
    try:
        if not os.path.isfile(script):  # reading a named pipe, say, would stop the whole batch
            raise AdventureError("there is no such file" if not os.path.exists(script) else "this is not a file")
        path = world_for(setting.world, script) if setting.is_folder else setting.world
        world, best = prepared(path, setting.start, setting.seed)
        text = read_text(script)
        if isinstance(world.graph, Grid) and _is_program(script, text):
            return _run_program(world, text, script, setting.max_steps)._replace(best=best)
        return _play_script(world, text, script, setting.seed)._replace(best=best)
    except LoadError as error:
        first = next(found for found in error.diagnostics if found.severity == "error")
        where = (
            f"line {first.line}: "
            if first.file == script and first.line
            else ""
            if first.file == script
            else f"{first.file}: "
        )
        return Grade(script, "error", note=where + first.message)
    except AdventureError as error:
        return Grade(script, "error", note=str(error))


def _is_program(path: str, text: str) -> bool:
    first_words = {words[0] for _, _, words in statements(text[:10_000]) if words}
    return path.lower().endswith(".rt104") or len(first_words & OPERANDS.keys() - {"s"}) * 2 > len(first_words - {"s"})


def _run_program(world: World, text: str, path: str, max_steps: int) -> Grade:
    machine = Machine(world, assemble(text, path), max_steps)
    machine.run(max_steps)
    note = f"{counted(machine.executed, 'instruction')}, {counted(machine.collisions, 'collision')}"
    if problem := machine.problem():
        return Grade(path, "unfinished", machine.movements, first_failure=f"line {problem[0]}: {problem[1]}", note=note)
    if machine.is_at_exit:
        return Grade(path, "won", machine.movements, note=note)
    return Grade(path, "unfinished", machine.movements, note=f"{note}; stopped at {world.graph.label(machine.cell)}")


def _play_script(world: World, text: str, path: str, seed: int) -> Grade:
    game, first_failure, note = Game(world, seed), "", ""
    lines = [(number, line.strip()) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    commands = [(number, line) for number, line in lines if line[0] != "#"]
    if len(commands) == 1 and re.fullmatch(r"(?i)[nsew]{3,}", commands[0][1]) and not game.copy().run(commands[0][1]):
        commands = [(commands[0][0], letter) for letter in commands[0][1]]  # a labyrinth's path
    if other := {recorded_seed(line) for _, line in lines if line.startswith("#!")} - {None, seed}:
        note = f"recorded with seed {other.pop()}, but graded with seed {seed}"
    for number, line in commands:
        if game.status != "playing" and is_spent(game, line):
            break
        if not game.run(line) and not first_failure:
            first_failure = f"line {number}: {quoted(line)}: {game.narrator.words(game.play.events[-1])}"
    stat = next((name for name in ("score", "respect", "life") if name in world.stats), None)
    outcome = "unfinished" if game.status == "playing" else game.status
    score = game.play.number(stat) if stat else None
    return Grade(
        path, outcome, game.play.number("turns"), score, None, first_failure, note if commands else "no commands"
    )
