"""Greedy best-first search over errands, guided by relaxed plans. It is quick to find a way, and proves nothing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush, nsmallest
from itertools import count
from typing import NamedTuple

from adventure.model.outcomes import IS_WON
from adventure.planner.budget import Budget
from adventure.planner.errands import Errand
from adventure.planner.lehmer import fractions
from adventure.planner.relaxation import Deed, Plan, Relaxation, Subgoal
from adventure.planner.running import Runner
from adventure.planner.search import Search
from adventure.planner.space import Node, Route
from adventure.planner.tinkering import Setting, Tinkerer, settings
from adventure.planner.walking import Paths

#: How much worse than its state an errand is taken to be, by its sort; and for each time that the like has been tried.
_READY, _EARLY, _BLOCKED, _OTHER, _CARELESS, _REPEATED = 0.0, 1.0, 1.0, 2.5, 4.0, 3.0
#: And for each time that it has done no good, up to one whole step; and a queue, for each time that it is used.
_FAILED, _IMPATIENCE = 0.3, 0.15
#: How much longer a step that does something new may make the plan, and still be followed up at once.
_DOUBT = 3
#: How many steps running must go to plan, and how much effort a plan must take, for looking ahead to pay.
_STREAK, _COSTLY = 4, 100
_FAR, _JITTER = 10**6, 8
_ACTIONS_A_JUDGEMENT = 10


class _State(NamedTuple):
    """States that are `alike` have the same errands in their plans, and differ only in what those ignore."""

    node: Node
    plan: Plan
    paths: Paths
    alike: Hashable
    #: The length of its plan; or less, if it has come of a step that looked bad but did something new.
    rank: int


class _Option(NamedTuple):
    """An empty one stands for all errands not in the plan. If it does no good, its `deed` is discouraged."""

    penalty: float
    distance: int
    errand: Errand | None = None
    deed: Deed | None = None
    #: In place of an errand, a puzzle to solve.
    setting: Setting | None = None

    @property
    def key(self) -> Hashable:
        return self.setting.needs if self.setting else self.errand and self.errand[:2]


class _Entry(NamedTuple):
    penalty: float
    order: int
    state: _State
    option: _Option


class Greedy(Search):
    """There is a queue for each length of plan. Each waits longer the more it is used, so that no plateau is a trap.

    With a `seed`, errands that are about as near are tried in another order.
    """

    def __init__(
        self, runner: Runner, graph: Relaxation, budget: Budget, root: Node, target: Subgoal = IS_WON, seed: int = 0
    ) -> None:
        super().__init__(runner.space, budget, root)
        self.runner = runner
        self.graph = graph
        self.target = target
        graph.number(target)
        #: The states, as they were first met, from which the relaxation shows that the game cannot be won.
        self.hopeless: list[Node] = []
        #: The first state with the shortest plan so far, and its length.
        self.closest, self.shortest = root, 0
        self._queues: dict[int, list[_Entry]] = {}
        self._visits = Counter[int]()
        self._queued = Counter[Hashable]()
        self._clock = count()
        self._fractions = fractions(seed)
        self._tinkerer = Tinkerer(runner)
        self._met = set[Hashable]()
        self._failures = Counter[Hashable]()

    def run(self, patience: float, until: Callable[[Node], bool] = lambda node: False) -> Node | None:
        """It gives up after that many actions with no shorter plan. A state that satisfies `until` will do too."""
        state = self._judge(self.root)
        streak = 0
        self.shortest = min(self._queues, default=0)
        stop_at = self.budget.spent + patience
        while not (state and state.plan.length == 0 and self.target is not IS_WON):
            self.pay()
            if self.budget.spent > stop_at or not (entry := self._next()):
                return None
            node = self._try(entry)
            state = None
            if node and ((node.is_won and self.target is IS_WON) or until(node)):
                return node
            is_new = bool(node and self._is_new(entry, node))
            state = self._judge(node, entry.state.rank if is_new else None) if node and not node.is_over else None
            if not (state and (is_new or state.plan.length < entry.state.plan.length)):
                self._note_failure(entry.option, entry.state.plan)
            streak = streak + 1 if state and state.plan.length < self.shortest else 0
            while state and streak >= _STREAK and self.graph.effort > _COSTLY and (ahead := self._ahead(state, streak)):
                if (ahead.is_won and self.target is IS_WON) or until(ahead):
                    return ahead
                later = None if ahead.is_over else self._judge(ahead)
                state, streak = (later, 2 * streak) if later and later.plan.length < state.plan.length else (state, 0)
            if state and state.plan.length < self.shortest:
                self.closest, self.shortest = state.node, state.plan.length
                stop_at = self.budget.spent + patience
        return state.node

    def _ahead(self, state: _State, most: int) -> Node | None:
        """Lookahead, for when plans are costly and have been coming true: its next few deeds, with no new plan."""
        node = state.node
        route: Route = []
        deeds = state.plan.deeds
        self.runner.wanted = state.plan.support
        for deed in nsmallest(most, deeds, key=deeds.__getitem__):
            self.space.enter(node)
            if not self.space.would_gain(deed.write, self.space.relevance):
                continue
            if node.is_over or not (steps := self.runner.do(node, deed)):
                break
            route += steps
            node = steps[-1].node
        if node in self.parents:
            return None
        self.parents[node] = state.node, route
        return node

    def _is_new(self, entry: _Entry, node: Node) -> bool:
        """Whether a deed of the plan has brought about what has never been so before."""
        variable = entry.option.deed and entry.option.deed.write.target.variable
        new = {fact for fact in node.facts - entry.state.node.facts if fact[:2] == variable} - self._met
        self._met |= new
        return bool(new)

    def _note_failure(self, option: _Option, plan: Plan) -> None:
        if option.deed and option.errand:
            self._failures[option.key] += 1
            for deed in (option.deed, *plan.users.get(option.deed, ())):
                self.graph.discourage(deed)

    def _next(self) -> _Entry | None:
        queues, visits = self._queues, self._visits
        lengths = (length for length in queues if queues[length])
        length = min(
            lengths, key=lambda each: each + queues[each][0].penalty + _IMPATIENCE * visits[each], default=None
        )
        visits[length or 0] += 1
        return None if length is None else heappop(queues[length])

    def _try(self, entry: _Entry) -> Node | None:
        """Where it leads, if that has not been met."""
        node, plan, paths, *_ = entry.state
        self.runner.wanted = plan.support
        if entry.option.setting:
            route = self._tinkerer.route(node, entry.option.setting, paths)
        elif entry.option.errand:
            route = self.runner.run(node, entry.option.errand, paths)
        else:
            if (again := self._judge(node)) and node not in self._met:  # its plan may have changed since
                self._met.add(node)
                self._queue(again, self._other_errands(again))
            return None
        if not route or route[-1].node in self.parents:
            return None
        self.parents[route[-1].node] = node, route
        return route[-1].node

    def _judge(self, node: Node, rank: int | None = None) -> _State | None:
        self.space.enter(node)
        self.space.tried += self.graph.effort + _ACTIONS_A_JUDGEMENT
        reach = self.graph.reach(self.space.play)
        if not reach.includes(IS_WON):
            self.hopeless.append(node)
        if not reach.includes(IS_WON) or not (plan := reach.plan(self.target)):
            return None
        paths = self.runner.paths(node)
        options = list(self._planned_errands(node, plan, paths))
        alike = plan.length, len(paths.costs), frozenset(each.key for each in options)
        rank = rank if rank is not None and rank <= plan.length <= rank + _DOUBT else plan.length
        state = _State(node, plan, paths, alike, rank)
        if (node, alike) not in self._met:
            self._met.add((node, alike))
            self._queue(state, [*options, _Option(_EARLY, _FAR)])
        return state

    def _planned_errands(self, node: Node, plan: Plan, paths: Paths) -> Iterator[_Option]:
        farther = None
        for deed, depth in plan.deeds.items():
            errands = self.runner.errands_for(deed, paths) if depth <= 1 else []
            costs = paths.costs
            if not depth and all(unmet for unmet, _ in errands):
                farther = farther or self.runner.paths(node, errand=Errand(node.room, None))
                errands = self.runner.errands_for(deed, farther)
                costs = farther.costs
            for rank, (unmet, errand) in enumerate(errands):
                is_last_chance = not depth and rank == len(errands) - 1
                distance = costs[errand.room] + rank * _FAR + int(_JITTER * next(self._fractions))
                errand = errand._replace(fetches=True) if unmet and not depth else errand
                yield _Option(_EARLY if depth and unmet else _READY, distance, errand, deed if is_last_chance else None)

    def _other_errands(self, state: _State) -> Iterator[_Option]:
        analysis = self.graph.analysis
        costs = state.paths.costs
        space = self.space
        if analysis.puzzles:
            space.tried += self.graph.effort
            yield from (
                _Option(_READY, 0, setting=each) for each in settings(self.graph.reach(space.play), self.target)
            )
        for move in analysis.walker.blocked(space.play, costs):
            yield _Option(_BLOCKED, costs[move.room], Errand(move.room, move.operator, move.guard))
        for operator, write in analysis.for_finding.deeds:
            is_bold = operator.is_careless and len(operator.args) == 1 and write.target.variable in state.plan.support
            penalty = _BLOCKED if is_bold else _CARELESS if operator.is_careless and not write.origin else _OTHER
            if (write.origin or operator not in analysis.zones.walking) and space.would_gain(
                write, analysis.for_finding
            ):
                errands = self.runner.errands_for(Deed(operator, write), state.paths)
                yield from (_Option(penalty, costs[errand.room], errand) for unmet, errand in errands if not unmet)
        space.tried += len(analysis.for_finding.deeds) // 2

    def _queue(self, state: _State, options: Iterable[_Option]) -> None:
        firsts: dict[Hashable, _Option] = {}
        for option in sorted(options, key=lambda each: each[:2]):
            firsts.setdefault(option.key, option)
        for errand, option in firsts.items():
            penalty = (
                option.penalty
                + _REPEATED * self._queued[state.alike, errand]
                + min(self._failures[errand] * _FAILED, 1)
            )
            self._queued[state.alike, errand] += 1
            heappush(
                self._queues.setdefault(state.rank, []),
                _Entry(penalty, next(self._clock) - _FAR * state.plan.length, state, option),
            )
