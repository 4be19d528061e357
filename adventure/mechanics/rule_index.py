"""Filing rules by their conditions, so that a turn need not look at those that cannot hold."""

from collections.abc import Hashable

from adventure.mechanics.whereabouts import Has
from adventure.model.conditions import ALWAYS, AtLeast, Condition, Not, OneOf, Same, equals
from adventure.model.properties import AnyProperty, Variable
from adventure.model.stage import Context
from adventure.model.terms import HERE, PLAYER, Const, Get
from adventure.model.things import Thing
from adventure.runtime.scope import all_carried, is_carried

_FEW = 8


class RuleIndex[T]:
    """Each is filed by one thing that its condition requires: a room, a carried thing, or a change to one variable.

    A rule that is passed over rolls no dice, so the choice of what to file by is part of every seeded game.
    """

    def __init__(self) -> None:
        self.always: list[T] = []
        self.by_room: dict[object, list[T]] = {}
        self.by_carried: dict[Thing, list[T]] = {}
        self.by_change: dict[AnyProperty, dict[Hashable, list[T]]] = {}

    def add(self, filed: T, condition: Condition, unplayed: Context) -> None:
        for rules in self._lists(condition, unplayed):
            rules.append(filed)

    def _lists(self, condition: Condition, unplayed: Context) -> list[list[T]]:
        match _filing_part(condition, unplayed):
            case OneOf(term, rooms) if term == HERE:
                return [self.by_room.setdefault(room, []) for room in rooms]
            case Has() as has:
                return [self.by_carried.setdefault(thing, []) for thing in has.things]
            case part if variable := _variable_tested(part):
                return [self.by_change.setdefault(variable.prop, {}).setdefault(variable.entity, [])]
        return [self.always]

    def worth_testing(self, play: Context) -> list[T]:
        """In no order, and perhaps more than once each."""
        state = play.state
        found = [*self.always, *self.by_room.get(state.here, ())]
        for prop, by_entity in self.by_change.items():
            changed = state.changed[prop]
            for entity in by_entity if len(by_entity) < _FEW or len(by_entity) < len(changed) else changed:
                if entity in changed and entity in by_entity:
                    found += by_entity[entity]
        if len(self.by_carried) < _FEW:
            for thing, filed in self.by_carried.items():
                found += filed if is_carried(play, thing) else ()
            return found
        for thing in all_carried(play):
            found += self.by_carried.get(thing, ())
        return found


def _filing_part(condition: Condition, unplayed: Context) -> Condition:
    for part in condition.conjuncts():
        if (isinstance(part, OneOf) and part.term == HERE) or isinstance(part, Has):
            return part
        if _variable_tested(part) and not part.holds(unplayed, ()):
            return part
    return ALWAYS


def filing_test(condition: Condition, unplayed: Context) -> Condition:
    """When the index finds a rule with this condition worth testing."""
    if not (variable := _variable_tested(part := _filing_part(condition, unplayed))):
        return part
    return ~equals(Get(variable.prop, Const(variable.entity)), unplayed.state.get(*variable))


def _variable_tested(condition: Condition) -> Variable | None:
    match condition:
        case Not(part):
            return _variable_tested(part)
        case OneOf(Get() as get) | AtLeast(Get() as get, Const()):
            return get.variable
        case Same(Get() as get, other) if isinstance(other, Const) or other == PLAYER:
            return get.variable
    return None
