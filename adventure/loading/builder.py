"""From a checked entry to a World."""

from __future__ import annotations

from adventure.engine.draft import Draft
from adventure.engine.feature import Hooks
from adventure.engine.graph import Graph, LinkedRooms, Room, RoomId
from adventure.engine.things import Thing, noun
from adventure.engine.world import World
from adventure.features import FEATURES
from adventure.format.diagnostics import Report, in_file_order
from adventure.format.nodes import Entry
from adventure.format.strings import listed, quoted
from adventure.loading.drawings import LABYRINTH_ITEMS, Drawing, Picture, read_cage, read_labyrinth
from adventure.loading.rooms import add_rooms
from adventure.loading.things import PLAYER, Cast

Start = tuple[int | None, int | None]  # a row and a column, in place of the file's


def build(entry: Entry, files: list[str], report: Report, start: Start = (None, None)) -> World:
    drawing = _drawing(entry, report)
    rooms: dict[RoomId, Room] = {}
    graph: Graph = drawing.grid if drawing else LinkedRooms(rooms)
    world = World(files[0], graph, Thing(PLAYER, noun("yourself", ""), "pc", "", (), ()))
    world.files, world.title, world.intro = files, entry.get("title", ""), entry.get("intro", "")
    world.sources.update({("key", key): (entry.at(key).file, entry.at(key).line) for key in entry})
    world.dead_ends_intended = entry.get("dead_ends") == "intended"
    draft = Draft(world, entry, report)
    if drawing:
        draft.facing = drawing.facing
    else:
        add_rooms(draft, rooms)
        world.one_way = {link for link, exit in draft.exits.items() if exit.get("one_way")}
    _add_things(draft, drawing)
    room = _start(draft, drawing, start)
    # With no start the world will not load, but the features can still find their own mistakes.
    world.initial["place"][world.player] = room
    _add_features(draft)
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


def _add_things(draft: Draft, drawing: Drawing | None) -> None:
    cast = Cast(draft)
    for item in draft.entry.get("inventory", ()):
        cast.add(item, (PLAYER,), "item")
    for room, entry in draft.rooms.items():
        if "items" in entry or "creatures" in entry:
            cast.gather(entry, room)
    names = LABYRINTH_ITEMS | {symbol.value: name.value for symbol, name in draft.entry.get("legend", {}).items()}
    for symbol, cell, at in drawing.marks if drawing else ():
        cast.add_name(names[symbol].strip() or symbol, at, cell)
    cast.gather(draft.entry, None)
    cast.make()


def _start(draft: Draft, drawing: Drawing | None, override: Start) -> RoomId | None:
    entry, report, world = draft.entry, draft.report, draft.world
    room: RoomId | None = world.initial["place"].get(world.player)
    if "start" in entry:
        written = draft.room(entry["start"])
        if None not in (room, written) and room != written:
            label = quoted(world.graph.label(room or ""))
            report.error(entry.at("start"), "two-starts", f"'start' contradicts the pc, who is in {label}")
        room = written
    if override != (None, None):
        usual = world.graph.address(room) if isinstance(room, int) else (drawing and drawing.start) or (0, 0)
        row, column = (usual[axis] if given is None else given for axis, given in enumerate(override))
        return draft.cell(row, column, entry.node)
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


def _add_features(draft: Draft) -> None:
    world, features = draft.world, []
    for kind in FEATURES:
        # Its commands are in the table while it builds, so that it can mark some unused and rules can name them.
        world.commands.update({command.name: command for command in kind.commands})
        world.wording.update(kind.wording)
        if feature := kind.build(draft):
            features.append(feature)
        elif kind.universal:
            world.unused_commands.update(command.name for command in kind.commands)
        else:
            for command in kind.commands:
                del world.commands[command.name]
    world.features, world.hooks = features, Hooks(features)
