"""Filing things by a condition, so that a turn need not look at those whose condition cannot hold."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from adventure.engine.graph import Condition
from adventure.engine.play import Play
from adventure.features.conditions import HERE, holds, requirements

T = TypeVar("T")


class Shelf(Generic[T]):
    """Each is filed by one thing that its condition requires: a room, a carried thing, or a change to one fact."""

    def __init__(self) -> None:
        self.always: list[T] = []
        self.by_room: dict[Any, list[T]] = {}
        self.by_carried: dict[Any, list[T]] = {}
        self.by_change: dict[str, dict[Any, list[T]]] = {}

    def add(self, filed: T, condition: Condition, unplayed: Play) -> None:
        for part in requirements(condition):
            if part[0] in ("in", "has"):
                for key in part[1]:
                    (self.by_room if part[0] == "in" else self.by_carried).setdefault(key, []).append(filed)
                return
            if (fact := _fact_tested(part)) and not holds(unplayed, part):
                self.by_change.setdefault(fact[1], {}).setdefault(fact[0], []).append(filed)
                return
        self.always.append(filed)

    def worth_testing(self, play: Play) -> list[T]:
        """In no order, and perhaps more than once each."""
        state = play.state
        found = self.always + self.by_room.get(state.here, [])
        for prop, by_entity in self.by_change.items():
            for entity in by_entity.keys() & state.changed[prop].keys():
                found += by_entity[entity]
        carried = list(state.contents(play.player)) if self.by_carried else []
        for thing in carried:
            carried += state.contents(thing)
            found += self.by_carried.get(thing, ())
        return found


def _fact_tested(condition: Condition) -> tuple[Any, str] | None:
    match condition:
        case "not", part:
            return _fact_tested(part)
        case "is", entity, prop, _:
            return entity, prop
        case "at least", name, _:
            return name, "number"
        case "at", (thing,), place if place != HERE:
            return thing, "place"
    return None
