"""What differs from the world as written, with a journal to take it back."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from adventure.model.properties import PLACE, AnyProperty, E, Fact, Journal, Property, Table, V, clamped
from adventure.model.stage import Stage
from adventure.model.things import Place, Thing

declaration_order = attrgetter("order")


class State:
    """A table for each property, from entity to value. Writing the world's own value deletes the entry."""

    def __init__(self, world: Stage) -> None:
        self.changed: dict[AnyProperty, Table] = defaultdict(dict)
        self.journal: Journal = []
        #: The journal of transient properties.
        self.fleeting: Journal = []
        self._initial, self._bounds = world.initial, world.bounds
        self._player = world.player
        # The two indexes below follow the `place` property.
        self.here = world.start
        self._contents: dict[Place, list[Thing]] = {}
        self._initial_contents = world.contents

    def get(self, prop: Property[E, V], entity: E) -> V:
        changed: dict[E, V] = self.changed[prop]
        return changed[entity] if entity in changed else self._initial[prop].get(entity, prop.default)

    def set(self, prop: Property[E, V], entity: E, value: V, journal: Journal | None = None) -> None:
        changed, initial = self.changed[prop], self._initial[prop].get(entity, prop.default)
        old = changed.get(entity, initial)
        if old == value:
            return
        if value == initial:
            del changed[entity]
        else:
            changed[entity] = value
        if journal is None:
            journal = self.fleeting if prop.transient else self.journal
        journal.append((prop, entity, old))
        if prop is PLACE and entity is self._player:
            self.here = value  # type: ignore[assignment]
        elif prop is PLACE:
            self._reindex(entity, old, value)  # type: ignore[arg-type]

    def add(self, prop: Property[E, int], entity: E, amount: int, afresh: bool = False) -> None:
        old = 0 if afresh else self.changed[prop].get(entity) or self.get(prop, entity)
        number, bounds = old + amount, self._bounds[prop].get(entity)
        self.set(prop, entity, number if bounds is None or number in bounds else clamped(number, bounds))

    def put(self, prop: Property[E, V], entity: E, value: V) -> None:
        """Write without the journal."""
        self.set(prop, entity, value, [])

    def _reindex(self, thing: Thing, old: Place, new: Place) -> None:
        moved = self._contents
        for place in (old, new):
            if place not in moved and place is not None:
                moved[place] = list(self._initial_contents.get(place, ()))
        if old is not None:
            del moved[old][bisect_left(moved[old], thing.order, key=declaration_order)]
        if new is not None:
            insort(moved[new], thing, key=declaration_order)

    def contents(self, place: Place) -> Sequence[Thing]:
        """What is directly in a room or thing, creatures first, in the file's order. The player is not listed.

        It changes as things move, so copy it before moving any of them.
        """
        return self._contents[place] if place in self._contents else self._initial_contents.get(place, ())

    def rollback(self, mark: int = 0) -> None:
        journal = self.journal
        while len(journal) > mark:
            self.set(*journal.pop(), [])

    def end_turn(self) -> None:
        for prop, _, _ in self.fleeting:
            self.changed[prop].clear()
        self.fleeting.clear()

    def facts(self) -> list[Fact]:
        return [Fact(prop, entity, value) for prop, table in self.changed.items() for entity, value in table.items()]

    def become(self, facts: Iterable[Fact]) -> None:
        """Make these the only differences from the world, as a change that can be undone."""
        for prop, entity, _ in self.facts():
            self.set(prop, entity, self._initial[prop].get(entity, prop.default))
        for fact in facts:
            self.set(*fact)
