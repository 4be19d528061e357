"""Building named rooms and their links."""

from __future__ import annotations

from adventure.model.builder import WorldBuilder
from adventure.model.graph import DIRECTIONS, OPPOSITE, Room, RoomId
from adventure.parser.words import name_words
from adventure.schema.nodes import Entry, Node
from adventure.schema.strings import fold, quoted, slip_for

_NO_EXIT = ("~", "null", "none", "-")


def add_rooms(builder: WorldBuilder, rooms: dict[RoomId, Room]) -> None:
    names, sources = builder.room_names, builder.world.sources
    for entry in builder.entry["rooms"]:
        room, node = entry["id"], entry.node
        if (key := fold(room)) in names:
            first = builder.rooms[names[key]].node
            builder.report.error(node, "duplicate-id", f"there is already a room {quoted(room)}, on line {first.line}")
            continue
        names[key] = room
        builder.rooms[room], sources[room] = entry, (node.file, node.line)
        description = entry.get("description")
        rooms[room] = Room(entry.get("name", room), description if type(description) is str else "", {})
    by_name: dict[str, RoomId | None] = {}
    for room, made in rooms.items():
        if (key := fold(made.name)) not in names:
            by_name[key] = None if key in by_name else room
    names.update({name: room for name, room in by_name.items() if room is not None})

    for room, entry in builder.rooms.items():
        for key, value in entry.items():
            if key == "neighbors":
                for word, destination in value.items():
                    _link(builder, room, rooms[room].exits, word, destination)
            elif key in OPPOSITE:
                _link(builder, room, rooms[room].exits, entry.at(key).holding(key), value)
    if builder.entry.get("links") == "two-way":
        _add_ways_back(builder, rooms)


def _link(builder: WorldBuilder, room: RoomId, exits: dict[str, RoomId], word: Node, destination: Node | Entry) -> None:
    direction = DIRECTIONS.get(word.value) or _direction(builder, word)
    if direction in exits or (room, direction) in builder.exits:
        builder.report.error(word, "duplicate-key", f"this room has two exits {quoted(direction)}")
    target = destination
    if isinstance(destination, Entry):
        builder.exits[room, direction] = destination
        if "to" not in destination:
            if "refuse" not in destination or "if" in destination or "door" in destination:
                builder.report.error(word, "incomplete-exit", "an exit needs 'to', unless all it does is 'refuse'")
            return
        target = destination["to"]
    assert isinstance(target, Node)
    to = builder.room_names.get(target.value)
    if to is None:
        name = fold(target.value)
        if not name or (name in _NO_EXIT and name not in builder.room_names) or (to := builder.room(target)) is None:
            return
    exits[direction] = to
    builder.world.sources[room, direction] = word.file, word.line


def _direction(builder: WorldBuilder, word: Node) -> str:
    direction = " ".join(name_words(word.value))
    if direction in DIRECTIONS:
        return DIRECTIONS[direction]
    if not direction:
        builder.report.error(word, "bad-name", f"{quoted(word.value)} cannot be typed; give this exit a word")
    elif builder.world.directions.get(direction) != direction:
        if match := slip_for(direction, OPPOSITE):
            builder.report.warn(
                word, "odd-direction", f"{quoted(word.value)} is an exit of its own; did you mean '{match}'?"
            )
        builder.world.directions[direction] = direction
    return direction


def _add_ways_back(builder: WorldBuilder, rooms: dict[RoomId, Room]) -> None:
    written = [(room, direction, to) for room, made in rooms.items() for direction, to in made.exits.items()]
    links = {(room, to) for room, _, to in written}
    for room, direction, to in written:
        entry, back = builder.exits.get((room, direction)), OPPOSITE.get(direction)
        if back is None or (to, room) in links or back in rooms[to].exits or (to, back) in builder.exits:
            continue
        if entry and entry.get("one_way"):
            continue
        rooms[to].exits[back] = room
        builder.world.sources[to, back] = builder.world.sources[room, direction]
        if entry and "door" in entry:
            builder.exits[to, back] = mirrored = Entry(door=entry["door"])
            mirrored.node, mirrored.nodes = entry.node, entry.nodes
