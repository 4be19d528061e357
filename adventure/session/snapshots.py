"""The state of a game as JSON, and back. It holds only what differs from the world, by id, so it outlasts edits."""

from __future__ import annotations

import json
import reprlib
from typing import Any

from adventure.engine.play import Play
from adventure.engine.scope import known_name
from adventure.engine.state import Fact
from adventure.engine.things import Thing
from adventure.engine.world import CELL_AND_SIZE, NAMES, PLACE, ROOM, THING, Domain, World
from adventure.format.diagnostics import AdventureError
from adventure.format.strings import quoted

FORMAT, VERSION = "adventure-save", 1
#: What the player remembers. If the author has removed its subject, it is forgotten and the save still opens.
_MEMORIES = ("seen", "visited", "walked", "unseen")


class SaveError(AdventureError):
    pass


class _Misfit(Exception):
    pass


def dump(play: Play) -> str:
    world, state = play.world, play.state
    tables = {prop: table for prop, table in state.changed.items() if table}
    # Always the player's place, so that a save does not follow the author's moving of the start.
    tables["place"] = {**state.changed["place"], play.player: state.here}
    tables["status"] = {key: status for key, status in state.changed["status"].items() if status != "quit"}
    facts = {}
    for prop, table in sorted(tables.items()):
        entities, values = world.properties[prop]
        facts[prop] = [[_encode(world, entities, key), _encode(world, values, value)] for key, value in table.items()]
    summary = {"room": known_name(play, state.here), "turns": play.number("turns"), "status": play.status}
    return json.dumps({"format": FORMAT, "version": VERSION, **summary, "facts": facts})


def _encode(world: World, domain: Domain, value: Any) -> Any:
    if domain == ROOM:
        return world.graph.address(value)
    if domain == THING:
        return value.id
    if domain == PLACE and value is not None:
        return {"thing": value.id} if isinstance(value, Thing) else {"room": world.graph.address(value)}
    if domain == CELL_AND_SIZE:
        return [world.graph.address(value[0]), value[1]]
    return value


def parse(text: str | bytes) -> dict[str, Any]:
    try:
        save = json.loads(text)
    except (ValueError, RecursionError):
        raise SaveError("it is damaged (not valid JSON)") from None
    match save:
        case {"format": "adventure-save", "version": int(version)} if version > VERSION:
            raise SaveError(f"it is in format {version}, from a later version of adventure")
        case {
            "format": "adventure-save",
            "version": 1,
            "room": str(),
            "turns": int(),
            "status": str(),
            "facts": dict(),
        }:
            return dict(save)
    raise SaveError("it is damaged, or is not a save")


def read_facts(world: World, save: dict[str, Any], forgiving: bool = False) -> list[Fact]:
    """The facts in a save, checked against the world. With `forgiving`, those that no longer fit are left out."""
    facts = []
    for prop, pairs in save["facts"].items():
        if type(pairs) is not list or not all(type(pair) is list and len(pair) == 2 for pair in pairs):
            raise SaveError("it is damaged")
        for entity, value in pairs:
            try:
                facts.append(_fact(world, prop, entity, value))
            except _Misfit as misfit:
                if not forgiving and prop not in _MEMORIES:
                    raise SaveError(f"it does not fit this world, which has no {misfit}") from None
    _check_places(world, facts, forgiving)
    return facts


def _fact(world: World, prop: str, entity: Any, value: Any) -> Fact:
    if prop not in world.properties:
        raise _Misfit(f"use for {quoted(prop)}")
    entities, values = world.properties[prop]
    subject = _decode(world, entities, entity, "rule" if prop == "fired" else prop)
    if prop == "number":
        values = world.numbers[subject]
    elif entities == THING and prop != "seen" and subject not in world.initial[prop]:
        raise _Misfit(f"{quoted(entity)} that can be {quoted(prop)}")
    return subject, prop, _decode(world, values, value, f"{prop} value")


def _things_by_id(world: World) -> dict[str, Thing]:
    return {thing.id: thing for thing in (*world.things, world.player)}


def _decode(world: World, domain: Domain, value: Any, what: str) -> Any:
    found: object = None
    match domain, value:
        case "room", _:
            found, what = world.graph.locate(value), "room"
        case "thing", str():
            found, what = world.derived(_things_by_id).get(value), "thing"
        case "place", None:
            return None
        case "place", {"room": room}:
            return _decode(world, ROOM, room, what)
        case "place", {"thing": thing}:
            return _decode(world, THING, thing, what)
        case _, [room, int(size)] if domain == CELL_AND_SIZE and 0 <= size <= 9:
            return _decode(world, ROOM, room, what), size
        case _, list() if domain == NAMES and all(type(name) is str for name in value):
            return tuple(value)
        case type() as kind, _ if type(value) is kind:
            return value
        case range() as numbers, int() if value in numbers:
            return int(value)
        case (dict() | set() | tuple()) as choices, str() if value in choices:
            return value
    if found is None:
        raise _Misfit(f"{what} {quoted(value if type(value) is str else reprlib.repr(value))}")
    return found


def _check_places(world: World, facts: list[Fact], forgiving: bool) -> None:
    moved = {entity: value for entity, prop, value in facts if prop == "place"}
    if moved.get(world.player) is None and not (forgiving and world.player not in moved):
        raise SaveError("it is damaged (the player is nowhere)")
    for thing, place in moved.items():
        around = {thing}
        while isinstance(place, Thing):
            if place in around or thing.kind != "item":
                raise SaveError(f"it does not fit this world: {quoted(thing.id)} cannot be inside {quoted(place.id)}")
            around.add(place)
            place = moved.get(place, world.initial["place"][place])
