"""Taking, dropping, putting and wearing things."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import ALWAYS, Defined, NativeTest, Same, is_set
from adventure.model.effects import Effect, If, Require, Set, first, report, steps
from adventure.model.events import Message
from adventure.model.places import Inside, carried, has_trait, held, is_a, kept_by_creature
from adventure.model.properties import CLOSED, PLACE, WORN
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, IT, OTHER, PLAYER, Computed, Const, Get, Term, Unknown, place_of
from adventure.model.things import Place, Thing
from adventure.model.verbs import ThingSlot, Verb
from adventure.schema.shapes import Field, Number

HAS_ROOM = Defined("has room")
IS_PORTABLE, IS_WORN = is_a(IT, "portable"), has_trait(IT, "wearable") & is_set(WORN, IT)
CAN_TAKE = IS_PORTABLE & ~held(IT) & ~kept_by_creature(IT)
CAN_WEAR = has_trait(IT, "wearable") & ~is_set(WORN, IT)
IN_HAND = ThingSlot(IS_PORTABLE & ~kept_by_creature(IT), held=True)
_ROOM_IN_HAND = Require(HAS_ROOM, Message("hands_full", "Your hands are full. Drop something first."))
_KEPT = Message("kept", "{keeper.the} will not part with {it.the}.")


def relocate(thing: Term[Thing], place: Term[Place]) -> Effect:
    unwear = If(has_trait(thing, "wearable"), Set(Get(WORN, thing), Const(False)))
    return steps(Set(place_of(thing), place), *[unwear] * (place != PLAYER))


def let_go(place: Term[Place]) -> Effect:
    return steps(If(IS_WORN, first("take off", IT)), Require(~IS_WORN, Const(""), stands=True), relocate(IT, place))


def _kept(play: Context, thing: Thing) -> str:
    keeper = thing
    while keeper.is_item and isinstance(place := play.state.get(PLACE, keeper), Thing):
        keeper = place
    return play.world.say(_KEPT, keeper=keeper.name, it=thing.name)


def _relation(play: Context, thing: Thing, holder: Thing) -> str:
    return holder.relation


class _Put(Verb):
    def spell(self, args: Args, names: Sequence[str] = ()) -> str:
        thing, holder = names or [each.label for each in args]
        return f"put {thing} {'on' if args[1].relation == 'on' else 'in'} {holder}"


TAKE = Verb(
    "take",
    "take|get|grab|pick|carry|hold|collect ITEM; pick|take up ITEM; pick|take|get ITEM up|out",
    "Pick something up",
    [ThingSlot(CAN_TAKE, many=True)],
    requires=[
        Require(~Same(IT, PLAYER), Message("take_self", "You are always with yourself.")),
        Require(is_a(IT, "is_item"), Message("take_creature", "{it.the} would not like that.")),
        Require(~held(IT), Message("already_held", "You already have {it.the}.")),
        Require(IS_PORTABLE, Message("take_fixed", "You can't carry {it.the} away.")),
        Require(~kept_by_creature(IT), Computed(_kept)),
        _ROOM_IN_HAND,
    ],
    effects=[relocate(IT, PLAYER), report("took", "You take {item.the}.", item=IT)],
)
DROP = Verb(
    "drop",
    "drop|discard|leave ITEM; put|set|lay down ITEM; put|set|lay ITEM down; "
    "drop|leave|put ITEM here; put ITEM on [the] floor|ground",
    "Put something down",
    [ThingSlot(carried(IT), many=True)],
    requires=[Require(IS_PORTABLE & carried(IT), Message("not_carried", "You are not carrying {it.the}."))],
    effects=[let_go(HERE), report("dropped", "You drop {item.the}.", item=IT)],
    careless=True,
)
PUT = _Put(
    "put",
    "put|place|insert|hang|set|lay|drop|fit|load [up] ITEM [up|back] in|on|into|onto|inside|upon HOLDER",
    "Put something in or on something else",
    [ThingSlot(IN_HAND.fits, many=True, held=True), ThingSlot(is_a(IT, "is_holder"))],
    requires=[
        Require(IS_PORTABLE, Message("put_fixed", "You can't move {it.the}.")),
        Require(is_a(OTHER, "is_holder"), Message("not_a_holder", "{other.the} can't hold things.")),
        Require(
            ~Same(IT, OTHER) & ~Inside(OTHER, IT), Message("put_in_itself", "You can't put something inside itself.")
        ),
        Require(~is_set(CLOSED, OTHER), Message("holder_closed", "{other.the} {other.is} closed.")),
    ],
    effects=[
        let_go(OTHER),
        report(
            "put", "You put {item.the} {relation} {holder.the}.", item=IT, relation=Computed(_relation), holder=OTHER
        ),
    ],
    careless=True,
)
WEAR = Verb(
    "wear",
    "wear|don ITEM; put on ITEM; put ITEM on",
    "Put on something to wear",
    [ThingSlot(CAN_WEAR, many=True, held=True)],
    requires=[
        Require(~IS_WORN, Message("already_worn", "You are already wearing {it.the}.")),
        Require(has_trait(IT, "wearable") & held(IT), Message("not_wearable", "You cannot wear {it.the}.")),
    ],
    effects=[Set(Get(WORN, IT), Const(True)), report("wore", "You put on {item.the}.", item=IT)],
    careless=True,
)
_DOFF = Set(Get(WORN, IT), Const(False)), report("doffed", "You take off {item.the}.", item=IT)
_MUST_BE_WORN = Require(IS_WORN, Message("not_worn", "You are not wearing {it.the}."))
TAKE_OFF = Verb(
    "take off",
    "take off ITEM; take ITEM off; remove|doff|shed ITEM",
    "Take off something worn",
    [ThingSlot(IS_WORN, many=True)],
    # `remove the key` takes it.
    effects=[If(~IS_WORN & CAN_TAKE, first("take", IT), steps(_MUST_BE_WORN, _ROOM_IN_HAND, *_DOFF))],
    step=_DOFF,
    careless=True,
)


class Things(Mechanic):
    fields = {"world": {"carry": Field(Number(0), "How many things the player can hold; worn ones do not count")}}
    traits = {"fixed": (), "scenery": ("fixed",), "plural": (), "container": (), "supporter": ()}
    traits |= {"wearable": (), "worn": ("wearable",)}
    verbs = (TAKE, DROP, PUT, WEAR, TAKE_OFF)
    universal = True

    def __init__(self, limit: int | None) -> None:
        self.limit = limit

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world, items = builder.world, frozenset(thing for thing in builder.world.things if thing.is_item)
        world.definitions[HAS_ROOM.name] = ALWAYS
        if not items:
            return None
        worn = builder.declare(WORN)
        for thing in world.things:
            if "wearable" in thing.traits:
                worn[thing] = "worn" in thing.traits
                if worn[thing] and world.starting(PLACE)[thing] is not world.player:
                    builder.report.error(
                        builder.things[thing].node, "not-held", "only what is in 'inventory' can be worn"
                    )
        for verbs, *traits in (("wear, take off", "wearable"), ("put", "container", "supporter")):
            if not builder.has_trait(*traits):
                world.unused_verbs.update(verbs.split(", "))
        things = cls(builder.entry.get("carry"))
        if things.limit is not None and things.limit < len(items):
            reads = place_of(Unknown(items)), Get(WORN, Unknown())
            world.definitions[HAS_ROOM.name] = NativeTest(things._has_room, reads)
        return things

    def _has_room(self, play: Context) -> bool:
        in_hand = [thing for thing in play.state.contents(play.player) if not play.state.get(WORN, thing)]
        return self.limit is None or len(in_hand) < self.limit
