"""The game's states as a graph, whose edges are found by running the real engine."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from operator import attrgetter
from typing import NamedTuple, cast

from adventure.model.graph import RoomId
from adventure.model.outcomes import LOST, WON, position
from adventure.model.properties import AnyProperty, Sort, Variable
from adventure.model.terms import HERE, Const, Unknown
from adventure.model.things import Thing
from adventure.model.verbs import Action
from adventure.planner.budget import Budget
from adventure.planner.grounding import Operator
from adventure.planner.relevance import Facts, Lead, Relevance
from adventure.planner.tracing import Write
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see, in_view

_BYTES_A_SET = 400
_BYTES_A_FACT = 70
type _Fact = tuple[AnyProperty, Hashable, Hashable]


class Node(NamedTuple):
    """The player's room, and the other facts that matter. Walking about shares one set, so most nodes are small."""

    room: RoomId
    facts: Facts

    @property
    def is_won(self) -> bool:
        return WON in self.facts

    @property
    def is_over(self) -> bool:
        return WON in self.facts or LOST in self.facts

    def about(self, variables: Container[Hashable]) -> Facts:
        return frozenset([fact for fact in self.facts if fact[:2] in variables])

    def differences(self, other: Node) -> set[Variable]:
        """The player's room aside."""
        return {Variable(*each) for each in {fact[:2] for fact in self.facts ^ other.facts}}


class Step(NamedTuple):
    operator: Operator
    action: Action
    node: Node  # where it leads


Route = list[Step]


def end_of(start: Node, route: Route) -> Node:
    return route[-1].node if route else start


