"""What happens, as data. It is put into words only when someone asks."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from adventure.model.things import Noun, mentions
from adventure.schema.strings import counted, listed


class Refusal(Exception):
    """The command cannot be done. Whatever it changed is taken back, and no turn passes."""


class Setback(Refusal):
    """A refusal whose consequences stand."""


class Message:
    """A stock reply: a format string, with a name."""

    named: dict[str, Message] = {}

    def __init__(self, name: str, template: str) -> None:
        self.name, self.template = name, template
        if self.named.setdefault(name, self).template != template:
            raise ValueError(f"there are two messages called '{name}'")


class Wording:
    """How one world says the stock messages."""

    def __init__(self) -> None:
        #: The author's own templates, by name. An empty one says nothing.
        self.replaced: dict[str, str] = {}

    def __call__(self, message: Message, **fields: object) -> str:
        return self.fill(message, fields)

    def fill(self, message: Message, fields: Mapping[str, object]) -> str:
        return self.replaced.get(message.name, message.template).format_map(fields)


class Event:
    """Its attributes are its fields in JSON."""

    kind = ""

    def words(self, say: Wording) -> str:
        raise NotImplementedError

    def data(self) -> dict[str, object]:
        return {"kind": self.kind, **vars(self)}


class Text(Event):
    """Words that are ready to show."""

    def __init__(self, kind: str, text: str, **details: object) -> None:
        self.kind, self.text = kind, text
        if details:
            vars(self).update(details)

    def words(self, say: Wording) -> str:
        return self.text


class Notice(Event):
    """A stock message, with what fills it in. What is only `wording` is left out of its data."""

    def __init__(
        self, message: Message, fields: Mapping[str, object], kind: str = "", wording: Mapping[str, object] = {}
    ) -> None:
        self.kind = kind or message.name
        self.message = message
        self.fields = fields
        self.wording = wording

    def words(self, say: Wording) -> str:
        return say.fill(self.message, {**self.fields, **self.wording} if self.wording else self.fields)

    def data(self) -> dict[str, object]:
        return {"kind": self.kind, **self.fields}


BYLINE = Message("byline", "by {author}")


class Opening(Event):
    kind = "opening"
    author = ""

    def __init__(self, title: str, intro: str) -> None:
        self.title, self.intro = title, intro

    def words(self, say: Wording) -> str:
        heading = "\n".join(filter(None, (self.title, self.author and say(BYLINE, author=self.author))))
        return "\n\n".join(filter(None, (heading, self.intro)))


FINAL_SCORE = Message("final_score", "Final score: {score}, in {turns}.")
OUT_OF = Message("out_of", "{score} out of {max}")
RANK = Message("rank", "Rank: {rank}.")


class Ending(Text):
    score: int | None = None
    max_score: int | None = None
    turns, rank = 0, ""

    def words(self, say: Wording) -> str:
        if self.score is None:
            return self.text
        score = self.score if self.max_score is None else say(OUT_OF, score=self.score, max=self.max_score)
        tally = (
            say(FINAL_SCORE, score=score, turns=counted(self.turns, "turn")),
            self.rank and say(RANK, rank=self.rank),
        )
        return f"{self.text}\n{' '.join(tally).strip()}".rstrip()


class Holding(TypedDict):
    holder: Noun
    relation: str
    items: list[Noun]


class Presence(TypedDict):
    name: Noun
    type: str
    description: str


class Introduction(TypedDict):
    """A thing's own line in a room, in place of the usual mention."""

    name: Noun
    text: str


class Door(TypedDict):
    name: Noun
    closed: bool


CREATURE_HAS = Message("creature_has", "{holder.the} has {items}.")
CONTENTS = Message("contents", "{relation} {holder.the} you see {items}.")
YOU_SEE = Message("you_see", "You see {items}.")
EXITS = Message("exits", "Exits: {exits}.")
CREATURE_HERE = Message("creature_here", "  {name} ({type}){description}")
_TYPES = {"animal": "animal", "npc": "NPC", "pc": "PC, you"}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def holdings_text(say: Wording, holdings: Sequence[Holding]) -> list[str]:
    lines = []
    for each in holdings:
        message = CREATURE_HAS if each["relation"] == "with" else CONTENTS
        items = mentions(each["items"])
        lines.append(capitalised(say(message, holder=each["holder"], relation=each["relation"], items=listed(items))))
    return list(filter(None, lines))


def _copied(value: object) -> object:
    if type(value) is list:
        return [each if isinstance(each, str) else _copied(each) for each in value]
    return {key: _copied(each) for key, each in value.items()} if type(value) is dict else value


class RoomView(Event):
    """Mechanics add what they know of the room. On a `pictured` grid, only its contents are put into words."""

    __slots__ = ("_words",)  # which are no part of its data
    kind = "room"
    state: str | None = None
    creatures: Sequence[Presence] = ()
    notes: Sequence[str] = ()
    items: Sequence[Noun] = ()
    holdings: Sequence[Holding] = ()
    doors: Mapping[str, Door] = {}
    introductions: Sequence[Introduction] = ()
    dark = pictured = brief = False

    def __init__(self, name: str, description: str, exits: list[str], full: bool) -> None:
        self.name = name
        self.description = description
        self.exits = exits
        self.full = full
        self._words: str | None = None

    def data(self) -> dict[str, object]:
        return {name: _copied(value) for name, value in super().data().items()}  # other turns share this event

    def words(self, say: Wording) -> str:
        if self._words is None:
            self._words = self._worded(say)
        return self._words

    def _worded(self, say: Wording) -> str:
        lines = [] if self.pictured else [f"{self.name} ({self.state})" if self.state else self.name]
        if self.description:
            lines.append(self.description)
        if self.creatures or self.items or self.introductions or self.holdings or self.notes:
            lines += filter(None, self._contents(say))
        if not self.pictured:
            exits = ", ".join(map(self._with_door, self.exits) if self.doors else self.exits)
            if line := say.fill(EXITS, {"exits": exits or "none"}):
                lines.append(line)
        return "\n".join(lines)

    def _contents(self, say: Wording) -> list[str]:
        lines = []
        creatures, items = self._unintroduced() if self.introductions else (self.creatures, self.items)
        for each in creatures:
            about = f": {each['description']}" if each["description"] else ""
            lines.append(say(CREATURE_HERE, name=each["name"], type=_TYPES[each["type"]], description=about))
        if self.introductions:
            lines += [each["text"] for each in self.introductions]
        if items:
            lines.append(say.fill(YOU_SEE, {"items": listed(mentions(items))}))
        if self.holdings:
            lines += holdings_text(say, self.holdings)
        return [*lines, *self.notes]

    def _unintroduced(self) -> tuple[list[Presence], list[Noun]]:
        names = [each["name"] for each in self.introductions]
        items = list(self.items)
        for name in names:
            if name in items:
                items.remove(name)
        return [each for each in self.creatures if each["name"] not in names], items

    def _with_door(self, direction: str) -> str:
        door = self.doors.get(direction)
        return f"{direction} ({door['name']}, {'closed' if door['closed'] else 'open'})" if door else direction
