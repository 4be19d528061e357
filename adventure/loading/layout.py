"""The world format, declared once. Reading, "did you mean" and the JSON Schema all come from here."""

from adventure import limits
from adventure.mechanics import (
    cleaning,
    collecting,
    counters,
    creatures,
    details,
    dialogue,
    eating,
    exit_phrases,
    exits,
    facing,
    goal,
    grid_view,
    hunger,
    introductions,
    labyrinth,
    light,
    liquids,
    locks,
    logic,
    looking,
    memory,
    messages,
    movement,
    prose,
    questions,
    respect,
    roaming,
    rules,
    score,
    seats,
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
    pattern_for,
)

NOT_A_WORLD = "this is in some other format; a world is YAML or JSON with 'rooms:', a maze, or the rooms game's XML"
TRAITS: dict[str, tuple[str, ...]] = {}
TRAIT = Choice("trait", is_open=True)
_KINDS = Field(Many(TRAIT), "Its traits and its kinds")
#: What other systems call things, with advice for an author who tries that here.
_FOREIGN = {
    word: advice
    for words, advice in {
        "npcs characters people mobs mobiles monsters animals actors": "write 'creatures', each with a 'type'",
        "objects things props contents contains": "write 'items'",
        "synonyms keywords nouns vocab": "other names go under 'aliases', and other verbs under 'verbs'",
        "connections doors directions paths": "a room's ways out go under 'exits'",
        "locations places scenes": "write 'rooms'",
        "zones areas regions classes types": "declare 'kinds', and give each room or thing one with 'is'",
        "long text look examine": "write 'description'",
        "short": "write 'name', or 'brief' for a room's short description",
        "events triggers actions scripts commands hooks": "write 'rules', at the top level",
        "variables vars stats attributes properties": "write 'flags' or 'counters'",
        "takeable portable gettable": "items can be taken unless they have 'is: fixed'",
        "dialogue conversation responses": "write 'topics' on the creature",
        "extras extra_descriptions scenery": "write 'details', or give an item 'is: scenery'",
        "kind class tags traits": "write 'is'",
    }.items()
    for word in words.split()
}

_IDENTITY = {
    "id": Field(NAME, "What the file calls it; by default its name"),
    "name": Field(NAME, "What the player sees; by default its id"),
    "description": Field(PROSE, "Text, or a list of passages that vary with the state of the game"),
}
ITEM = Record("item", _IDENTITY, short="description", slips=_FOREIGN)
_ITEMS = Field(Named(ITEM), "The items in, on or with it")
_THING = {
    "aliases": Field(Many(NAME), "Other names that the player may type", "alias"),
    "article": Field(NAME, "In place of a or an: `some`, `the`, `your`, or `none` for a proper name"),
    "at": Field(
        LOCATION, "The room or cell it starts in, if nothing else places it; for scenery, a region", "room", "location"
    ),
    "items": _ITEMS,
    "is": _KINDS,
}
ITEM.extend(_THING)
CREATURE = Record(
    "creature",
    {
        **_IDENTITY,
        **_THING,
        "type": Field(Choice("type", "animal", "npc", "pc", player="pc"), "Exactly one may be the pc"),
    },
    slips=_FOREIGN,
)
EXIT = Record(
    "exit",
    {
        "to": Field(REFERENCE, "The room it leads to"),
        "one_way": Field(FLAG, "There is no way back, on purpose"),
    },
    short="to",
)
_DESTINATION = Either(REFERENCE, Many(EXIT))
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
        "is": _KINDS,
    },
    short="description",
    slips=_FOREIGN,
)
KIND = Record("kind", {**ROOM.fields, **CREATURE.fields}, slips=_FOREIGN)
_SIDE = Field(Number(1, limits.GRID_SIDE - 2), "How many, inside the walls")
WORLD = Record(
    "world",
    {
        "title": Field(NAME, "Shown when the game opens"),
        "intro": Field(TEXT, "Shown under the title: tell the player the aim"),
        "author": Field(NAME, "Shown under the title"),
        "cover": Field(REFERENCE, "A picture file, shown at the top of the published page"),
        "about": Field(TEXT, "The answer to `about`: credits, and advice on playing"),
        "include": Field(REFERENCES, "More files of this world, in or below its folder"),
        "start": Field(LOCATION, "Where the player starts, unless a creature is the pc"),
        "links": Field(Choice("links", "one-way", "two-way"), "`two-way` adds each missing way back"),
        "dead_ends": Field(Choice("dead_ends", "warn", "intended"), "`intended` makes `check` accept dead ends"),
        "walkthrough": Field(REFERENCE, "A file of commands that win, or the commands themselves, one a line"),
        "maze": Field(REFERENCE, "A drawing of a grid maze, or the name of a file that holds one"),
        "labyrinth": Field(REFERENCE, "A drawing of cells and passages"),
        "cage": Field(Record("cage", {"columns": _SIDE, "rows": _SIDE}), "An empty walled grid"),
        "legend": Field(Table(REFERENCE), "Characters in the drawing, each with the item or creature it places"),
        "kinds": Field(Named(KIND), "Kinds of item, creature and room, each with defaults for those that are of it"),
        "rooms": Field(Named(ROOM), "The rooms"),
        "creatures": Field(Named(CREATURE), "Creatures, placed by `at` or by a room that names them"),
        "items": Field(Named(ITEM), "What items are; one that is placed but not listed here is a plain one"),
        "inventory": Field(Named(ITEM), "What the player starts with"),
    },
    slips=_FOREIGN,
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
        for record in (ROOM, ITEM, CREATURE):
            KIND.extend(mechanic.fields.get(record.kind, {}))


add_mechanics(facing.Facing, movement.Movement, variables.Variables, liquids.Liquids, counters.Counters, score.Score)
add_mechanics(respect.Respect, cleaning.Cleaning, creatures.Creatures, roaming.Roaming, hunger.Hunger, things.Things)
add_mechanics(eating.Eating, looking.Looking, locks.Locks, collecting.Collecting, seats.Seats)
add_mechanics(whereabouts.Whereabouts, logic.Logic, questions.Questions, messages.Messages)
# From here on, mechanics read conditions and text, which may name the numbers and flags declared above.
add_mechanics(goal.Goal, dialogue.Dialogue, exits.Exits, prose.Prose, details.Details, introductions.Introductions)
add_mechanics(labyrinth.Labyrinth, light.Light, grid_view.GridView, memory.Memory)
add_mechanics(exit_phrases.ExitPhrases, stub_verbs.StubVerbs, using.Using, rules.Rules)


def json_schema() -> Schema:
    definitions: Schema = {}
    WORLD.schema(definitions)
    world = definitions["world"]
    # An editor cannot see anchors, so any other key may hold some, unless it is a likely slip.
    slips = [*_FOREIGN, *(key[:-1] for key in WORLD.fields if key.endswith("s"))]
    world["additionalProperties"] = {"type": ["object", "array"]}
    world["propertyNames"] = {"not": {"pattern": pattern_for(slips)}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A world",
        **world,
        "definitions": definitions,
    }
