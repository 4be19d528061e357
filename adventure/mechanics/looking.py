"""Seeing things: in a room, in the hand, and close up."""

from typing import Self, TypedDict

from adventure.mechanics.light import ON
from adventure.mechanics.locks import LOCKED
from adventure.mechanics.prose import description_of
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.effects import Show
from adventure.model.events import Event, Holding, Message, RoomView, Wording, capitalised, holdings_text
from adventure.model.properties import CLOSED, WORN
from adventure.model.stage import Context
from adventure.model.things import Noun, Thing, mentions
from adventure.model.verbs import ThingSlot, Verb
from adventure.runtime.scope import holdings
from adventure.schema.strings import listed

_NOTHING_SPECIAL = Message("nothing_special", "You see nothing special about {it.the}.")
_STATE = Message("state_of_thing", "{it_is} {state}.")
_CARRYING = Message("inventory", "You are carrying {items}.")


class Carried(TypedDict):
    name: Noun
    state: str


class Examined(Event):
    kind = "examined"

    def __init__(self, item: Noun, description: str, state: str, holdings: list[Holding]) -> None:
        self.item = item
        self.description = description
        self.state = state
        self.holdings = holdings

    def words(self, say: Wording) -> str:
        is_phrase = self.description[:1].islower() and self.description.rstrip(")")[-1].isalnum()  # as a creature's is
        lines = [capitalised(self.description) + ("." if is_phrase else "")] if self.description else []
        if self.state:
            lines.append(say(_STATE, it_is="It is" if self.item.is_ == "is" else "They are", state=self.state))
        return "\n".join(lines + holdings_text(say, self.holdings)) or say(_NOTHING_SPECIAL, it=self.item)


class Inventory(Event):
    kind = "inventory"

    def __init__(self, items: list[Carried], holdings: list[Holding]) -> None:
        self.items, self.holdings = items, holdings

    def words(self, say: Wording) -> str:
        alike: dict[tuple[Noun, str], list[Noun]] = {}
        for item in self.items:
            alike.setdefault((item["name"], item["state"]), []).append(item["name"])
        names = [
            each + (f" ({state})" if state else "") for (_, state), copies in alike.items() for each in mentions(copies)
        ]
        return "\n".join([say(_CARRYING, items=listed(names) or "nothing"), *holdings_text(say, self.holdings)])


def _state_of(play: Context, thing: Thing) -> str:
    state = play.state
    if "openable" in thing.traits:
        return "locked" if state.get(LOCKED, thing) else "closed" if state.get(CLOSED, thing) else "open"
    if "switchable" in thing.traits:
        return "on" if state.get(ON, thing) else "off"
    return "worn" if state.get(WORN, thing) else ""


def _examine(play: Context, thing: Thing) -> None:
    inside = [] if thing is play.player else holdings(play, [thing])
    play.events.append(Examined(play.name(thing), description_of(play, thing), _state_of(play, thing), inside))


def _take_inventory(play: Context) -> None:
    held = play.state.contents(play.player)
    items = [Carried(name=play.name(thing), state=_state_of(play, thing)) for thing in held]
    play.events.append(Inventory(items, holdings(play, held)))


def _describe(play: Context, room: RoomView) -> None:
    if things := play.state.contents(play.state.here):
        room.items = play.names([each for each in things if each.kind == "item" and "scenery" not in each.traits])
        if any(map(play.state.contents, things)):
            room.holdings = holdings(play, things)


class Looking(Mechanic):
    verbs = (
        Verb(
            "examine",
            "examine|x|read|inspect|study|describe|check|view THING; look|l [at] THING",
            "Look closely at something, or read it",
            [ThingSlot(many=True, details=True)],
            effects=[Show(_examine)],
            free=True,
        ),
        Verb(
            "inventory",
            "inventory|i|inv; take inventory",
            "List what you carry",
            effects=[Show(_take_inventory)],
            free=True,
        ),
    )
    universal = True

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not any(thing.is_item for thing in builder.world.things):
            return None
        builder.world.describers.append(_describe)
        return cls()
