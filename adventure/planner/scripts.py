"""The routines as they are in each room: in plain effects, and without what cannot happen there."""

from collections.abc import Hashable, Iterable
from itertools import dropwhile

from adventure.model import effects
from adventure.model.conditions import ALWAYS, NEVER
from adventure.model.effects import NOTHING, Case, Effect
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, position
from adventure.model.properties import Variable
from adventure.model.routines import PASS_TURN
from adventure.model.terms import NO_VALUE, Const, Knowledge, Term
from adventure.planner.analysis import Analysis
from adventure.planner.grounding import Operator
from adventure.planner.tracing import trace

Args = tuple[Term[object], ...]


class Script:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._whole: dict[Operator, Effect] = {analysis.grounding.tick: effects.Call(PASS_TURN)}
        self._unfolded: dict[Hashable, Effect] = {}
        self._in_rooms: dict[Hashable, Effect] = {}
        self._footprints: dict[Hashable, frozenset[Variable] | None] = {}

    def of(self, operator: Operator) -> Effect:
        if operator not in self._whole:
            assert operator.verb
            args = (*operator.args, *[NO_VALUE] * (len(operator.verb.slots) - len(operator.args)))
            command = effects.With(args, effects.Call(operator.verb.name))
            self._whole[operator] = effects.If(operator.scope, command, effects.refuse(Const("")))
        return self._whole[operator]

    def footprint(self, effect: Effect, args: Args) -> frozenset[Variable] | None:
        """All that it may write. None if it may do more, such as refuse, move the player or end the game."""
        if (key := (effect, args)) not in self._footprints:
            world = self.analysis.world
            traced = trace(world, effect, args, self.analysis.known)
            written = [write.target.variable for write in traced.writes]
            lasting = frozenset(each for each in written if each and not each.prop.transient)
            lasting -= {OUTCOME, position(world)}
            self._footprints[key] = lasting if lasting.issuperset(written) and not traced.acceptance else None
        return self._footprints[key]

    def in_room(self, effect: Effect, args: Args, room: RoomId) -> Effect:
        """Only its own tests are simplified, since what they lead to may move the player."""
        if (found := self._in_rooms.get(key := (effect, args, room))) is None:
            found = self._in_rooms[key] = self._narrowed(effect, args, room)
        return found

    def _narrowed(self, effect: Effect, args: Args, room: RoomId) -> Effect:
        known = self.analysis.known.having(args, here=room)
        match effect:
            case effects.Display():
                return NOTHING
            case effects.Set(target) | effects.Add(target):
                return NOTHING if target.prop.memory else effect
            case effects.With() | effects.Attempt() | effects.Repeated():
                return effect
            case effects.Steps(steps):
                rest = tuple(dropwhile(lambda step: self.in_room(step, args, room) is NOTHING, steps))
                return effects.Steps(rest) if rest else NOTHING
            case effects.Require():
                condition = effect.condition.given(known)
                return NOTHING if condition is ALWAYS else effects.Require(condition, effect.reply, effect.stands)
            case effects.FirstOf():
                cases = _live(effect.cases, known)
                if cases and cases[0].condition is not ALWAYS:
                    return effects.FirstOf(cases, effect.otherwise)
                inner = cases[0].effect if cases else effect.otherwise
            case effects.Together():
                overriding = _live((effect.cases[index] for index in sorted(effect.overriding)), known)
                if cases := _live(effect.cases, known):
                    indexes = frozenset(index for index, each in enumerate(cases) if each in overriding)
                    return effects.Together(cases, effect.deed, indexes, effect.override)
                inner = effect.deed
            case effects.Call():
                inner = self.analysis.world.routines[effect.name]
            case effects.InRoom():
                inner = effect.cases.get(room, NOTHING)
            case effects.Authored():
                inner = effect.effect
            case _:
                if (effect, args) not in self._unfolded:
                    self._unfolded[effect, args] = effect.unfold(self.analysis.known.having(args))
                inner = self._unfolded[effect, args]
        return self.in_room(inner, args, room)


def _live(cases: Iterable[Case], known: Knowledge) -> list[Case]:
    return [Case(test, effect) for condition, effect in cases if (test := condition.given(known)) is not NEVER]
