"""Nouns in descriptions that can be examined, with no item behind them."""

from typing import Self

from adventure.mechanics.looking import Examined
from adventure.mechanics.prose import PROSE, read_prose
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.effects import Show
from adventure.model.stage import Context
from adventure.model.things import Thing, noun
from adventure.model.world import Detail
from adventure.parser.details import LOOK_AT_DETAIL
from adventure.parser.words import name_words, without_articles
from adventure.schema.shapes import Field, Table
from adventure.schema.strings import quoted

_DETAILS = {"details": Field(Table(PROSE), "What `examine` says of nouns in its description; commas separate names")}


def _look_at(play: Context, detail: Detail) -> None:
    play.events.append(Examined(noun(" ".join(detail.names[0])), detail.text.value(play, (detail.owner,)), "", []))


class Details(Mechanic):
    fields = dict.fromkeys(("room", "item", "creature"), _DETAILS)

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        for entries in (builder.rooms, builder.things):
            for subject, entry in entries.items():
                owner = subject if isinstance(subject, Thing) else None
                # Those that come last, as its own do after its kinds', are looked for first.
                for key, text in reversed(entry["details"].items()) if "details" in entry else ():
                    names = [without_articles(words) for words in map(name_words, key.value.split(",")) if words]
                    if not names:
                        builder.report.error(key, "bad-name", f"{quoted(key.value)} cannot be typed")
                    world.details.setdefault(subject, []).append(
                        Detail(names, read_prose(builder, text, key, owner), owner)
                    )
        if not world.details:
            return None
        builder.on(LOOK_AT_DETAIL.name, Show(_look_at))
        world.unused_verbs.discard("examine")
        return cls()
