"""Text that varies: with the state of the game, or with how often it has been shown."""

from typing import Self

from adventure.mechanics.templates import read_template
from adventure.model.builder import CONDITION, Mechanic, WorldBuilder
from adventure.model.conditions import Condition
from adventure.model.events import RoomView
from adventure.model.graph import RoomId
from adventure.model.properties import GAME, SEED, VISITED, Property
from adventure.model.selections import Scope
from adventure.model.stage import Args, Context
from adventure.model.terms import Const, Get, Term
from adventure.model.things import Thing
from adventure.runtime.dice import draw
from adventure.runtime.play import Play
from adventure.runtime.scope import is_dark
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import TEXT, Either, Field, Many, Record
from adventure.schema.strings import checksum, listed, quoted

PASSAGE = Record(
    "passage",
    {
        "if": Field(CONDITION, "The passage is shown only while this holds"),
        "cycle": Field(Many(TEXT), "Each in turn, round and round"),
        "one_of": Field(Many(TEXT), "Any one, but never the same twice running"),
        "first": Field(TEXT, "Shown the first time"),
        "later": Field(TEXT, "Shown every time after that"),
    },
    short="then",
    slips={"random": "write 'one_of'"},
)
PASSAGES = Many(PASSAGE)
PROSE = Either(TEXT, PASSAGES)
PASSAGE.extend(
    {"then": Field(PROSE, "Shown while the condition holds", "text"), "else": Field(PROSE, "Shown while it does not")}
)
#: How far each varying passage has got.
TOLD = Property[str, int]("told", 0, str, range(10**15), memory=True)
Written = str | list[Entry]


class Passages(Term[str]):
    """Each is a condition, with a text for when it holds and one for when it does not."""

    parts: tuple[tuple[Condition, Term[str], Term[str]], ...]

    def value(self, play: Context, args: Args) -> str:
        chosen = [then if test.holds(play, args) else other for test, then, other in self.parts]
        return " ".join(filter(None, [text.value(play, args) for text in chosen]))


class _Varying(Term[str]):
    """`way` is the key that it was written under."""

    id: str
    way: str
    texts: tuple[Term[str], ...]

    def value(self, play: Context, args: Args) -> str:
        count = len(self.texts)
        seed = play.state.get(SEED, GAME)
        index = told = play.state.get(TOLD, self.id)
        following = 1 if self.way == "first" else (told + 1) % count
        if self.way == "one_of":
            index += draw(seed, self.id, -1)
            following = told + 1 + draw(seed, self.id, told) % max(count - 1, 1)
        if play.observed:
            play.state.set(TOLD, self.id, following)
        return self.texts[index % count].value(play, args)


def peek(play: Context, text: Term[str], args: Args) -> str:
    """What it would say, without counting it as said."""
    writes = len(play.state.journal)
    words = text.value(play, args)
    play.state.rollback(writes)
    return words


def read_prose(builder: WorldBuilder, prose: Written, at: Node, subject: Thing | None = None) -> Term[str]:
    """In a thing's own text, `it` is that thing."""
    scope = Scope(((subject,),)) if subject else builder.scope._replace(stream="")
    with builder.within(scope):
        if isinstance(prose, str):
            return read_template(builder, prose, at)
        return Passages(tuple(_read_passage(builder, passage) for passage in prose))


def _read_passage(builder: WorldBuilder, passage: Entry) -> tuple[Condition, Term[str], Term[str]]:
    ways = [
        key for key in ("then", "cycle", "one_of", "first") if key in passage or (key == "first" and "later" in passage)
    ]
    if len(ways) > 1:
        builder.report.error(passage.node, "mixed-passage", f"make {listed([*map(quoted, ways)])} separate passages")
    way = ways[0] if ways else "then"
    written = [passage.get("first", ""), passage.get("later", "")] if way == "first" else passage.get(way) or ""
    if way == "then" or not written:
        text = read_prose(builder, written, passage.at(way))
    else:
        builder.declare(TOLD)
        texts = tuple(read_template(builder, each, passage.at(way)) for each in written)
        text = _Varying(builder.unique(checksum(" ".join(written))), way, texts)
    return (
        builder.condition(passage.get("if", ())),
        text,
        read_prose(builder, passage.get("else", ""), passage.at("else")),
    )


def warn_of_visited(builder: WorldBuilder, room: RoomId, clauses_before: int, advice: str) -> None:
    """About the conditions that have just been read, which are tested only when the player is in this room."""
    for test, entry, key in builder.world.clauses[clauses_before:]:
        if key == "visited" and test.leaves == {Get(VISITED, Const(room))}:
            message = f"{quoted(str(room))} counts as visited as soon as it is entered, so this always holds; {advice}"
            builder.report.warn(entry.at(key), "always-visited", message)


def description_of(play: Context, thing: Thing) -> str:
    prose = play.world.mechanic(Prose)
    return (
        prose.descriptions[thing].value(play, (thing,)) if prose and thing in prose.descriptions else thing.description
    )


class Prose(Mechanic):
    fields = {"room": {"brief": Field(PROSE, "Its description on later visits, for a player who has typed `brief`")}}

    def __init__(self) -> None:
        self.descriptions: dict[RoomId | Thing, Term[str]] = {}
        self.briefs: dict[RoomId | Thing, Term[str]] = {}

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        prose = cls()
        world.intro, world.about = (
            read_template(builder, text, builder.entry.at(key)).value(Play(world), ()) if "{" in text else text
            for key, text in (("intro", world.intro), ("about", world.about))
        )
        for entries in (builder.rooms, builder.things):
            for subject, entry in entries.items():
                if type(text := entry.get("description", "")) is list or "{" in text:
                    prose.descriptions[subject] = _read_own(builder, subject, entry, "description")
                if "brief" in entry:
                    prose.briefs[subject] = _read_own(builder, subject, entry, "brief")
        if not (prose.descriptions or prose.briefs):
            return None
        world.describers.append(prose._describe)
        return prose

    def _describe(self, play: Context, room: RoomView) -> None:
        text = (self.briefs if room.brief else self.descriptions).get(play.state.here)
        if text and not is_dark(play):
            room.description = text.value(play, ())


def _read_own(builder: WorldBuilder, subject: RoomId | Thing, entry: Entry, key: str) -> Term[str]:
    if isinstance(subject, Thing):
        return read_prose(builder, entry[key], entry.at(key), subject)
    clauses = len(builder.world.clauses)
    text = read_prose(builder, entry[key], entry.at(key))
    warn_of_visited(builder, subject, clauses, "write {first: ..., later: ...}")
    return text
