"""The RT-104 itself: a small machine that reads its walls from a world's grid."""

from adventure.mechanics.facing import FACING
from adventure.model.graph import COMPASS
from adventure.model.grid import EXIT, Grid
from adventure.model.properties import GAME
from adventure.model.world import World
from adventure.robot.assembler import OPERANDS, Instruction
from adventure.schema.diagnostics import AdventureError

MAX_STEPS = 1_000_000
FINISHED = "finished"
ESCAPED = "at an exit"
OUT_OF_STEPS = "step limit"
RAN_OFF = "ran off the end"
_OPCODES = {mnemonic: opcode for opcode, mnemonic in enumerate(OPERANDS)}


class _Poses(dict[int, str]):
    """The end of a trace line for each cell and facing, made when first needed."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def __missing__(self, pose: int) -> str:
        row, column = self.grid.address(pose // 4)
        text = self[pose] = f"( {column}, {row} ) {COMPASS[pose % 4].capitalize()}\n"
        return text


class Machine:
    def __init__(
        self, world: World, program: list[Instruction], max_steps: int = MAX_STEPS, stop_at_exit: bool = False
    ) -> None:
        if not isinstance(world.graph, Grid):
            raise AdventureError(f"{world.path}: the robot needs a grid, and this world has named rooms")
        self.grid = world.graph
        self.program = program
        self.max_steps = max_steps
        self.stop_at_exit = stop_at_exit
        self.cell = int(world.start)
        self.facing = COMPASS.index(world.initial[FACING].get(GAME, "north"))
        self.memory = bytearray(len(self.grid.tiles))
        self.counter = self.executed = self.movements = self.collisions = 0
        self.outcome = ""
        self._poses = _Poses(self.grid)
        self._code = [
            (_OPCODES[each.mnemonic], each.operand, each.target, index + 1, f"{index} : ")
            for index, each in enumerate(program)
        ]

    def run(self, steps: int, trace: list[str] | None = None) -> None:
        """Execute up to `steps` instructions, adding the text of the trace to `trace`. Sets `outcome` on stopping."""
        if self.outcome:
            return
        code = self._code
        tiles = self.grid.tiles
        memory = self.memory
        poses = self._poses
        offsets = list(self.grid.steps.values())
        stride = self.grid.stride
        stop_at_exit = self.stop_at_exit
        counter = self.counter
        cell = self.cell
        facing = self.facing
        ahead = offsets[facing]
        movements = 0
        collisions = 0
        done = 0
        # Opcodes are positions in OPERANDS, written as numbers and split by halves: this loop is all the work.
        for done in range(1, min(steps, self.max_steps - self.executed) + 1):
            try:
                opcode, operand, target, counter, label = code[counter]
            except IndexError:
                self.outcome, done = RAN_OFF, done - 1
                break
            if opcode < 5:
                if opcode == 1:  # sma
                    if not tiles[cell + ahead]:
                        counter = target
                elif opcode == 0:  # s
                    counter = target
                elif opcode == 2:  # sez
                    if not operand & memory[cell]:
                        counter = target
                elif opcode == 3:  # sou
                    if operand | memory[cell] == 15:
                        counter = target
                elif facing == operand:  # sdi
                    counter = target
            elif opcode < 7:  # tad, tag
                facing = (facing + (1 if opcode == 5 else 3)) % 4
                ahead = offsets[facing]
                movements += 1
            elif opcode == 7:  # ava
                while operand:
                    if not tiles[cell + ahead]:
                        collisions += 1
                        break
                    cell += ahead * stride
                    movements += 1
                    operand -= 1
                    if stop_at_exit and tiles[cell] == EXIT:
                        break
                if stop_at_exit and tiles[cell] == EXIT:
                    self.outcome = ESCAPED
                    break
            elif opcode == 8:  # met
                memory[cell] &= operand
            elif opcode == 9:  # mou
                memory[cell] |= operand
            else:
                self.outcome, counter = FINISHED, counter - 1
                break
            if trace is not None:
                trace.append(label + poses[cell * 4 + facing])
        if trace is not None and self.outcome in (FINISHED, ESCAPED):
            trace.append(label + poses[cell * 4 + facing])
        self.counter = counter
        self.cell = cell
        self.facing = facing
        self.executed += done
        self.movements += movements
        self.collisions += collisions
        if not self.outcome and self.executed >= self.max_steps:
            self.outcome = RAN_OFF if counter == len(code) else OUT_OF_STEPS

    @property
    def is_at_exit(self) -> bool:
        return self.grid.tiles[self.cell] == EXIT

    def totals(self) -> str:
        return (
            f"Number of instructions executed: {self.executed}\n"
            f"Number of movements: {self.movements}\n"
            f"Number of collisions: {self.collisions}\n"
        )

    def problem(self) -> tuple[int, str] | None:
        """The line and the cause, if the program stopped anywhere but at `fin`."""
        if self.outcome == RAN_OFF:
            return self.program[-1].line, "the program ran off its end; finish it with 'fin' or a jump"
        if self.outcome == OUT_OF_STEPS:
            return self.program[self.counter].line, f"no 'fin' within {self.max_steps:,} instructions, the step limit"
        return None
