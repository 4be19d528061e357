"""What differs from the world as written, with a journal to take it back."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from operator import attrgetter

from adventure.model.properties import PLACE, AnyProperty, Fact, Journal, Property, Table, Variable, clamped
from adventure.model.stage import Stage
from adventure.model.things import Place, Thing

declaration_order = attrgetter("order")


class _Values(Table):
    """One property's present values. Those that are as the world has them are copied in when first asked for."""

    __slots__ = ("initial", "default", "changed")
    initial: Table
    changed: Table
    default: object

    def __missing__(self, entity: Hashable) -> object:
        value = self[entity] = self.initial.get(entity, self.default)
        return value


class _Tables(dict[AnyProperty, _Values]):
    def __init__(self, initial: dict[AnyProperty, Table], changed: dict[AnyProperty, Table]) -> None:
        self.initial, self.changed = initial, changed

    def __missing__(self, prop: AnyProperty) -> _Values:
        values = self[prop] = _Values()
        values.initial, values.default, values.changed = self.initial[prop], prop.default, self.changed[prop]
        return values


class State:
    """`values` has a table for each property, from entity to value. `changed` has only what differs from the world."""

    def __init__(self, world: Stage) -> None:
        self.changed: dict[AnyProperty, Table] = defaultdict(dict)
        self.values = _Tables(world.initial, self.changed)
        self.journal: Journal = []
        #: The journal of transient properties.
        self.fleeting: Journal = []
        self._initial, self._bounds = world.initial, world.bounds
        self._player = world.player
        # The two indexes below follow the `place` property.
        self.here = world.start
        self._contents: dict[Place, list[Thing]] = {}
        self._initial_contents = world.contents

    def get[E: Hashable, V](self, prop: Property[E, V], entity: E) -> V:
        value: V = self.values[prop][entity]
        return value

    def set[E: Hashable, V](self, prop: Property[E, V], entity: E, value: V, journal: Journal | None = None) -> None:
        values = self.values[prop]
        if (old := values[entity]) == value:
            return
        values[entity] = value
        if entity in (changed := values.changed) and value == values.initial.get(entity, values.default):
            del changed[entity]
        else:
            changed[entity] = value
        if journal is None:
            journal = self.fleeting if prop.transient else self.journal
        journal.append((prop, entity, old))
        if prop is PLACE:
            if entity is self._player:
                self.here = value  # type: ignore[assignment]
            else:
                self._reindex(entity, old, value)  # type: ignore[arg-type]

    def add[E: Hashable](self, prop: Property[E, int], entity: E, amount: int, afresh: bool = False) -> None:
        number = amount if afresh else self.values[prop][entity] + amount
        bounds = self._bounds[prop].get(entity)
        self.set(prop, entity, number if bounds is None or number in bounds else clamped(number, bounds))

    def widen(self, counter: Variable, most: int) -> None:
        """Let a counter hold that much, in this state alone."""
        prop, entity = counter
        if (bounds := self._bounds[prop].get(entity)) and most > bounds[-1]:
            self._bounds = self._bounds.copy()
            self._bounds[prop] = self._bounds[prop] | {entity: range(bounds.start, most + 1)}

    def put[E: Hashable, V](self, prop: Property[E, V], entity: E, value: V) -> None:
        """Write without the journal."""
        self.set(prop, entity, value, [])

    def _reindex(self, thing: Thing, old: Place, new: Place) -> None:
        moved = self._contents
        if old is not None:
            if old not in moved:
                moved[old] = list(self._initial_contents.get(old, ()))
            del moved[old][bisect_left(moved[old], thing.order, key=declaration_order)]
        if new is not None:
            if new not in moved:
                moved[new] = list(self._initial_contents.get(new, ()))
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
        for prop, entity, _ in self.fleeting:
            self.values[prop][entity] = prop.default
            self.changed[prop].clear()
        self.fleeting.clear()

    def facts(self) -> list[Fact]:
        return [Fact(prop, entity, value) for prop, table in self.changed.items() for entity, value in table.items()]

    def become(self, facts: Iterable[Fact]) -> None:
        """Make these the only differences from the world, as a change that can be undone."""
        for prop, table in [*self.changed.items()]:
            for entity in [*table]:
                self.set(prop, entity, self._initial[prop].get(entity, prop.default))
        for fact in facts:
            self.set(*fact)
