"""What differs from the world as written, with a journal to take it back."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from adventure.engine.graph import RoomId
from adventure.engine.things import Place, Thing

if TYPE_CHECKING:
    from adventure.engine.world import World

Fact = tuple[Any, str, Any]  # entity, property, value
GAME = "game"  # the entity of facts about the whole game
declaration_order = attrgetter("order")


class State:
    """A table a property, from entity to value. Writing the world's own value deletes the entry.

    A property that the world does not give is 0, which reads as False too.
    """

    __slots__ = ("changed", "journal", "here", "_initial", "_player", "_contents", "_initial_contents")

    def __init__(self, world: World) -> None:
        self.changed: dict[str, dict[Any, Any]] = defaultdict(dict)
        self.journal: list[Fact] = []
        self._initial = world.initial
        self._player = world.player
        # The two indexes below follow the `place` property, in `put` alone.
        self.here: RoomId = world.initial["place"][world.player]
        self._contents: dict[Place, list[Thing]] = {}
        self._initial_contents = world.contents

    def get(self, entity: Any, prop: str) -> Any:
        changed = self.changed[prop]
        return changed[entity] if entity in changed else self._initial[prop].get(entity, 0)

    def set(self, entity: Any, prop: str, value: Any) -> None:
        old = self.put(entity, prop, value)
        if old != value:
            self.journal.append((entity, prop, old))

    def put(self, entity: Any, prop: str, value: Any) -> Any:
        """Write without the journal, and give the old value."""
        changed = self.changed[prop]
        initial = self._initial[prop].get(entity, 0)
        old = changed.pop(entity, initial)
        if value != initial:
            changed[entity] = value
        if prop == "place":
            if entity is self._player:
                self.here = value
            else:
                self._reindex(entity, old, value)
        return old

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
        moved = self._contents
        return moved[place] if place in moved else self._initial_contents.get(place, ())

    def rollback(self, mark: int = 0) -> None:
        journal = self.journal
        while len(journal) > mark:
            self.put(*journal.pop())

    def facts(self) -> list[Fact]:
        return [(entity, prop, value) for prop, table in self.changed.items() for entity, value in table.items()]

    def become(self, facts: list[Fact]) -> None:
        """Make these the only differences from the world, as a change that can be undone."""
        for entity, prop, _ in self.facts():
            self.set(entity, prop, self._initial[prop].get(entity, 0))
        for fact in facts:
            self.set(*fact)
