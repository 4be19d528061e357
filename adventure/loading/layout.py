"""The world format, declared once. Reading, "did you mean" and the JSON Schema all come from here."""

from adventure import limits
from adventure.mechanics import (
    cleaning,
    collecting,
    creatures,
    dialogue,
    eating,
    exit_phrases,
    exits,
    facing,
    goal,
    grid_view,
    hunger,
    light,
    locks,
    logic,
    looking,
    memory,
    movement,
    prose,
    respect,
    roaming,
    rules,
    stub_verbs,
    things,
    using,
    variables,
    whereabouts,
)
from adventure.mechanics.prose import PROSE
from adventure.model.builder import EFFECT, LOCATION, STATE, TEST, Mechanic
from adventure.model.graph import DIRECTIONS, OPPOSITE
from adventure.schema.shapes import (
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
TRAITS: dict[str, tuple[str, ...]] = {}
TRAIT = Choice("trait")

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
ITEM.extend({**_THING, "is": Field(Many(TRAIT), "What kind of thing it is")})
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

#: Their order is the order of their verbs, of their building, and of their effects within a routine.
MECHANICS: list[type[Mechanic]] = []


def add_mechanics(*mechanics: type[Mechanic]) -> None:
    """Make them part of every world that is loaded from now on."""
    for mechanic in mechanics:
        MECHANICS.append(mechanic)
        STATE.extend(mechanic.states)
        TRAIT.extend(mechanic.traits)
        TRAITS.update(mechanic.traits)
        for record in (WORLD, ROOM, EXIT, ITEM, CREATURE, TEST, EFFECT):
            record.extend(mechanic.fields.get(record.kind, {}))


add_mechanics(facing.Facing, movement.Movement, goal.Goal, variables.Variables, respect.Respect, cleaning.Cleaning)
add_mechanics(creatures.Creatures, roaming.Roaming, hunger.Hunger, things.Things, eating.Eating, looking.Looking)
add_mechanics(locks.Locks, collecting.Collecting, whereabouts.Whereabouts, logic.Logic)
# From here on, mechanics read conditions, which may name the numbers and flags declared above.
add_mechanics(dialogue.Dialogue, exits.Exits, prose.Prose, light.Light, grid_view.GridView, memory.Memory)
add_mechanics(exit_phrases.ExitPhrases, stub_verbs.StubVerbs, using.Using, rules.Rules)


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
