"""Fitting a save to a world that its author may have edited since."""

from __future__ import annotations

import reprlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from adventure.engine.graph import LinkedRooms, RoomId
from adventure.engine.state import Fact
from adventure.engine.things import Place, Thing
from adventure.engine.world import CELL_AND_SIZE, NAMES, ROOM, THING, Domain, World
from adventure.format.matching import Fingerprint, pair_up
from adventure.format.strings import fold, listed, quoted
from adventure.session.snapshots import Save, SaveError, rule_fingerprints, thing_fingerprint

#: What the player remembers, and the dice. Where their subject has gone, nothing is lost by forgetting them.
_MEMORIES = ("seen", "visited", "walked", "unseen", "draws")
_THING_MATCHES = ("family origin", "family", "name origin", "name")
_RULE_MATCHES = (
    *("when if effects words", "when if words!", "when effects words!", "if effects words!", "when if effects"),
    *("when words!", "when effects!", "id", "when if", "words!", "if! effects!", "if effects! words", "when"),
)
_MOST_NAMED = 8


class Fitted(NamedTuple):
    facts: list[Fact]
    history: list[list[Fact]]
    dropped: list[str]

    @property
    def losses(self) -> str:
        more = [f"{len(self.dropped) - _MOST_NAMED:,} more"] * (len(self.dropped) > _MOST_NAMED)
        names = listed([*self.dropped[:_MOST_NAMED], *more])
        return names and f"The world has changed. Dropped, as it no longer fits: {names}."


class _Misfit(Exception):
    pass


def _things_by_word(world: World) -> dict[str, list[Thing]]:
    index = defaultdict[str, list[Thing]](list)
    for thing in world.things:
        for word in {fold(thing.family), fold(thing.name)}:
            index[word].append(thing)
    return dict(index)


def _rooms_by_name(world: World) -> dict[str, RoomId]:
    rooms = world.graph.rooms if isinstance(world.graph, LinkedRooms) else {}
    return {fold(room.name): id for id, room in rooms.items()} | {fold(str(id)): id for id in rooms}


def fit(world: World, save: Save) -> Fitted:
    return _Fitter(world, save).fitted()


class _Fitter:
    def __init__(self, world: World, save: Save) -> None:
        self.world, self.save = world, save
        self.things = pair_up(save["things"], self._candidates(), _THING_MATCHES) | {"player": world.player}
        old, new = (
            {id: {"id": id, **parts} for id, parts in rules.items()}
            for rules in (save["rules"], rule_fingerprints(world))
        )
        self.rules = pair_up(old, new, _RULE_MATCHES)
        self.dropped: dict[str, None] = {}

    def _candidates(self) -> dict[Thing, Fingerprint]:
        """Where nothing else tells copies apart, the player has met one that starts where they have been."""
        index, starts = self.world.derived(_things_by_word), self.world.initial["place"]
        visited = {self._room(room) for room, _ in self.save["facts"].get("visited", ())}
        words = {each.get(part, "") for each in self.save["things"].values() for part in ("family", "name")}
        things = {thing for word in words for thing in index.get(word, ())}
        ranked = sorted(things, key=lambda thing: (starts[thing] not in visited, thing.order))
        return {thing: thing_fingerprint(thing) for thing in ranked}

    def fitted(self) -> Fitted:
        if not any(entity == "player" for entity, _ in self.save["facts"].get("place", ())):
            raise SaveError("it is damaged (the player is nowhere)")
        facts = []
        for prop, pairs in self.save["facts"].items():
            for entity, value in pairs:
                try:
                    facts.append(self._fact(prop, entity, value))
                except _Misfit as misfit:
                    if prop not in _MEMORIES:
                        self.dropped[str(misfit)] = None
        places = {thing: place for thing, prop, place in facts if prop == "place"}
        while misplaced := self._misplaced(places, places):
            self.dropped[f"the place of {quoted(misplaced.id)}"] = None
            del places[misplaced]
        facts = [fact for fact in facts if fact[1] != "place"] + [(t, "place", place) for t, place in places.items()]
        return Fitted(facts, self._history(places), list(self.dropped))

    def _history(self, places: dict[Thing, Place]) -> list[list[Fact]]:
        """Back to where undoing would put something in a place that it can no longer be."""
        history: list[list[Fact]] = []
        for step in reversed(self.save["history"]):
            journal = []
            for fact in step:
                with suppress(_Misfit):
                    journal.append(self._fact(*fact))
            moved = {thing: place for thing, prop, place in reversed(journal) if prop == "place"}
            places.update(moved)
            if self._misplaced(moved, places):
                break
            history.append(journal)
        return [journal for journal in reversed(history) if journal]

    def _misplaced(self, things: Iterable[Thing], places: Mapping[Thing, Place]) -> Thing | None:
        for thing in things:
            place, around = places[thing], {thing}
            if place is None and thing is self.world.player:
                return thing
            if isinstance(place, Thing) and (thing.kind != "item" or (place.kind == "item" and not place.is_holder)):
                return thing
            while isinstance(place, Thing):
                if place in around:
                    return thing
                around.add(place)
                place = places.get(place, self.world.initial["place"][place])
        return None

    def _fact(self, prop: str, entity: Any, *value: Any) -> Fact:
        world = self.world
        if prop == "fired":
            if type(entity) is not str or entity not in self.rules:
                raise _Misfit(f"the rule {quoted(str(entity).partition(' if ')[0])}")
            entity = self.rules[entity]
        if prop not in world.properties:
            raise _Misfit(f"{quoted(prop)} for {_shown(entity)}")
        entities, values = world.properties[prop]
        subject = self._decode(entities, entity, "counter" if prop == "number" else prop)
        if entities == THING and prop != "seen" and subject not in world.initial[prop]:
            raise _Misfit(f"{quoted(prop)} for {_shown(entity)}")
        if not value:
            return subject, prop, world.initial[prop].get(subject, 0)
        decoded = self._decode(values, value[0], f"{prop} value")
        if prop == "number" and decoded not in (bounds := world.numbers[subject]):
            self.dropped[f"the part of {quoted(subject)} that is out of its bounds"] = None
            decoded = max(bounds[0], min(decoded, bounds[-1]))
        return subject, prop, decoded

    def _room(self, address: object) -> RoomId | None:
        room = self.world.graph.locate(address)
        return self.world.derived(_rooms_by_name).get(fold(address)) if not room and type(address) is str else room

    def _decode(self, domain: Domain, value: Any, what: str) -> Any:
        found: object = None
        match domain, value:
            case "room", _:
                found, what = self._room(value), "room"
            case "thing", str():
                found, what = self.things.get(value), "thing"
            case "place", None:
                return None
            case "place", {"room": room}:
                return self._decode(ROOM, room, what)
            case "place", {"thing": thing}:
                return self._decode(THING, thing, what)
            case _, [room, int(size)] if domain == CELL_AND_SIZE and 0 <= size <= 9:
                return self._decode(ROOM, room, what), size
            case _, list() if domain == NAMES and all(type(name) is str for name in value):
                return tuple(value)
            case type() as kind, _:
                if type(value) is not kind:
                    raise SaveError(f"it is damaged ({what} {_shown(value)})")
                return value
            case range() as numbers, int() if value in numbers:
                return int(value)
            case (dict() | set() | tuple()) as choices, str() if value in choices:
                return value
        if found is None:
            raise _Misfit(f"the {what} {_shown(value)}")
        return found


def _shown(value: object) -> str:
    return quoted(value if type(value) is str else reprlib.repr(value))
