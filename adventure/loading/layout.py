"""The world format, declared once. Reading, "did you mean" and the JSON Schema all come from here."""

from adventure import limits
from adventure.engine.draft import LOCATION
from adventure.engine.graph import DIRECTIONS, OPPOSITE
from adventure.features import FEATURES
from adventure.features.prose import PROSE
from adventure.format.shapes import (
    FLAG,
    NAME,
    REFERENCE,
    REFERENCES,
    TEXT,
    Choice,
    Either,
    Field,
    Many,
    Named,
    Number,
    Record,
    Schema,
    Table,
)

NOT_A_WORLD = "this is in some other format; a world is YAML or JSON with 'rooms:', a maze, or the rooms game's XML"
#: Each trait, and the others that it brings with it.
TRAITS = {
    "fixed": (),
    "scenery": ("fixed",),
    "plural": (),
    "container": (),
    "supporter": (),
    "door": ("fixed", "openable"),
    "openable": (),
    "open": ("openable",),
    "closed": ("openable",),
    "locked": ("openable",),
    "light": (),
    "switchable": (),
    "on": ("switchable",),
    "wearable": (),
    "worn": ("wearable",),
    "edible": (),
}

_IDENTITY = {
    "id": Field(NAME, "What the file calls it; by default its name"),
    "name": Field(NAME, "What the player sees; by default its id"),
    "description": Field(PROSE, "Text, or a list of passages that vary with the state of the game"),
}
ITEM = Record("item", _IDENTITY, short="description")
_ITEMS = Field(Named(ITEM), "The items in, on or with it")
_THING = {
    "aliases": Field(Many(NAME), "Other names that the player may type", "alias"),
    "article": Field(NAME, "In place of a or an: `some`, `the`, `your`, or `none` for a proper name"),
    "at": Field(LOCATION, "The room or cell it starts in, if nothing else places it", "room", "location"),
    "items": _ITEMS,
}
ITEM.extend({**_THING, "is": Field(Many(Choice("trait", *TRAITS)), "What kind of thing it is")})
CREATURE = Record(
    "creature",
    {
        **_IDENTITY,
        **_THING,
        "type": Field(Choice("type", "animal", "npc", "pc", player="pc"), "Exactly one may be the pc"),
        "is": Field(Many(Choice("trait", "fixed")), "`fixed`: it cannot be sent or driven out of its room"),
    },
)
EXIT = Record(
    "exit",
    {
        "to": Field(REFERENCE, "The room it leads to"),
        "one_way": Field(FLAG, "There is no way back, on purpose"),
    },
)
_DESTINATION = Either(REFERENCE, EXIT)
ROOM = Record(
    "room",
    {
        **_IDENTITY,
        "neighbors": Field(Table(_DESTINATION), "Exits, by direction or any word", "neighbours", "exits"),
        **{
            way: Field(
                _DESTINATION, f"The exit {way}", *(s.replace(" ", "_") for s, d in DIRECTIONS.items() if d == way)
            )
            for way in OPPOSITE
        },
        "creatures": Field(Named(CREATURE), "The creatures that start here"),
        "items": _ITEMS,
    },
    short="description",
)
_SIDE = Field(Number(1, limits.GRID_SIDE - 2), "How many, inside the walls")
WORLD = Record(
    "world",
    {
        "title": Field(NAME, "Shown when the game opens"),
        "intro": Field(TEXT, "Shown under the title: tell the player the aim"),
        "include": Field(REFERENCES, "More files of this world, in or below its folder"),
        "start": Field(LOCATION, "Where the player starts, unless a creature is the pc"),
        "links": Field(Choice("links", "one-way", "two-way"), "`two-way` adds each missing way back"),
        "dead_ends": Field(Choice("dead_ends", "warn", "intended"), "`intended` makes `check` accept dead ends"),
        "maze": Field(REFERENCE, "A drawing of a grid maze, or the name of a file that holds one"),
        "labyrinth": Field(REFERENCE, "A drawing of cells and passages"),
        "cage": Field(Record("cage", {"columns": _SIDE, "rows": _SIDE}), "An empty walled grid"),
        "legend": Field(Table(REFERENCE), "Characters in the drawing, each with the item or creature it places"),
        "rooms": Field(Named(ROOM), "The rooms"),
        "creatures": Field(Named(CREATURE), "Creatures, placed by `at` or by a room that names them"),
        "items": Field(Named(ITEM), "What items are; one that is placed but not listed here is a plain one"),
        "inventory": Field(Named(ITEM), "What the player starts with"),
    },
)

for _record in (WORLD, ROOM, EXIT, ITEM, CREATURE):
    for _feature in FEATURES:
        _record.extend(_feature.fields.get(_record.kind, {}))


def json_schema() -> Schema:
    definitions: Schema = {}
    WORLD.schema(definitions)
    world = definitions.pop("world")
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A world",
        **world,
        "definitions": definitions,
    }
