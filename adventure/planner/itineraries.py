"""How many commands a win's tasks would take in another order, reckoned without playing them."""

from adventure.model.amounts import CARRIED
from adventure.model.properties import Variable
from adventure.model.terms import Const, place_of
from adventure.planner.gates import Gates, Way
from adventure.planner.running import Runner
from adventure.planner.space import Node
from adventure.planner.tasks import Task

#: For a task that cannot be done then. Such an order may lead on to a good one.
PENALTY = 20
#: The last task; the tasks done; the gates shut; how many things are in hand; and how many of those are wanted.
type Stage = tuple[int, int, int, int, int]


class Itinerary:
    """Tasks go by their indexes, and one past the last stands for the start."""

    def __init__(self, runner: Runner, root: Node, tasks: list[Task], history: list[Task]) -> None:
        self.tasks = tasks
        self.player = runner.play.player
        gates = Gates(runner, root, tasks, history)
        goals = [(task.room, bool(task.step), gates.before(task)) for task in tasks]
        ends = [*(task.end for task in tasks), root.room]
        by_end = {}
        for end in dict.fromkeys(ends):
            found = gates.ways_from(end)
            by_end[end] = [
                [(length + deed, on_it | own) for length, on_it in found.get(room, ())] for room, deed, own in goals
            ]
        #: From each task to the end of each other.
        self.ways: list[list[list[Way]]] = [by_end[end] for end in ends]
        least = {end: [ways[0][0] if ways else PENALTY for ways in row] for end, row in by_end.items()}
        #: The same, if every gate were open.
        self.gaps = [least[end] for end in ends]
        self._gates_of = [[gate for gate in gates if gate.tasks >> index & 1] for index in range(len(tasks))]
        self._limits = [task.limit for task in tasks]
        self._taken, self._given_up = [0] * len(tasks), [0] * len(tasks)
        #: For each thing in hand that a task uses, all the tasks that do.
        self._users: list[list[int]] = [[] for _ in tasks]
        for index, task in enumerate(tasks):
            for place in (each for each, value in task.writes.items() if value is self.player and task.fills_a_hand):
                self._taken[index] += 1
                self._note_users(place, index + 1, [index])
        runner.space.enter(root)
        held = [place_of(Const(thing)).variable for thing in runner.play.state.contents(self.player)]
        load = CARRIED.value(runner.play, ())
        wanted = sum(self._note_users(place, 0, []) for place in held if place)
        self.start: Stage = len(tasks), 0, sum(gate.bit for gate in gates if gate[0]), load, min(wanted, load)

    def _note_users(self, place: Variable, first: int, users: list[int]) -> bool:
        for index, task in enumerate(self.tasks[first:], first):
            if place in task.writes or place in task.uses:
                users.append(index)
            if place in task.writes:
                self._given_up[index] += 1
                break
        for index in users:
            self._users[index].append(sum(1 << each for each in users))
        return bool(users)

    def after(self, stage: Stage, task: int) -> tuple[int, Stage]:
        """What the task takes then, and how it leaves things."""
        last, done, shut, load, wanted = stage
        for cost, gates in self.ways[last][task]:  # noqa: B007
            if not gates & shut:
                break
        else:
            cost = self.gaps[last][task] + PENALTY
        done |= 1 << task
        for gate in self._gates_of[task]:
            shut = shut | gate.bit if gate[done & gate.tasks] else shut & ~gate.bit
        wanted += self._taken[task]
        for users in self._users[task]:
            wanted -= not users & ~done
        if load >= self._limits[task]:
            cost += 1 if wanted - self._taken[task] < self._limits[task] else PENALTY
            load -= 1
        load += self._taken[task] - self._given_up[task]
        return cost, (task, done, shut, load if load > wanted else wanted, wanted)
