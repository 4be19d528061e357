"""From a checked entry to a World."""

from adventure.loading.drawings import Drawing, Picture, read_cage, read_labyrinth
from adventure.loading.kinds import Kinds
from adventure.loading.layout import MECHANICS
from adventure.loading.rooms import add_rooms
from adventure.loading.things import PLAYER, ThingBuilder
from adventure.mechanics.goal import LABYRINTH_ITEMS
from adventure.model.builder import WorldBuilder
from adventure.model.graph import Graph, LinkedRooms, Room, RoomId
from adventure.model.properties import PLACE
from adventure.model.things import Thing
from adventure.model.world import World
from adventure.schema.diagnostics import Report, in_file_order
from adventure.schema.nodes import Entry
from adventure.schema.strings import listed, quoted

Start = tuple[int | None, int | None]  # a row and a column, in place of the file's


def build(entry: Entry, files: list[str], report: Report, start: Start = (None, None)) -> World:
    drawing = _drawing(entry, report)
    rooms: dict[RoomId, Room] = {}
    graph: Graph = drawing.grid if drawing else LinkedRooms(rooms)
    world = World(files[0], graph, Thing(PLAYER, "yourself", "pc", article=""))
    world.files, world.title, world.intro = files, entry.get("title", ""), entry.get("intro", "")
    world.author, world.about, world.walkthrough = (
        entry.get("author", ""),
        entry.get("about", ""),
        entry.get("walkthrough"),
    )
    world.sources.update({("key", key): (entry.at(key).file, entry.at(key).line) for key in entry})
    world.dead_ends_intended = entry.get("dead_ends") == "intended"
    builder = WorldBuilder(world, entry, report)
    kinds = Kinds(entry, report)
    if drawing:
        builder.facing = drawing.facing
    else:
        add_rooms(builder, kinds, rooms)
    _add_things(builder, kinds, drawing)
    room = _start(builder, drawing, start)
    # With no start the world will not load, but the mechanics can still find their own mistakes.
    world.initial[PLACE][world.player] = room
    _add_mechanics(builder)
    report.raise_errors()
    world.warnings = in_file_order(report.diagnostics)
    return world


def _drawing(entry: Entry, report: Report) -> Drawing | None:
    kinds = [key for key in ("rooms", "maze", "labyrinth", "cage") if key in entry and entry[key] != []]
    if len(kinds) != 1:
        found = f"not {listed([f'{kind!r}' for kind in kinds])} together" if kinds else "and this has none"
        message = f"a world needs one of 'rooms', 'maze', 'labyrinth' and 'cage', {found}"
        report.stop(entry.at(kinds[-1]) if kinds else entry.node, "no-rooms", message)
    legend = [symbol.value for symbol in entry.get("legend", ())]
    for symbol in entry.get("legend", ()):
        if len(symbol.value) != 1 or symbol.value in "#. ^>v<X*-|" or kinds[0] in ("rooms", "cage"):
            report.stop(symbol, "bad-legend", "a legend gives single characters of a drawing that mean nothing else")
    if "maze" in entry:
        from adventure.loading.mazes import read_maze
        from adventure.loading.thin_walls import has_thin_walls, read_thin_walls
        from adventure.loading.wall_bits import is_wall_bits, read_wall_bits

        picture = Picture(entry["maze"], report)
        if is_wall_bits(entry["maze"].value):
            return read_wall_bits(picture)
        read = read_thin_walls if has_thin_walls(entry["maze"].value) else read_maze
        return read(picture, legend, needs_exit=not entry.keys() & {"goal", "hunger", "rules"})
    if "labyrinth" in entry:
        return read_labyrinth(Picture(entry["labyrinth"], report), legend)
    return read_cage(entry["cage"]) if "cage" in entry else None


def _add_things(builder: WorldBuilder, kinds: Kinds, drawing: Drawing | None) -> None:
    things = ThingBuilder(builder, kinds)
    for item in builder.entry.get("inventory", ()):
        things.add(item, (PLAYER,), "item")
    for room, entry in builder.rooms.items():
        if "items" in entry or "creatures" in entry:
            things.gather(entry, room)
    names = LABYRINTH_ITEMS | {symbol.value: name.value for symbol, name in builder.entry.get("legend", {}).items()}
    for symbol, cell, at in drawing.marks if drawing else ():
        things.add_name(names[symbol].strip() or symbol, at, cell)
    things.gather(builder.entry, None)
    things.make()


def _start(builder: WorldBuilder, drawing: Drawing | None, override: Start) -> RoomId | None:
    entry = builder.entry
    report = builder.report
    world = builder.world
    room: RoomId | None = world.initial[PLACE].get(world.player)
    if "start" in entry:
        written = builder.room(entry["start"])
        if None not in (room, written) and room != written:
            label = quoted(world.graph.label(room or ""))
            report.error(entry.at("start"), "two-starts", f"'start' contradicts the pc, who is in {label}")
        room = written
    if override != (None, None):
        usual = drawing.grid.address(room) if drawing and room else (drawing and drawing.start) or (0, 0)
        row, column = (usual[axis] if given is None else given for axis, given in enumerate(override))
        return builder.cell(row, column, entry.node)
    if room is None and drawing and drawing.start:
        return drawing.grid.cell(*drawing.start)
    if room is None and "start" not in entry and not any(found.code == "unknown-type" for found in report.diagnostics):
        message = "nothing says where to start: give one creature in a room 'type: pc', or write 'start: ROOM'"
        if "maze" in entry:
            message = "column 1: the maze that starts here has no start; mark one with ^, >, v, <, S or A"
        elif drawing:
            message = "nothing says where to start: write 'start: {row: 0, column: 0}'"
        report.error(entry.at("maze"), "no-start", message)
    return room


def _add_mechanics(builder: WorldBuilder) -> None:
    world = builder.world
    builder.states = {name: state for kind in MECHANICS for name, state in kind.states.items()}
    for kind in MECHANICS:
        for verb in kind.verbs:
            builder.add_verb(verb)
        if mechanic := kind.build(builder):
            world.mechanics[kind] = mechanic
        elif kind.universal:
            world.unused_verbs.update(verb.name for verb in kind.verbs)
        else:
            for verb in kind.verbs:
                del world.verbs[verb.name]
    for finish in builder.afterwards:
        finish()
