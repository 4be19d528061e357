"""Fitting a save to a world that its author may have edited since."""

import reprlib
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, cast

from adventure.mechanics.rule import FIRED, FIRED_FOR, short_name
from adventure.model.graph import LinkedRooms, RoomId
from adventure.model.properties import DRAWS, NUMBER, PLACE, VISITED, Domain, Fact, Journal, Property, Sort, clamped
from adventure.model.things import Place, Thing
from adventure.model.world import World
from adventure.parser.words import name_words
from adventure.schema.matching import Fingerprint, pair_up
from adventure.schema.strings import fold, listed, quoted
from adventure.session.snapshots import Save, SaveError, rule_fingerprints, thing_fingerprint

_THING_MATCHES = ("family origin", "family", "name origin", "name")
_RULE_MATCHES = (
    *(
        "name!",
        "when if effects words",
        "when if words!",
        "when effects words!",
        "if effects words!",
        "when if effects",
    ),
    *("when words!", "when effects!", "id", "when if", "words!", "if! effects!", "if effects! words", "when"),
)
_MOST_NAMED = 8


class Fitted(NamedTuple):
    facts: list[Fact]
    history: list[Journal]
    dropped: list[str]

    @property
    def losses(self) -> str:
        more = [f"{len(self.dropped) - _MOST_NAMED:,} more"] if len(self.dropped) > _MOST_NAMED else []
        names = listed([*self.dropped[:_MOST_NAMED], *more])
        return names and f"The world has changed. Dropped, as it no longer fits: {names}."


class _Misfit(Exception):
    pass


def _is_memory(name: str) -> bool:
    """Where the subject of a memory or of some dice has gone, nothing is lost by forgetting them."""
    prop = Property.named.get(name)
    return prop is not None and (prop.memory or prop in (VISITED, DRAWS))


def _places(facts: Iterable[tuple[object, object, object]]) -> dict[Thing, Place]:
    return cast(dict[Thing, Place], {thing: place for prop, thing, place in facts if prop is PLACE})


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
        index = self.world.derived(_things_by_word)
        starts = self.world.initial[PLACE]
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
                    if not _is_memory(prop):
                        self.dropped[str(misfit)] = None
        places = _places(facts)
        while misplaced := self._misplaced(places, places):
            self.dropped[f"the place of {quoted(misplaced.id)}"] = None
            del places[misplaced]
        facts = [fact for fact in facts if fact.prop is not PLACE or fact.entity in places]
        return Fitted(facts, self._history(places), list(self.dropped))

    def _history(self, places: dict[Thing, Place]) -> list[Journal]:
        """Back to where undoing would put something in a place that it can no longer be."""
        history: list[Journal] = []
        for step in reversed(self.save["history"]):
            journal: Journal = []
            for fact in step:
                with suppress(_Misfit):
                    journal.append(self._fact(*fact))
            moved = _places(reversed(journal))
            places.update(moved)
            if self._misplaced(moved, places):
                break
            history.append(journal)
        return [journal for journal in reversed(history) if journal]

    def _misplaced(self, things: Iterable[Thing], places: Mapping[Thing, Place]) -> Thing | None:
        for thing in things:
            place = places[thing]
            around = {thing}
            if place is None and thing is self.world.player:
                return thing
            if isinstance(place, Thing) and (thing.kind != "item" or (place.kind == "item" and not place.is_holder)):
                return thing
            while isinstance(place, Thing):
                if place in around:
                    return thing
                around.add(place)
                place = places.get(place, self.world.initial[PLACE][place])
        return None

    def _fact(self, name: str, entity: object, *value: object) -> Fact:
        if name == FIRED.name:
            entity = self._rule(entity)
        elif prefix := next(filter(name.startswith, FIRED_FOR.values()), ""):
            name = prefix + self._rule(name.removeprefix(prefix))
        if (prop := self.world.properties.get(name)) is None:
            raise _Misfit(f"{quoted(name)} for {_shown(entity)}")
        initial = self.world.initial[prop]
        entities = initial if prop.entities is Sort.DECLARED else prop.entities
        subject = self._decode(entities, entity, "counter" if prop is NUMBER else name)
        if prop.entities is Sort.THING and not prop.memory and subject not in initial:
            raise _Misfit(f"{quoted(name)} for {_shown(entity)}")
        if not value:
            return Fact(prop, subject, initial.get(subject, prop.default))
        values = self.world.choices.get(prop, prop.values)
        decoded = self._decode(values, value[0], f"{name} value")
        bounds = self.world.bounds[prop].get(subject)
        if bounds and isinstance(decoded, int) and decoded not in bounds:
            self.dropped[f"the part of {_shown(entity)} that is out of its bounds"] = None
            decoded = clamped(decoded, bounds)
        return Fact(prop, subject, decoded)

    def _rule(self, id: object) -> str:
        if type(id) is not str or id not in self.rules:
            raise _Misfit(f"the rule {quoted(short_name(str(id)))}")
        return self.rules[id]

    def _room(self, address: object) -> RoomId | None:
        room = self.world.graph.locate(address)
        return self.world.derived(_rooms_by_name).get(fold(address)) if not room and type(address) is str else room

    def _decode(self, domain: Domain, value: object, what: str) -> Hashable:
        found: Hashable = None
        match domain, value:
            case Sort.ROOM, _:
                found = self._room(value)
                what = "room"
            case Sort.THING, str(id):
                found = self.things.get(id)
                what = "thing"
            case Sort.PLACE, None:
                return None
            case Sort.PLACE, {"room": room}:
                return self._decode(Sort.ROOM, room, what)
            case Sort.PLACE, {"thing": thing}:
                return self._decode(Sort.THING, thing, what)
            case Sort.CELL_AND_SIZE, [room, int(size)] if 0 <= size <= 9:
                return self._decode(Sort.ROOM, room, what), size
            case Sort.WORDS, list(words) if all(type(word) is str for word in words):
                return tuple(words)
            case Sort.NAME, str(text) if text.isprintable() and name_words(text):
                return text
            case type() as kind, _:
                if type(value) is not kind:
                    raise SaveError(f"it is damaged ({what} {_shown(value)})")
                return value
            case (dict() | tuple() | range()) as choices, (str() | int()) as choice if _is_among(choice, choices):
                return choice
        if found is None:
            raise _Misfit(f"the {what} {_shown(value)}")
        return found


def _shown(value: object) -> str:
    return quoted(value if type(value) is str else reprlib.repr(value))


def _is_among(choice: str | int, choices: Container[Hashable]) -> bool:
    return not (isinstance(choices, range) and isinstance(choice, str)) and choice in choices
