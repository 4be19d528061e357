"""A shorter win by other deeds: a shortcut opened, a bag filled, or a thing had from somewhere nearer."""

# A hint has no time for these.
__lazy_modules__ = [
    "adventure.planner.carrying",
    "adventure.planner.detours",
    "adventure.planner.greedy",
    "adventure.planner.stowing",
]

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial

from adventure.model.conditions import Condition
from adventure.model.places import held
from adventure.model.struct import Struct
from adventure.model.terms import Const
from adventure.model.things import Thing
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.carrying import with_it_in_hand, worth_carrying
from adventure.planner.detours import Survey
from adventure.planner.greedy import Greedy
from adventure.planner.grounding import Operator
from adventure.planner.guessing import Guesser
from adventure.planner.relaxation import Deed
from adventure.planner.relevance import variables_in
from adventure.planner.shortcuts import Shortcut, by_leaping, leaps, shut_ways
from adventure.planner.shortening import Shortener
from adventure.planner.space import Node, Route, end_of
from adventure.planner.stowing import holders, stowed
from adventure.planner.tasks import Task, performed, tasks_of, without_preparations

#: What an idea must promise to save: in commands, and as a share of the win.
_LEAST_SAVING, _LEAST_SHARE = 3, 0.03
#: Of the allowance. With little, as for a hint, there is time only for a leap that can be made at once.
_SHARE_FOR_EACH, _LEAST_FOR_SURVEY = 0.15, 5000
_PATIENCE = 6
_ROOMS_AN_ACTION = 10
_RELUCTANCE = 100
#: How many times quicker than the first a second search may be hoped to be.
_REPLANNING_LUCK = 2


class _Draft(Struct):
    """A win. Its `new` steps may not pay until the shortener has found the best time for them."""

    route: Route
    new: Route = []


#: What tells it from the others, and how to try it.
type _Idea = tuple[Hashable, Callable[[], _Draft | None]]


