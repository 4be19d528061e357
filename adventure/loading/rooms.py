"""Building named rooms and their links."""

from sys import intern

from adventure.loading.kinds import Kinds
from adventure.loading.layout import ROOM
from adventure.model.builder import WorldBuilder
from adventure.model.graph import DIRECTIONS, OPPOSITE, Room, RoomId
from adventure.model.world import Byway
from adventure.parser.words import name_words
from adventure.schema.nodes import Entry, Node
from adventure.schema.strings import fold, quoted, slip_for

_NO_EXIT = ("~", "null", "none", "-")


def add_rooms(builder: WorldBuilder, kinds: Kinds, rooms: dict[RoomId, Room]) -> None:
    names, sources = builder.room_names, builder.world.sources
    for entry in builder.entry["rooms"]:
        room = intern(entry["id"])
        node = entry.node
        entry["id"] = room
        if (key := fold(room)) in names:
            first = builder.rooms[names[key]].node
            builder.report.error(node, "duplicate-id", f"there is already a room {quoted(room)}, on line {first.line}")
            continue
        names[intern(key)] = room
        if "is" in entry:
            entry = kinds.applied(entry, ROOM)
            for kind in entry["is"]:
                builder.world.regions.setdefault(kind, []).append(room)
        builder.rooms[room], sources[room] = entry, (node.file, node.line)
        description = entry.get("description")
        rooms[room] = Room(entry.get("name", room), description if type(description) is str else "", {})
    _add_unique_names(names, rooms)
    for kind in builder.world.regions.keys() & names.keys() & kinds.entries.keys():
        if builder.world.regions[kind] != [names[kind]]:
            message = f"{quoted(kind)} is both a room and a kind of room; rename one"
            builder.report.error(kinds.entries[kind].node, "ambiguous", message)

    for id, entry in builder.rooms.items():
        for word, destination in _written_exits(entry):
            _link(builder, id, rooms[id].exits, word, destination)
    _note_lines_of_odd_exits(builder, rooms)
    if builder.entry.get("links") == "two-way":
        _add_ways_back(builder, rooms)


def _add_unique_names(names: dict[str, RoomId], rooms: dict[RoomId, Room]) -> None:
    by_name: dict[str, RoomId | None] = {}
    for room, made in rooms.items():
        if (key := fold(made.name)) not in names:
            by_name[key] = None if key in by_name else room
    names.update((name, room) for name, room in by_name.items() if room is not None)


def _written_exits(entry: Entry) -> list[tuple[Node, Node | list[Entry]]]:
    exits = []
    for key, value in entry.items():
        if key == "neighbors":
            exits += value.items()
        elif key in OPPOSITE:
            exits.append((entry.at(key).holding(key), value))
    return exits


def _note_lines_of_odd_exits(builder: WorldBuilder, rooms: dict[RoomId, Room]) -> None:
    """Findings are seldom about an exit with a plain way back, and noting those would take a fifth of the memory."""
    for room, made in rooms.items():
        for direction, to in made.exits.items():
            if direction not in OPPOSITE or rooms[to].exits.get(OPPOSITE[direction]) != room:
                for word, _ in _written_exits(builder.rooms[room]):
                    builder.world.sources[room, _direction_named(word)] = word.file, word.line
                break


def _link(
    builder: WorldBuilder, room: RoomId, exits: dict[str, RoomId], word: Node, destination: Node | list[Entry]
) -> None:
    direction = DIRECTIONS.get(word.value) or _direction(builder, word)
    if direction in exits or (room, direction) in builder.exits:
        builder.report.error(word, "duplicate-key", f"this room has two exits {quoted(direction)}")
    if isinstance(destination, Node):
        to = builder.room_names.get(destination.value) or _room_named(builder, destination)
    else:
        to = _add_branches(builder, room, direction, destination)
        builder.world.sources[room, direction] = word.file, word.line
    if to is not None:
        exits[direction] = to


def _room_named(builder: WorldBuilder, target: Node) -> RoomId | None:
    name = fold(target.value)
    return None if not name or (name in _NO_EXIT and name not in builder.room_names) else builder.room(target)


def _add_branches(builder: WorldBuilder, room: RoomId, direction: str, branches: list[Entry]) -> RoomId | None:
    """Gives the room of the last, which is where the exit leads when nothing is out of the ordinary."""
    if branches:
        builder.exits[room, direction] = branches
    for branch in branches:
        has_guard = not branch.keys().isdisjoint({"if", "chance", "door"})
        if (
            "to" not in branch
            and "say" not in branch
            and ("refuse" not in branch or (has_guard and len(branches) == 1))
        ):
            builder.report.error(branch.node, "incomplete-exit", "an exit needs 'to', unless all it does is 'refuse'")
        if branch.get("one_way"):
            builder.world.one_way.add((room, direction))
    rooms = [to for each in branches if "to" in each and (to := _room_named(builder, each["to"])) is not None]
    builder.world.byways += [Byway(room, direction, to) for to in dict.fromkeys(rooms) if to not in (room, rooms[-1])]
    return rooms[-1] if rooms else None


def _direction_named(word: Node) -> str:
    name = word.value if word.value in DIRECTIONS else " ".join(name_words(word.value))
    return DIRECTIONS.get(name, name)


def _direction(builder: WorldBuilder, word: Node) -> str:
    """A word that is none of the usual ones becomes a direction of this world."""
    if (direction := _direction_named(word)) in OPPOSITE:
        return direction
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
    written += [(room, direction, to) for room, direction, to in builder.world.byways if room is not None]
    links = {(room, to) for room, _, to in written}
    for room, direction, to in written:
        back = OPPOSITE.get(direction)
        if back is None or (to, room) in links or back in rooms[to].exits or (to, back) in builder.exits:
            continue
        branches = builder.exits.get((room, direction), ())
        branch = next((each for each in branches if "to" in each and _room_named(builder, each["to"]) == to), None)
        if branch and branch.get("one_way"):
            continue
        rooms[to].exits[back] = room
        builder.world.sources[to, back] = builder.world.sources[room, direction]
        if branch and "door" in branch:
            builder.exits[to, back] = [mirrored := Entry(door=branch["door"], to=branch["to"].holding(room))]
            mirrored.node, mirrored.nodes = branch.node, branch.nodes
