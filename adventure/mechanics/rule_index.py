"""Filing rules by their conditions, so that a turn need not look at those that cannot hold."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, TypeVar

from adventure.mechanics.whereabouts import Has
from adventure.model.conditions import AtLeast, Condition, Not, OneOf, Same
from adventure.model.properties import AnyProperty, Variable
from adventure.model.stage import Context
from adventure.model.terms import HERE, PLAYER, Const, Get

T = TypeVar("T")


class RuleIndex(Generic[T]):
    """Each is filed by one thing that its condition requires: a room, a carried thing, or a change to one variable.

    A rule that is passed over rolls no dice, so the choice of what to file by is part of every seeded game.
    """

    def __init__(self) -> None:
        self.always: list[T] = []
        self.by_room: dict[object, list[T]] = {}
        self.by_carried: dict[object, list[T]] = {}
        self.by_change: dict[AnyProperty, dict[Hashable, list[T]]] = {}

    def add(self, filed: T, condition: Condition, unplayed: Context) -> None:
        for shelf in self._shelves(condition, unplayed):
            shelf.append(filed)

    def _shelves(self, condition: Condition, unplayed: Context) -> list[list[T]]:
        for part in condition.conjuncts():
            if isinstance(part, OneOf) and part.term == HERE:
                return [self.by_room.setdefault(room, []) for room in part.values]
            if isinstance(part, Has):
                return [self.by_carried.setdefault(thing, []) for thing in part.things]
            if (variable := _variable_tested(part)) and not part.holds(unplayed, ()):
                return [self.by_change.setdefault(variable.prop, {}).setdefault(variable.entity, [])]
        return [self.always]

    def worth_testing(self, play: Context) -> list[T]:
        """In no order, and perhaps more than once each."""
        state = play.state
        found = [*self.always, *self.by_room.get(state.here, ())]
        for prop, by_entity in self.by_change.items():
            changed = state.changed[prop]
            for entity in changed if len(changed) < len(by_entity) else by_entity:
                if entity in changed and entity in by_entity:
                    found += by_entity[entity]
        carried = list(state.contents(play.player)) if self.by_carried else []
        for thing in carried:
            carried += state.contents(thing)
            found += self.by_carried.get(thing, ())
        return found


def _variable_tested(condition: Condition) -> Variable | None:
    match condition:
        case Not(part):
            return _variable_tested(part)
        case OneOf(Get() as get) | AtLeast(Get() as get, Const()):
            return get.variable
        case Same(Get() as get, other) if isinstance(other, Const) or other == PLAYER:
            return get.variable
    return None
