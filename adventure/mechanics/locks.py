"""Lids, doors, locks and keys."""

from functools import partial
from typing import Self

from adventure.mechanics.memory import note_sights
from adventure.mechanics.things import IN_HAND
from adventure.model.builder import Mechanic, State, WorldBuilder
from adventure.model.conditions import ALWAYS, Related, Same, equals, is_set
from adventure.model.effects import Require, Set, Show, report
from adventure.model.events import Event, Holding, Message, Wording, holdings_text
from adventure.model.places import Inside, has_trait
from adventure.model.properties import CLOSED, Property, Sort
from adventure.model.stage import Context
from adventure.model.terms import IT, OTHER, PLAYER, Const, Get
from adventure.model.things import Noun, Thing
from adventure.model.verbs import Action, ThingSlot, Verb
from adventure.runtime.scope import holdings
from adventure.schema.shapes import REFERENCE, Field

LOCKED = Property[Thing, bool]("locked", False, Sort.THING, words={True: "locked", False: "unlocked"})
KEYS = "keys"  # the relation from a lock to its keys
IS_OPENABLE = has_trait(IT, "openable")
IS_CLOSED = is_set(CLOSED, IT)
IS_LOCKED = is_set(LOCKED, IT)
KEY_FITS = Related(KEYS, IT, Same(IT, OTHER))
_HAS_KEYHOLE = Related(KEYS, IT, ALWAYS)
_TO_HAND = Inside(IT, PLAYER, unshut=True)
_RIGHT_KEY = (
    Require(~equals(OTHER, None), Message("no_key", "You have no key that fits {it.the}.")),
    Require(KEY_FITS, Message("wrong_key", "{other.the} will not fit {it.the}.")),
)
_OPENED = Message("opened", "You open {item.the}.")


class Opened(Event):
    kind = "opened"

    def __init__(self, item: Noun, holdings: list[Holding]) -> None:
        self.item, self.holdings = item, holdings

    def words(self, say: Wording) -> str:
        return "\n".join([say(_OPENED, item=self.item), *holdings_text(say, self.holdings)])


def _reveal(play: Context, thing: Thing) -> None:
    play.events.append(Opened(play.name(thing), holdings(play, [thing])))


def _with_key_to_hand(locking: bool, play: Context, lock: Thing, key: Thing | None = None) -> list[Action] | None:
    keys = [each for each in play.world.relations[KEYS].get(lock, ()) if _TO_HAND.holds(play, (each,))]
    return [Action(LOCK if locking else UNLOCK, (lock, keys[0]))] if keys and not key else None


def _key_behind_its_lock(lock: Thing, key: Thing, whereabouts: str) -> str:
    where = f"{key.name.is_} {whereabouts}," if whereabouts else "appears only"
    barrier = "behind the door" if "door" in lock.traits else "inside the very thing"
    return f"{key.name.the} {where} {barrier} it opens ({lock.name.the})"


_KEY_IS_SETTLED = ~equals(OTHER, None) | ~Related(KEYS, IT, _TO_HAND)
OPEN = Verb(
    "open",
    "open [up] THING",
    "Open a door or a container",
    [ThingSlot(IS_CLOSED, many=True)],
    requires=[
        Require(IS_OPENABLE, Message("cannot_open", "{it.the} {it.is} not something you can open.")),
        Require(IS_CLOSED, Message("already_open", "{it.the} {it.is} already open.")),
        Require(~IS_LOCKED, Message("is_locked", "{it.the} {it.is} locked.")),
    ],
    effects=[Set(Get(CLOSED, IT), Const(False)), Show(_reveal)],
)
CLOSE = Verb(
    "close",
    "close|shut THING",
    "Close it",
    [ThingSlot(IS_OPENABLE & ~IS_CLOSED, many=True)],
    requires=[
        Require(IS_OPENABLE, Message("cannot_close", "{it.the} {it.is} not something you can close.")),
        Require(~IS_CLOSED, Message("already_closed", "{it.the} {it.is} already closed.")),
    ],
    effects=[Show(note_sights), Set(Get(CLOSED, IT), Const(True)), report("closed", "You close {item.the}.", item=IT)],
    careless=True,
    elective=True,
)
UNLOCK = Verb(
    "unlock",
    "unlock THING with|using KEY; unlock THING; open THING with|using KEY",
    "Unlock it; the key in hand need not be named",
    [ThingSlot(IS_LOCKED), IN_HAND],
    requires=[Require(IS_OPENABLE & IS_LOCKED, Message("not_locked", "{it.the} {it.is} not locked.")), *_RIGHT_KEY],
    effects=[
        Set(Get(LOCKED, IT), Const(False)),
        report("unlocked", "You unlock {item.the} with {key.the}.", item=IT, key=OTHER),
    ],
    redirect=partial(_with_key_to_hand, False),
    direct=_KEY_IS_SETTLED,
    deadlock=_key_behind_its_lock,
)
LOCK = Verb(
    "lock",
    "lock THING with|using KEY; lock THING",
    "Lock it",
    [ThingSlot(_HAS_KEYHOLE & ~IS_LOCKED), IN_HAND],
    requires=[
        Require(~IS_LOCKED, Message("already_locked", "{it.the} {it.is} already locked.")),
        Require(_HAS_KEYHOLE, Message("cannot_lock", "{it.the} {it.is} not something you can lock.")),
        Require(IS_CLOSED, Message("close_first", "You will have to close {it.the} first.")),
        *_RIGHT_KEY,
    ],
    effects=[
        Set(Get(LOCKED, IT), Const(True)),
        report("locked", "You lock {item.the} with {key.the}.", item=IT, key=OTHER),
    ],
    redirect=partial(_with_key_to_hand, True),
    direct=_KEY_IS_SETTLED,
    careless=True,
    elective=True,
)
_OPENABLE = partial(WorldBuilder.with_trait, trait="openable")


class Locks(Mechanic):
    fields = {"item": {"key": Field(REFERENCE, "The item that locks and unlocks this one")}}
    traits = {
        "door": ("fixed", "openable"),
        "openable": (),
        **dict.fromkeys(("open", "closed", "locked"), ("openable",)),
    }
    # Nothing is both open and locked.
    states = {
        "open": State(CLOSED, False, _OPENABLE, implies=[(CLOSED, False), (LOCKED, False)]),
        "closed": State(CLOSED, True, _OPENABLE),
        "locked": State(LOCKED, True, _OPENABLE, implies=[(CLOSED, True), (LOCKED, True)]),
        "unlocked": State(LOCKED, False, _OPENABLE),
    }
    verbs = (OPEN, CLOSE, UNLOCK, LOCK)
    universal = True

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        openable = [thing for thing in builder.world.things if "openable" in thing.traits]
        if not openable:
            return None
        builder.declare(CLOSED).update({thing: "open" not in thing.traits for thing in openable})
        builder.declare(LOCKED).update({thing: "locked" in thing.traits for thing in openable})
        for thing in openable:
            if "key" in builder.things[thing]:
                builder.world.relations[KEYS][thing] = builder.family(builder.things[thing]["key"])
        builder.world.reversible_verbs.update(verb.name for verb in cls.verbs)
        if not builder.world.relations[KEYS]:
            builder.world.unused_verbs |= {"lock", "unlock"}
        return cls()
