"""`robot --animate`: the robot in its maze, beside its program."""

from __future__ import annotations

from itertools import zip_longest

from prompt_toolkit.formatted_text import StyleAndTextTuples

from adventure.mechanics.facing import ARROWS
from adventure.model.graph import COMPASS
from adventure.render.grids import draw_grid
from adventure.robot.machine import Machine
from adventure.shell.screen import Screen
from adventure.shell.styles import picture

_LISTING_WIDTH = 30


class RobotScreen(Screen):
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.paused, self.seconds = False, 0.25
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
        self.machine.run(max(1, round(0.02 / self.seconds)))
        self.schedule()

    def pause(self) -> None:
        self.paused = not self.paused
        self.schedule()

    def single_step(self) -> None:
        self.paused = True
        self.stop_timer()
        self.machine.run(1)

    def change_speed(self, factor: float) -> None:
        self.seconds = min(2, max(0.00001, self.seconds * factor))

    def draw(self, columns: int, lines: int) -> StyleAndTextTuples:
        machine, height = self.machine, max(1, lines - 4)
        row, column = machine.grid.address(machine.cell)
        robot = {(row, column): ARROWS[COMPASS[machine.facing]]}
        maze = draw_grid(machine.grid, robot, (row, column), (columns - _LISTING_WIDTH - 3, height))
        first = max(0, min(machine.counter - height // 2, len(machine.program) - height))
        listing = range(first, min(first + height, len(machine.program)))
        memory = machine.memory[machine.cell]
        state = machine.outcome or ("paused" if self.paused else "running")
        status = (
            f" ( {column}, {row} ) {COMPASS[machine.facing].capitalize()} | memory {memory:04b} ({memory}) | {state}"
        )
        fragments: StyleAndTextTuples = [("class:bar", f"{status:{columns}}\n")]
        for maze_line, index in zip_longest(maze, listing):
            fragments += picture(f"{maze_line or '':{len(maze[0])}}  ")
            if index is not None:
                current = index == machine.counter
                text = f"{'>' if current else ' '}{index:3} {machine.program[index].text}"
                fragments.append(("class:bar" if current else "", text[:_LISTING_WIDTH]))
            fragments.append(("", "\n"))
        totals = f"instructions {machine.executed}   movements {machine.movements}   collisions {machine.collisions}"
        return [*fragments, ("", f"\n{totals}\n"), ("class:note", "Space pause   S step   + - speed   Q quit")]
