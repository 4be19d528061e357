"""`robot --animate`: the robot in its maze, beside its program."""

from itertools import zip_longest

from prompt_toolkit.formatted_text import StyleAndTextTuples

from adventure.mechanics.facing import ARROWS
from adventure.model.graph import COMPASS
from adventure.model.grid import EXIT
from adventure.render.grids import draw_grid
from adventure.robot.assembler import Instruction
from adventure.robot.machine import Machine
from adventure.shell.screen import Screen, centred
from adventure.shell.styles import picture

_WIDEST_LISTING = 40


class RobotScreen(Screen):
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.paused, self.seconds = False, 0.25
        self.trail = {machine.cell}
        self.label_width = min(16, max(len(_labels(each)) for each in machine.program))
        self.listing_width = min(
            _WIDEST_LISTING, 5 + self.label_width + max(len(each.text) for each in machine.program)
        )
        keys = {" ": self.pause, "p": self.pause, "s": self.single_step, "right": self.single_step}
        speeds = {"+": lambda: self.change_speed(0.5), "-": lambda: self.change_speed(2)}
        super().__init__({**keys, **speeds, "=": speeds["+"], "q": self.close, "escape": self.close})

    def opened(self) -> None:
        self.schedule()

    def schedule(self) -> None:
        self.stop_timer()
        if not self.paused and not self.machine.outcome:
            self.after(max(self.seconds, 0.02), self.advance)

    def advance(self) -> None:
        for _ in range(max(1, round(0.02 / self.seconds))):
            self._execute_one()
        self.schedule()

    def pause(self) -> None:
        self.paused = not self.paused
        self.schedule()

    def single_step(self) -> None:
        self.paused = True
        self.stop_timer()
        self._execute_one()

    def _execute_one(self) -> None:
        machine, start = self.machine, self.machine.cell
        machine.run(1)
        self.trail.update(range(start, machine.cell, machine.grid.steps[COMPASS[machine.facing]] * machine.grid.stride))

    def change_speed(self, factor: float) -> None:
        self.seconds = min(2, max(0.00001, self.seconds * factor))

    def draw(self, columns: int, lines: int) -> StyleAndTextTuples:
        machine = self.machine
        height = max(1, lines - 4)
        row, column = machine.grid.address(machine.cell)
        passed = (machine.grid.address(cell) for cell in self.trail if machine.grid.tiles[cell] != EXIT)
        marks = {(each[0], each[1]): "." for each in passed} | {(row, column): ARROWS[COMPASS[machine.facing]]}
        maze = draw_grid(machine.grid, lambda *window: marks, (row, column), (columns - self.listing_width - 3, height))
        margin = " " * max(0, (columns - len(maze[0]) - self.listing_width - 2) // 2)
        first = max(0, min(machine.counter - height // 2, len(machine.program) - height))
        listing = range(first, min(first + height, len(machine.program)))
        memory = machine.memory[machine.cell]
        state = machine.outcome or ("paused" if self.paused else "running")
        status = (
            f" ( {column}, {row} ) {COMPASS[machine.facing].capitalize()} | memory {memory:04b} ({memory}) | {state}"
        )
        fragments: StyleAndTextTuples = [("class:bar", f"{status:{columns}}\n")]
        spare = height - max(len(maze), len(listing))
        fragments.append(("", "\n" * (spare // 2)))
        for maze_line, index in zip_longest(maze, listing):
            fragments += picture(f"{margin}{maze_line or '':{len(maze[0])}}  ")
            if index is not None:
                current = index == machine.counter
                labels = _labels(machine.program[index])
                text = f"{'>' if current else ' '}{index:3} {labels:{self.label_width}}{machine.program[index].text}"
                fragments.append(("class:bar" if current else "", text[: self.listing_width]))
            fragments.append(("", "\n"))
        totals = f"instructions {machine.executed}   movements {machine.movements}   collisions {machine.collisions}"
        totals, keys = (centred([each], columns)[0] for each in (totals, "Space pause   S step   + - speed   Q quit"))
        return [*fragments, ("", "\n" * (spare - spare // 2) + f"\n{totals}\n"), ("class:note", keys)]


def _labels(instruction: Instruction) -> str:
    return "".join(f"{label}: " for label in instruction.labels)
