"""Taking, dropping, putting and wearing things."""

from collections.abc import Sequence
from typing import Self

from adventure.mechanics.amounts import read_amount
from adventure.model.amounts import CARRIED, Load
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import ALWAYS, AtLeast, Defined, Same, is_set
from adventure.model.effects import Call, Effect, If, Require, Set, Switch, With, first, report, steps
from adventure.model.events import Message
from adventure.model.places import Inside, carried, has_trait, held, is_a, is_closed, kept_by_creature
from adventure.model.properties import PLACE, WORN
from adventure.model.routines import RELOCATED
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, IT, OTHER, PLAYER, Computed, Const, Get, Term, place_of
from adventure.model.things import Place, Thing
from adventure.model.verbs import ThingSlot, Verb
from adventure.schema.nodes import Entry
from adventure.schema.shapes import Amount, Field, Number
from adventure.schema.strings import counted

HAS_ROOM = Defined("has room")
#: A routine: something is about to go in or on `OTHER`.
FILLING = "<filling>"
IS_PORTABLE = is_a(IT, "portable")
IS_WORN = has_trait(IT, "wearable") & is_set(WORN, IT)
CAN_TAKE = IS_PORTABLE & ~held(IT) & ~kept_by_creature(IT)
CAN_WEAR = has_trait(IT, "wearable") & ~is_set(WORN, IT)
IN_HAND = ThingSlot(IS_PORTABLE & ~kept_by_creature(IT), held=True)
_ROOM_IN_HAND = Require(HAS_ROOM, Message("hands_full", "Your hands are full. Drop something first."))
_FULL = Message("holder_full", "{other.the} {other.is} full.")
_KEPT = Message("kept", "{keeper.the} will not part with {it.the}.")


def relocate(thing: Term[Thing], place: Term[Place]) -> Effect:
    unwear = If(has_trait(thing, "wearable"), Set(Get(WORN, thing), Const(False)))
    return steps(
        Set(place_of(thing), place), *([unwear] if place != PLAYER else []), With((thing, place), Call(RELOCATED))
    )


def let_go(place: Term[Place]) -> Effect:
    return steps(If(IS_WORN, first("take off", IT)), Require(~IS_WORN, Const(""), stands=True), relocate(IT, place))


def _kept(play: Context, thing: Thing) -> str:
    keeper = thing
    while keeper.is_item and isinstance(place := play.state.get(PLACE, keeper), Thing):
        keeper = place
    return play.world.say(_KEPT, keeper=play.name(keeper), it=play.name(thing))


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
        Require(
            IS_PORTABLE | has_trait(IT, "liquid") | has_trait(IT, "source"),
            Message("take_fixed", "You can't carry {it.the} away."),
        ),
        Require(IS_PORTABLE, Message("take_liquid", "A liquid can be carried only in a container: try 'fill'.")),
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
        Require(~is_closed(OTHER), Message("holder_closed", "{other.the} {other.is} closed.")),
        Call(FILLING),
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
    elective=True,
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
    fields = {
        "world": {"carry": Field(Amount(0), "How many things the player can hold; worn ones do not count")},
        "item": {"holds": Field(Number(0), "How many things fit in it or on it")},
    }
    traits = {"fixed": (), "scenery": ("fixed",), "plural": (), "container": (), "supporter": ()}
    traits |= {"wearable": (), "worn": ("wearable",)}
    verbs = (TAKE, DROP, PUT, WEAR, TAKE_OFF)
    universal = True

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        items = frozenset(thing for thing in builder.world.things if thing.is_item)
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
        in_hand = [thing for thing in world.contents.get(world.player, ()) if not worn.get(thing)]
        carry = builder.entry.get("carry", len(items))
        is_kept = any(thing.is_holder for each in builder.creatures for thing in world.contents.get(each, ()))
        if isinstance(carry, int) and carry >= max(len(in_hand), 1) and not is_kept:
            world.reversible_verbs.update(verb.name for verb in cls.verbs)
        if "carry" in builder.entry:
            limit = read_amount(builder, builder.entry["carry"])
            if not (isinstance(limit, Const) and limit.fixed >= len(items)):
                world.definitions[HAS_ROOM.name] = ~AtLeast(CARRIED, limit)
        if limits := {thing: _space(builder, thing, each) for thing, each in builder.things.items() if "holds" in each}:
            builder.on(FILLING, Switch(OTHER, limits))
        return cls()


def _space(builder: WorldBuilder, holder: Thing, entry: Entry) -> Effect:
    if not holder.is_holder:
        builder.report.error(entry.at("holds"), "missing-trait", "'holds' needs 'is: container' or 'is: supporter'")
    elif (count := len(builder.world.contents.get(holder, ()))) > entry["holds"]:
        message = f"{holder.name.the} starts with {counted(count, 'thing')}, but holds {entry['holds']}"
        builder.report.error(entry.at("holds"), "overfull", message)
    return Require(~AtLeast(Load(Const(holder)), Const(entry["holds"])), _FULL)
