"""Errands: walking somewhere, making ready, and doing one thing there. Which would bring a deed about?"""

from collections.abc import Hashable, Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    ByRoom,
    Condition,
    OneOf,
    Same,
    all_of,
    equals,
    rooms_required,
)
from adventure.model.graph import RoomId
from adventure.model.outcomes import rooms_with
from adventure.model.properties import Variable
from adventure.model.struct import Struct
from adventure.model.terms import HERE, Const, Expression, Get, place_of
from adventure.model.things import Thing
from adventure.planner.analysis import Analysis
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Deed
from adventure.planner.space import Space
from adventure.planner.tracing import Later, conditions_of
from adventure.planner.walking import Paths

_MOST_ROOMS = 20
_MOST_CHOICES = 300


class Errand(NamedTuple):
    """With no operator, arriving may be enough; or else waiting there."""

    room: RoomId
    operator: Operator | None
    needs: Condition = ALWAYS
    #: Whether to go for a thing that it needs, and that is elsewhere.
    fetches: bool = False


class _Setting(Struct):
    """What a deed needs: as a whole, and in each room that has been asked about."""

    operator: Operator | None
    needs: Condition
    rooms: frozenset[object] | None
    mentioned: list[RoomId | Thing]
    by_room: dict[RoomId, Condition]


class ErrandFinder:
    def __init__(self, analysis: Analysis, space: Space) -> None:
        self.analysis = analysis
        self.space = space
        self.play = space.play
        self._settings: dict[Deed, _Setting] = {}

    def errands_for(self, deed: Deed, paths: Paths) -> list[tuple[int, Errand]]:
        """In the few likeliest rooms, each with how many of its needs are unmet there now."""
        setting = self._settings.get(deed) or self._setting(deed)
        costs = paths.costs
        found = []
        if setting.rooms is None:
            rooms = [
                self.play.state.here,
                *(room for each in setting.mentioned for room in rooms_with(self.play, each)),
            ]
        else:
            rooms = list(islice(filter(setting.rooms.__contains__, costs), 5))
        self.space.tried += len(setting.mentioned) // 20
        for room in sorted(filter(costs.__contains__, dict.fromkeys(rooms)), key=costs.__getitem__)[:_MOST_ROOMS]:
            if (needs := setting.by_room.get(room)) is None:
                parts = (self.analysis.testable_in(room, part) for part in setting.needs.conjuncts())
                needs = setting.by_room[room] = all_of(parts)
            if needs is not NEVER:
                unmet = sum([not part.holds(self.play, ()) for part in needs.conjuncts()])
                if not unmet:
                    return [(0, Errand(room, setting.operator, needs))]
                found.append((unmet, Errand(room, setting.operator, needs)))
        return sorted(found, key=itemgetter(0))[:3]

    def _arrival(self, deed: Deed) -> Condition | None:
        """Where it must end, if it comes of walking there by any way."""
        target = deed.write.target
        if not (deed.write.after_moving and deed.operator in self.analysis.zones.walking):
            return None
        if target.entity == HERE or not target.variable:
            return deed.where
        if isinstance(subject := target.variable.entity, Thing):
            return None if deed.write.origin else Same(place_of(Const(subject)), HERE)
        return equals(HERE, subject) if subject in self.analysis.zones.zone else None

    def _setting(self, deed: Deed) -> _Setting:
        arrival = self._arrival(deed)
        guards = [arrival] if arrival else [deed.where, deed.operator.scope, *conditions_of(deed.write.guards)]
        if not deed.operator.verb:  # a turn's own rules seldom change what its later ones find
            guards = [each.condition if isinstance(each, Later) else each for each in guards]
        needs = AllOf(tuple(map(self.analysis.simplest, guards)))
        operator = deed.operator if deed.operator.verb and not arrival else None
        # That one of a great many things is in view is sooner found by trying.
        tested = AllOf(tuple(each for each in needs.conjuncts() if not _is_vast(each)))
        self._settings[deed] = _Setting(
            operator, tested, rooms_required(needs), [*dict.fromkeys(_mentioned(needs))], {}
        )
        return self._settings[deed]


def has_value(variable: Variable, value: Hashable) -> Condition:
    return equals(Get(variable.prop, Const(variable.entity)), value)


def _is_vast(condition: Condition) -> bool:
    return isinstance(condition, AnyOf) and len(condition.parts) > _MOST_CHOICES


def _mentioned(expression: Expression) -> Iterator[RoomId | Thing]:
    match expression:
        case OneOf(term, values) if term == HERE:
            if len(values) <= _MOST_ROOMS:
                yield from sorted((each for each in values if isinstance(each, RoomId)), key=str)
        case Const(Thing() as thing):
            yield thing
        case ByRoom() | Later():
            return
        case _:
            yield from (each for child in expression.children() for each in _mentioned(child))
