"""Items, creatures and the player: everything that has a place."""

from collections import Counter
from collections.abc import Iterable, Sequence

from adventure.model.english import in_words, indefinite_article, plural_of
from adventure.model.graph import RoomId


class Noun(str):
    """A name that knows its articles, so that wording can say `{item.the}`. To JSON it is plain text."""

    __slots__ = ("a", "the", "is_")
    a: str
    the: str
    is_: str

    @property
    def The(self) -> str:
        return self.the[:1].upper() + self.the[1:]


setattr(Noun, "is", Noun.is_)  # for `{it.is}` in wording


def noun(name: str, article: str | None = None, plural: bool = False) -> Noun:
    """An empty article makes a proper name, and None chooses one."""
    if article is None:
        if name.lower().startswith(("the ", "a ", "an ")):
            article = ""
        else:
            article = "some" if plural else indefinite_article(name)
    word = Noun(name)
    word.a = f"{article} {name}" if article else name
    word.the = word.a if article in ("", "your") else f"the {name}"
    word.is_ = "are" if plural else "is"
    return word


def mentions(names: Sequence[Noun]) -> list[str]:
    """Each with its article, and copies together: `three coins`."""
    if len(set(names)) == len(names):
        return [name.a for name in names]
    parts = []
    for name, count in Counter(names).items():
        is_countable = count > 1 and name.is_ == "is" and name.a.partition(" ")[0] in ("a", "an") and name.a != name
        parts += [f"{in_words(count)} {plural_of(name)}"] if is_countable else [name.a] * count
    return parts


class Thing:
    """`kind` is item, animal, npc or pc. Copies of an item placed several times share a `family`."""

    __slots__ = (
        "id",
        "family",
        "kind",
        "traits",
        "article",
        "name",
        "label",
        "aliases",
        "description",
        "order",
        "origin",
        "portable",
        "is_item",
        "is_creature",
        "is_holder",
        "can_hold",
    )

    def __init__(self, family: str, name: str, kind: str, traits: Iterable[str] = (), article: str | None = None):
        self.id = self.family = family
        self.kind = kind
        self.traits = frozenset(traits)  # the author's kinds too
        self.is_item = kind == "item"
        self.portable = kind == "item" and "fixed" not in self.traits
        self.is_creature = kind in ("animal", "npc")  # and so not the player
        self.is_holder = "container" in self.traits or "supporter" in self.traits
        self.can_hold = self.is_holder or not self.is_item
        self.article = article
        self.name = self.called(name)
        self.label: str = self.name  # what to type for it: its id, where another thing has the same name
        self.aliases: tuple[str, ...] = ()
        self.description = ""
        self.order = 0
        self.origin = ""  # where it starts, which tells it from its copies in a save

    @property
    def is_pushable(self) -> bool:
        """Whether it is neither carried nor ridden, so that only a rule can move it."""
        return self.is_item and not self.portable and "vehicle" not in self.traits

    def called(self, name: str) -> Noun:
        """Unless it has an article of its own, a creature's name is a proper one if it has a capital."""
        is_proper = self.article is None and self.kind != "item" and not name[0].islower()
        return noun(name, "" if is_proper else self.article, "plural" in self.traits)

    @property
    def relation(self) -> str:
        """How what it holds stands to it."""
        return "with" if self.kind != "item" else "on" if "supporter" in self.traits else "in"

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id}>"


def by_family(things: Iterable[Thing]) -> dict[str, list[Thing]]:
    families: dict[str, list[Thing]] = {}
    for thing in things:
        families.setdefault(thing.family, []).append(thing)
    return families


Place = RoomId | Thing | None
