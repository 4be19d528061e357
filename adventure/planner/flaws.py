"""Why a projection's win is not a real one: what it took for granted, and the real game does not bear out."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from adventure.model.conditions import NEVER, AllOf, AnyOf, Condition, Not
from adventure.model.outcomes import DICE, OUTCOME, WON, position
from adventure.model.properties import Variable
from adventure.model.terms import HERE, Const, Get, Knowledge
from adventure.model.things import Thing
from adventure.planner.courses import Guess
from adventure.planner.patterns import Vague
from adventure.planner.projection import Move, Projection, Result
from adventure.planner.relevance import Literal, Relevance
from adventure.planner.space import actions_of
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see

#: Variables that between them rule a move out: each with the test that it fails, or with none if its value is needed.
Culprits = dict[Variable, Literal | None]


class Flaw(NamedTuple):
    move: Move
    culprits: Culprits
    #: And not in the command that comes before the turn.
    is_in_turn: bool = False


def flaws_in(moves: Sequence[Move], projection: Projection, start: Play) -> Iterator[Flaw]:
    """Where a move goes wrong, the game is made to agree with it, so that the rest can be tried too."""
    play, relevance = start.copy(observed=False), projection.analysis.for_winning
    for move in moves:
        command, *turn = move.results
        beforehand = _Examiner(play, relevance)
        flaws, foreseen = beforehand.flaws(move, [command]), beforehand.flaws(move, turn)
        _perform(command, projection, play)
        expected = _expected(move, projection)
        if any(play.state.get(*variable) != value for variable, value in expected.items()):
            # The turn made its tests between those two moments.
            flaws += _Examiner(play, relevance).flaws(move, turn) or foreseen
            yield from flaws or (Flaw(move, {counter: None}) for counter in _slipped(move, projection, play))
            for variable, value in expected.items():
                play.state.put(*variable, value)


def _slipped(move: Move, projection: Projection, play: Play) -> list[Variable]:
    """The gauges that it took to be worse than they are, as they may always be."""
    gauges = zip(projection.gauges.items(), move.levels, strict=True)
    return [counter for (counter, gauge), level in gauges if gauge.sign * play.state.get(*counter) > level]


def _perform(command: Result, projection: Projection, play: Play) -> None:
    operator = command.operator or projection.analysis.grounding.nearly_idle
    for verb, args in actions_of(operator, play)[:1] if operator else ():
        if all(arg is play.player or can_see(play, arg) for arg in args if isinstance(arg, Thing)):
            play.perform(verb, args)


def _expected(move: Move, projection: Projection) -> dict[Variable, Hashable]:
    values = dict(zip(projection.pattern, move.view.values, strict=True))
    changes = (change for result in move.results for change in result.course.changes)
    values |= {each.variable: each.value for each in changes if each.variable in values}
    gauges = zip(projection.gauges.values(), move.levels, strict=True)
    values |= {gauge.variable: gauge.sign * level for gauge, level in gauges}
    values[position(projection.analysis.world)] = move.view.room
    values[OUTCOME] = WON.value if move.wins else OUTCOME.prop.default
    return {variable: value for variable, value in values.items() if not isinstance(value, Vague)}


class _Examiner:
    def __init__(self, play: Play, relevance: Relevance) -> None:
        self.relevance = relevance
        self.known = Knowledge(play.world, play.world.definitions)
        self.known.values = {HERE: Const(play.state.here)}
        self.known.constant = lambda variable: Const(play.state.get(*variable))
        self._always_followed = OUTCOME, position(play.world)
        self._found: dict[int, tuple[Condition, list[Culprits]]] = {}

    def flaws(self, move: Move, results: list[Result]) -> list[Flaw]:
        return [
            Flaw(move, culprits, is_in_turn=result is not move.results[0])
            for result in results
            for culprits in self.objections(result.premise)
            if culprits
        ]

    def objections(self, premise: Condition) -> list[Culprits]:
        """Each is reason enough why it does not hold."""
        if id(premise) not in self._found:
            self._found[id(premise)] = premise, self._objections(premise)
        return self._found[id(premise)][1]

    def _objections(self, premise: Condition) -> list[Culprits]:
        match premise:
            case AllOf(parts):
                return [each for part in parts for each in self.objections(part)]
            case AnyOf(parts):
                culprits = Culprits()
                for part in parts:
                    if not (objections := self.objections(part)):
                        return []
                    culprits = objections[0] | culprits
                return [culprits]
            case Not(AllOf() | AnyOf() | Not() as part):
                return self.objections(part.negated())
        if not isinstance(premise, Guess) and premise.given(self.known) is not NEVER:
            return []
        literal = Literal.of(premise)
        read = (leaf.variable for leaf in premise.leaves if isinstance(leaf, Get) and leaf.variable)
        variables = [literal.variable] if literal else sorted(read, key=str)
        return [{each: literal for each in variables if self._can_be_followed(each)}]

    def _can_be_followed(self, variable: Variable) -> bool:
        prop = variable.prop
        is_left_out = prop is DICE or prop.transient or variable in self._always_followed
        return not is_left_out and self.relevance.includes(variable)