def shortened(guesser: Guesser, root: Node, route: Route, allowance: int, next_deed_only: bool = False) -> Route:
    """Within about that many actions; and half as many again, if there are other deeds to try."""
    runner, plan = guesser.runner, guesser.plan(root)
    essential = {deed.operator for deed in plan.deeds} if plan else set()
    essential -= set(runner.analysis.draining.values())  # a walk may do those by itself
    shortener = Shortener(runner, root, route, essential, allowance)
    route = shortener.run_for_next_deed() if next_deed_only else shortener.run()
    return _Improver(guesser, root, essential, allowance // 2).run(route)


class _Improver:
    def __init__(self, guesser: Guesser, root: Node, essential: set[Operator], allowance: int) -> None:
        self.runner, self.space, self.graph = guesser.runner, guesser.space, guesser.graph
        self.root, self.essential = root, essential
        self.left, self.share = allowance, int(allowance * _SHARE_FOR_EACH)
        self._can_replan = guesser.last_search <= _REPLANNING_LUCK * self.share

    def run(self, route: Route) -> Route:
        tried, failures = set[Hashable](), 0
        ideas = self._ideas(route)
        self.space.tried = 0
        while self.left > 0 and failures < _PATIENCE and (idea := next(ideas, None)):
            key, draw_up = idea
            if key not in tried:
                tried.add(key)
                failures += 1
                if (draft := draw_up()) and len(other := self._shortened(draft)) < len(route):
                    route, ideas, failures = other, self._ideas(other), 0
            self.left, self.space.tried = self.left - self.space.tried, 0
        self.space.tried = 0
        return route

    def _shortened(self, draft: _Draft) -> Route:
        kept = self.essential | {step.operator for step in draft.new}
        return Shortener(self.runner, self.root, draft.route, kept, self.share).run()

    def _ideas(self, route: Route) -> Iterator[_Idea]:
        runner, analysis = self.runner, self.runner.analysis
        is_hurried = self.left < _LEAST_FOR_SURVEY
        self.space.enter(self.root)
        spare = [leap for leap in leaps(analysis) if not is_hurried or leap.needs.holds(self.space.play, ())]
        if is_hurried and not spare:
            return
        tasks = tasks_of(runner, self.root, route)
        effort_a_task = self.graph.effort + len(analysis.zones.zone) // _ROOMS_AN_ACTION
        if not is_hurried and len(tasks) * effort_a_task > self.left:
            return
        lean = without_preparations(analysis, tasks)
        least = max(_LEAST_SAVING, _LEAST_SHARE * len(route))
        shortcuts = [each for leap in spare for each in by_leaping(analysis, leap, tasks)]
        shortcuts += () if is_hurried else shut_ways(runner, tasks)
        for shortcut in sorted((each for each in shortcuts if each.saving >= least), key=lambda each: -each.saving):
            before = [task for task in tasks[: shortcut.task] if task in lean]
            yield (shortcut.needs, shortcut.leap), partial(self._by_shortcut, shortcut, before, lean[len(before) :])
        if is_hurried:
            return
        for thing in worth_carrying(lean, least):
            yield ("carrying", thing), partial(self._carrying, thing, lean)
        stowings = (((each, len(route)), partial(self._with_holder, each, lean)) for each in holders(lean))
        if not self._can_replan:
            yield from stowings
            return
        survey = Survey(self.runner, self.graph, self.root, lean)
        if detours := survey.detours(least):
            remoteness = survey.remoteness()
            yield frozenset(remoteness.items()), partial(self._replanned, remoteness)
        yield from stowings
        for deeds in detours:
            if survey.can_do_without(deeds):
                yield deeds, partial(self._replanned, dict.fromkeys(deeds, _RELUCTANCE))

    def _searched(self, search: Callable[[Budget], Route | None]) -> Route | None:
        budget, route = Budget(self.share), None
        self.graph.forget_discouragement()
        with suppress(Exhausted):
            route = search(budget)
        self.left -= budget.spent
        return route

    def _reaching(self, node: Node, needs: Condition) -> Route | None:
        def search(budget: Budget) -> Route | None:
            greedy = Greedy(self.runner, self.graph, budget, node, needs)
            reached = greedy.run(budget.actions / 4)
            return reached and greedy.route(reached)

        return self._searched(search)

    def _replanned(self, reluctance: dict[Deed, int]) -> _Draft | None:
        self.graph.reluctance = reluctance
        route = self._searched(partial(Guesser(self.runner, self.graph, []).guess, self.root))
        self.graph.reluctance = {}
        self.graph.forget_discouragement()
        return _Draft(route) if route else None

    def _by_shortcut(self, shortcut: Shortcut, before: list[Task], after: list[Task]) -> _Draft | None:
        """It is made ready first of all, or else just in time."""
        return self._readied(shortcut, [], before, after) or self._readied(shortcut, before, [], after)

    def _readied(self, shortcut: Shortcut, first: list[Task], then: list[Task], after: list[Task]) -> _Draft | None:
        runner, root = self.runner, self.root
        route, failure = performed(runner, root, first, after)
        if failure is not None or (new := self._reaching(end_of(root, route), shortcut.needs)) is None:
            return None
        route += new
        route += performed(runner, end_of(root, route), then, after, set(variables_in(shortcut.needs)))[0]
        if shortcut.leap:
            if not (leap := runner.step(end_of(root, route), shortcut.leap)):
                return None
            route, new = [*route, leap], [*new, leap]
        route += performed(runner, end_of(root, route), after)[0]
        return _Draft(route, new) if end_of(root, route).is_won else None

    def _carrying(self, thing: Thing, tasks: list[Task]) -> _Draft | None:
        return self._holding(thing, with_it_in_hand(tasks, thing))

    def _with_holder(self, holder: Thing, tasks: list[Task]) -> _Draft | None:
        return self._holding(holder, stowed(tasks, [self.space.play.player, holder]))

    def _holding(self, thing: Thing, tasks: list[Task]) -> _Draft | None:
        """It is fetched first of all."""
        in_hand = self.runner.analysis.simplest(held(Const(thing)))
        if (opening := [] if thing is self.space.play.player else self._reaching(self.root, in_hand)) is None:
            return None
        rest, failure = performed(self.runner, end_of(self.root, opening), tasks, kept=set(variables_in(in_hand)))
        changed = {task.step.operator for task in tasks if task.step and task.fallback}
        new = opening + [step for step in rest if step.operator in changed]
        return _Draft(opening + rest, new) if failure is None else None
