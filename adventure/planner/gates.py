"""Gates: the conditions that bar a way or a task, and which of them are shut once some tasks are done.

A set of tasks, or of gates, is an integer with a bit for each.
"""

from collections.abc import Iterable, Iterator

from adventure.model.conditions import AllOf, AnyOf, Condition
from adventure.model.graph import RoomId
from adventure.model.properties import Variable
from adventure.model.terms import Const
from adventure.model.things import Thing
from adventure.planner.relevance import Literal, variables_in
from adventure.planner.running import Runner
from adventure.planner.space import Node
from adventure.planner.tasks import Task
from adventure.runtime.play import Play
from adventure.runtime.scope import is_inside

_MOST_WAYS = 6
_ROOMS_AN_ACTION = 20
#: Its length, and the gates on it.
type Way = tuple[int, int]


class Gate(dict[int, bool]):
    """Whether it is shut, by which of its `tasks` are done."""

    def __init__(self, gates: Gates, condition: Condition, bit: int, reads: set[Variable]) -> None:
        self.gates, self.condition, self.bit = gates, condition, bit
        writers = {index for each in reads for index in gates.writers.get(each, ())}
        self.tasks = sum(1 << index for index in writers)
        tasks = [(1 << index, gates.tasks[index]) for index in sorted(writers)]
        #: What those do to the variables that it reads, each after the bit for its task.
        self.writes = [(mask, *each) for mask, task in tasks for each in task.writes.items() if each[0] in reads]
        self.adds = {each: [(mask, task.adds[each]) for mask, task in tasks if each in task.adds] for each in reads}

    def __missing__(self, done: int) -> bool:
        is_shut = self[done] = not self.gates.holds_after(self, done)
        return is_shut


class Gates:
    """`history` is the win that the tasks come from. What it passed for no reason that they show is never a gate."""

    def __init__(self, runner: Runner, root: Node, tasks: list[Task], history: list[Task]) -> None:
        self.analysis, self.space = runner.analysis, runner.space
        self.root, self.tasks = root, tasks
        self.writers: dict[Variable, list[int]] = {}
        for index, task in enumerate(tasks):
            for variable in (*task.writes, *task.adds):
                self.writers.setdefault(variable, []).append(index)
        self._gates: dict[Condition, Gate | None] = {}
        self._exits: dict[RoomId, list[tuple[RoomId, int]]] = {}
        self._risked = {(move.room, move.action) for task in history for move in task.moves}
        done, indexes = 0, {task: index for index, task in enumerate(tasks)}
        for task in history:
            for part in (*(each for move in task.moves for each in move.guard.conjuncts()), *self._prices(task)):
                if (gate := self._gate(part)) is not None and gate[done & gate.tasks]:
                    self._gates[part] = None
            done |= 1 << indexes[task] if task in indexes else 0

    def __iter__(self) -> Iterator[Gate]:
        return (gate for gate in self._gates.values() if gate is not None)

    def _prices(self, task: Task) -> list[Condition]:
        """Its tests of numbers. Its other needs are met by keeping tasks in order."""
        is_counter = self.space.relevance.is_counter
        return [part for part in task.needs.conjuncts() if any(map(is_counter, variables_in(part)))]

    def before(self, task: Task) -> int:
        return self._bits(self._prices(task))

    def _gate(self, condition: Condition) -> Gate | None:
        if condition not in self._gates:
            gate = Gate(self, condition, 1 << len(self._gates), set(self._read_by(condition, set())))
            self._gates[condition] = gate if gate.tasks or gate[0] else None
        return self._gates[condition]

    def _bits(self, conditions: Iterable[Condition]) -> int:
        return sum({gate.bit for gate in map(self._gate, conditions) if gate is not None})

    def _read_by(self, condition: Condition, outer: set[Variable]) -> Iterator[Variable]:
        """Whether a thing is at hand can turn on where its box is, and so on."""
        if isinstance(condition, (AllOf, AnyOf)):
            yield from (each for part in condition.parts for each in self._read_by(part, outer))
        elif not (literal := Literal.of(condition)):
            yield from variables_in(condition)
        elif (variable := literal.variable) not in outer:
            yield variable
            first = self.space.value(self.root, variable)
            written = (self.tasks[each].writes.get(variable, first) for each in self.writers.get(variable, ()))
            for value in {first, *written}:
                yield from self._read_by(literal.case(Const(value), self.analysis.known), outer | {variable})

    def holds_after(self, gate: Gate, done: int) -> bool:
        """With any lamp lit, since an errand sees to that."""
        self.space.enter(self.root)
        self.space.tried += 1
        state = self.space.play.state
        for write in self.analysis.draining:
            if write.target.variable and isinstance(write.value, Const):
                state.set(*write.target.variable, write.value.fixed)
        for task, variable, value in gate.writes:
            if task & done and not _is_circular(self.space.play, variable.entity, value):
                state.set(*variable, value)
        for counter, amounts in gate.adds.items():
            if total := sum([amount for task, amount in amounts if task & done]):
                state.set(*counter, state.get(*counter) + total)
        return gate.condition.holds(self.space.play, ())

    def ways_from(self, start: RoomId) -> dict[RoomId, list[Way]]:
        """To each room: the shortest, and then each longer one that avoids a gate of all those before it."""
        found = {start: [(0, 0)]}
        for room, length, gates in (queue := [(start, 1, 0)]):
            for to, more in self._exits.get(room) or self._exits.setdefault(room, self._exits_of(room)):
                more |= gates
                if (ways := found.get(to)) is None:
                    found[to] = [(length, more)]
                elif len(ways) < _MOST_WAYS and all(other & ~more for _, other in ways):
                    ways.append((length, more))
                else:
                    continue
                queue.append((to, length + 1, more))
        self.space.tried += len(queue) // _ROOMS_AN_ACTION
        return found

    def _exits_of(self, room: RoomId) -> list[tuple[RoomId, int]]:
        """Less those that no task opens."""
        exits = []
        for move in self.analysis.walker.moves(room):
            parts = (move.guard if (move.room, move.action) in self._risked else move.sure).conjuncts()
            if all(gate is None or gate.tasks for gate in map(self._gate, parts)):
                exits.append((move.to, self._bits(parts)))
        return exits


def _is_circular(play: Play, thing: object, holder: object) -> bool:
    """Some tasks without the others can put a box in its own contents."""
    return isinstance(thing, Thing) and isinstance(holder, Thing) and is_inside(play, holder, thing)