class Space:
    """Works on its own copy of a game."""

    def __init__(self, play: Play, relevance: Relevance) -> None:
        self.world = play.world
        self.relevance = relevance
        self.play = play.copy(observed=False)
        self._position = position(play.world)
        #: For each variable met so far, whether it is part of a node, and any value past which all are alike.
        self._kept: dict[Hashable, bool] = {self._position: False}
        self._ceilings: dict[Hashable, int] = {}
        self.tried = 0
        self.forget()
        #: What the latest step changed, and whether it was accepted.
        self.changes: list[tuple[AnyProperty, Hashable]] = []
        self.accepted = True
        self.root = self.node_of(play)
        self._current = self.root.facts
        #: Where the latest step led, for as long as the game's journal is this long.
        self._arrival: tuple[Node | None, int] = None, 0
        self._leads = relevance.leads
        self._needs_view = any(isinstance(key, Thing) for key in self._leads)
        self._pointers = [each for each in play.world.properties.values() if each.values is Sort.THING]
        self._traits = [
            each for each in play.world.properties.values() if each.entities is Sort.THING and not each.memory
        ]

    def _keeps(self, prop: AnyProperty, entity: Hashable) -> bool:
        if (prop, entity) not in self._kept:
            variable = Variable(prop, entity)
            self._kept[variable] = not prop.memory and self.relevance.includes(variable)
            if self._kept[variable] and (ceiling := self.relevance.ceiling(variable)) is not None:
                self._ceilings[variable] = max(ceiling, self.world.initial[prop].get(entity, 0))
        return self._kept[prop, entity]

    def _capped(self, facts: list[_Fact]) -> list[_Fact]:
        if not (ceilings := self._ceilings):
            return facts
        return [
            (prop, entity, min(cast(int, value), ceilings[prop, entity]) if (prop, entity) in ceilings else value)
            for prop, entity, value in facts
        ]

    def node_of(self, play: Play) -> Node:
        kept = [
            (prop, entity, value)
            for prop, table in play.state.changed.items()
            for entity, value in (table.items() if not prop.memory else ())
            if self._keeps(prop, entity)
        ]
        return Node(play.state.here, self._shared(frozenset(self._capped(kept))))

    def value(self, node: Node, variable: Variable) -> Hashable:
        wanted, subject = variable
        for prop, entity, value in node.facts:
            if prop is wanted and entity == subject:
                return value
        return self.world.initial[wanted].get(subject, wanted.default)

    def number(self, node: Node, counter: Variable) -> int:
        return cast(int, self.value(node, counter))

    def _shared(self, facts: Facts) -> Facts:
        if facts not in self._sets:
            self._sets[facts] = facts
            if new := facts - self._facts_met:
                self._count_combinations(new)
            self.bytes_held += _BYTES_A_SET + _BYTES_A_FACT * len(facts)
        return self._sets[facts]

    def _count_combinations(self, new: Facts) -> None:
        """Values that first come together may always do so, and count as one."""
        self._facts_met |= new
        self._values_met.update(variables := [fact[:2] for fact in new])
        self.combinations *= 1 + 1 / min(map(self._values_met.__getitem__, variables))

    @property
    def situations(self) -> int:
        """How many states have been met, not counting the player's room."""
        return len(self._sets)

    def pay(self, budget: Budget, more_bytes: int = 0) -> None:
        tried, self.tried = self.tried, 0
        budget.spend(tried, self.bytes_held + more_bytes)

    def forget(self, root: Node | None = None) -> None:
        self._sets: dict[Facts, Facts] = {}
        self._facts_met, self._values_met = set[Hashable](root.facts if root else ()), Counter[Hashable]()
        #: In how many ways the values that have been met could be combined.
        self.bytes_held, self.combinations = 0, 1.0

    def enter(self, node: Node) -> None:
        state, (arrival, writes) = self.play.state, self._arrival
        if node is arrival and writes == len(state.journal):  # following a route: only what no node keeps goes back
            for prop, entity, old in reversed(state.journal):
                if not self._kept[prop, entity]:
                    state.set(prop, entity, old, [])
            state.journal.clear()
            self._current = node.facts
        state.rollback()
        self._shift(self._current, node)
        self._current, self._arrival = node.facts, (None, 0)

    def play_in(self, node: Node) -> Play:
        """A game of its own, in that state."""
        self.enter(node)
        return self.play.copy(observed=False)

    def _shift(self, facts: Facts, node: Node) -> None:
        state = self.play.state
        if facts is not node.facts:
            for prop, entity, _ in facts - node.facts:
                state.set(prop, entity, self.world.initial[prop].get(entity, prop.default), [])
            for prop, entity, value in node.facts - facts:
                state.set(prop, entity, value, [])
        if state.here != node.room:
            state.put(*self._position, node.room)

    @contextmanager
    def visiting(self, node: Node) -> Iterator[None]:
        """Stand in a state for a moment, even in the middle of listing successors."""
        home = Node(self.play.state.here, self._after(self._current))
        self._shift(home.facts, node)
        yield
        self._shift(node.facts, home)

    def successors(self, node: Node, allowed: Callable[[Operator], bool] | None = None) -> Iterator[Step]:
        """While each is being looked at, `play` stands in it."""
        self.enter(node)
        setbacks = []
        for operator, action in self._worth_trying(allowed):
            for child in self._outcomes(node, action):
                if self.accepted:
                    yield Step(operator, action, child)
                else:
                    setbacks.append((operator, action))
        # Last, so that a walkthrough has a refused command only where no other would do.
        for operator, action in dict.fromkeys(setbacks):
            yield from (Step(operator, action, child) for child in self._outcomes(node, action))

    def steps(self, node: Node, operator: Operator) -> Iterator[Step]:
        """Likewise, for one that names no thing."""
        assert operator.action
        self.enter(node)
        return (Step(operator, operator.action, child) for child in self._outcomes(node, operator.action))

    def _worth_trying(self, allowed: Callable[[Operator], bool] | None) -> list[tuple[Operator, Action]]:
        play, leads = self.play, self._leads
        view = self._rank_twins(in_view(play)) if self._needs_view else {}
        self.tried += len(view) // 4  # looking them over takes time too
        view[play.player] = 0
        chosen: list[Lead] = []
        settled = self.relevance.best_in_hand.intersection(play.state.contents(play.player))
        for key in (None, play.state.here, *(view.keys() - settled)):
            for lead in leads.get(key, ()):
                if lead.things <= view.keys() and (not allowed or allowed(lead.operator)) and self._is_promising(lead):
                    chosen.append(lead)
        operators = dict.fromkeys(lead.operator for lead in sorted(chosen, key=attrgetter("rank")))
        return [
            (operator, action)
            for operator in operators
            for action in (
                [operator.action] if operator.action and not any(view.values()) else _actions(operator, view)
            )
        ]

    def _is_promising(self, lead: Lead) -> bool:
        for write, opening in lead.gains:
            if opening.holds(self.play, ()) and (not write or self.would_gain(write, self.relevance)):
                return True
        return False

    def _rank_twins(self, things: list[Thing]) -> dict[Thing, int]:
        """Copies in the same state are interchangeable, so the first can stand for the rest."""
        state = self.play.state
        ranks = dict.fromkeys(things, 0)
        met: dict[Hashable, int] = {}
        singled_out = [value for prop in self._pointers for value in state.changed[prop].values()]
        for thing in things:
            if thing.id != thing.family and not state.contents(thing) and thing not in singled_out:
                likeness = thing.family, *(state.get(prop, thing) for prop in self._traits)
                ranks[thing] = met[likeness] = met.get(likeness, -1) + 1
        return ranks

    def would_gain(self, write: Write, relevance: Relevance) -> bool:
        variable = write.target.variable
        value = write.value
        state = self.play.state
        if (
            variable is None
            or write.adds
            or not (isinstance(value, Const) or (value == HERE and not write.after_moving))
        ):
            return True
        old = write.previous.fixed if isinstance(write.previous, Const) and not write.origin else state.get(*variable)
        return not relevance.is_as_good(variable, old, value.fixed if isinstance(value, Const) else state.here)

    def step(self, node: Node, action: Action) -> Node | None:
        """Where one action leads. None if the player could not do it there, or it changes nothing."""
        self.enter(node)
        for arg in action.args:
            if type(arg) is Thing and arg is not self.play.player and not can_see(self.play, arg):
                return None
        return next(self._outcomes(node, action), None)

    def _outcomes(self, node: Node, action: Action) -> Iterator[Node]:
        play = self.play
        redirect = getattr(action.command, "redirect", None)
        if redirect and redirect(play, *action.args):
            return  # it stands for another action, which is tried in its own right
        self.tried += 1
        self.accepted = self._perform(action)
        play.events.clear()
        if play.state.journal:
            if (child := Node(play.state.here, self._after(node.facts))) != node:
                self._arrival = child, len(play.state.journal)
                yield child
            play.state.rollback()

    def _perform(self, action: Action) -> bool:
        return self.play.perform(*action)

    def _after(self, facts: Facts) -> Facts:
        state, kept = self.play.state, self._kept
        before: dict[tuple[AnyProperty, Hashable], Hashable] = {}
        for prop, entity, old in state.journal:
            if kept[prop, entity] if (prop, entity) in kept else self._keeps(prop, entity):
                before.setdefault((prop, entity), old)
        self.changes, gone, new = [], [], []
        for (prop, entity), old in before.items():
            if (value := state.values[prop][entity]) != old:
                self.changes.append((prop, entity))
                gone.append((prop, entity, old))
                if entity in state.changed[prop]:
                    new.append((prop, entity, value))
        if not gone:
            return facts
        return self._shared(facts.difference(self._capped(gone)).union(self._capped(new)))


def replayed(space: Space, node: Node, steps: Iterable[Step]) -> Route:
    """The same steps, from a state of this space."""
    route = []
    for step in steps:
        node = space.step(node, step.action) or node
        route.append(step._replace(node=node))
    return route


def actions_of(operator: Operator, play: Play) -> list[Action]:
    """On the things in view, where it leaves some open."""
    if operator.action:
        return [operator.action]
    return list(_actions(operator, dict.fromkeys([*in_view(play), play.player], 0)))


def _actions(operator: Operator, view: dict[Thing, int]) -> Iterator[Action]:
    assert operator.verb
    options = [
        [arg.fixed]
        if isinstance(arg, Const)
        else [each for each in view if isinstance(arg, Unknown) and arg.may_be(each)]
        for arg in operator.args
    ]
    for args in product(*options):
        things = [arg for arg in args if isinstance(arg, Thing)]
        are_copies = len(things) == 2 and things[0].family == things[1].family
        if all(view.get(thing, 2) <= are_copies for thing in things):
            yield Action(operator.verb, args)
