"""Remembering what is worked out from the state, together with just the parts of the state that it read."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, Protocol, cast

from adventure.model.properties import AnyProperty
from adventure.model.things import Place, Thing
from adventure.runtime.state import State

_MOST_READS = 200_000
#: In place of a property, a place's contents; in place of an entity, all of a property that has changed.
_CONTENTS, _WHOLE = object(), object()
_Read = tuple[Any, Hashable]
_Branches = dict[Hashable, Any]


class HasState(Protocol):
    state: State


class Memo[T]:
    """For each key, a decision tree: a fork is a read with a branch for each of its values, and a leaf is a result.

    The key must include the player's room. A result is kept only if working it out left the state as it was.
    """

    def __init__(self, patience: int = 0) -> None:
        #: How often a key is worked out before anything is kept for it, since keeping costs several times as much.
        self._patience, self._misses = patience, dict[Hashable, int]()
        self._trees: _Branches = {}
        self._size = 0

    def get(self, key: Hashable, play: HasState, work_out: Callable[..., T], *args: object) -> T:
        node = self._trees.get(key)
        state = play.state
        while type(node) is tuple:
            table, entity, branches = node
            if table is _CONTENTS:
                node = branches.get(tuple(state.contents(entity)))
            elif entity is _WHOLE:
                node = branches.get(tuple(changed.items()) if (changed := state.changed[table]) else ())
            else:
                node = branches.get(state.values[table][entity])
        return self._learn(key, play, work_out, args) if node is None else node

    def _learn(self, key: Hashable, play: HasState, work_out: Callable[..., T], args: tuple[object, ...]) -> T:
        if self._size > _MOST_READS:
            self._trees = {}
            self._misses = {}
            self._size = 0
        if (misses := self._misses.get(key, 0)) < self._patience:
            self._misses[key], self._size = misses + 1, self._size + (not misses)
            return work_out(*args)
        state = play.state
        writes = (len(state.journal), len(state.fleeting))
        play.state = cast(State, watched := _Watched(state))
        try:
            result = work_out(*args)
        finally:
            play.state = state
        if writes == (len(state.journal), len(state.fleeting)):
            branches = self._trees
            for table, entity in watched.reads:
                if branches.get(key) is None:
                    branches[key], self._size = (table, entity, {}), self._size + 1
                branches = branches[key][2]
                key = _value(state, table, entity)
            branches[key] = result
        return result


def _value(state: State, table: AnyProperty, entity: Hashable) -> Hashable:
    if table is _CONTENTS:
        return tuple(state.contents(cast(Place, entity)))
    return tuple(state.changed[table].items()) if entity is _WHOLE else state.get(table, entity)


class _Watched:
    """Stands in for a state, and notes each read in order. A write reads what it replaces."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.reads = dict[_Read, None]()
        self.values = _Lazily(_WatchedValues, self)
        self.changed = _Lazily(_WatchedChanges, self)
        self.rollback, self.end_turn = state.rollback, state.end_turn

    here = property(attrgetter("state.here"))
    journal = property(attrgetter("state.journal"))
    fleeting = property(attrgetter("state.fleeting"))

    def get(self, prop: AnyProperty, entity: Hashable) -> object:
        return self.values[prop][entity]

    def set(self, prop: AnyProperty, entity: Hashable, value: object) -> None:
        self.reads[prop, entity] = None
        self.state.set(prop, entity, value)

    def add(self, prop: AnyProperty, entity: Hashable, amount: int, afresh: bool = False) -> None:
        self.reads[prop, entity] = None
        self.state.add(prop, entity, amount, afresh)

    def contents(self, place: Place) -> Sequence[Thing]:
        if type(place) is not Thing or place.can_hold:
            self.reads[_CONTENTS, place] = None
        return self.state.contents(place)


class _WatchedValues:
    def __init__(self, watched: _Watched, prop: AnyProperty) -> None:
        self.reads, self.prop = watched.reads, prop
        self.present = watched.state.values[prop]
        self.changed = watched.state.changed[prop]

    def __getitem__(self, entity: Hashable) -> object:
        self.reads[self.prop, entity] = None
        return self.present[entity]


class _WatchedChanges(_WatchedValues, Mapping[Hashable, object]):
    def __getitem__(self, entity: Hashable) -> object:
        self.reads[self.prop, entity] = None
        return self.changed[entity]

    def __contains__(self, entity: object) -> bool:
        self.reads[self.prop, entity] = None
        return entity in self.changed

    def __iter__(self) -> Iterator[Hashable]:
        self.reads[self.prop, _WHOLE] = None
        return iter(self.changed)

    def __len__(self) -> int:
        self.reads[self.prop, _WHOLE] = None
        return len(self.changed)


class _Lazily(dict[AnyProperty, _WatchedValues]):
    def __init__(self, kind: type[_WatchedValues], watched: _Watched) -> None:
        self.kind, self.watched = kind, watched

    def __missing__(self, prop: AnyProperty) -> _WatchedValues:
        return self.setdefault(prop, self.kind(self.watched, prop))
