"""Things that the player can get in or on, and those that go along."""

from collections.abc import Sequence
from typing import Self

from adventure.mechanics.exits import NO_EXIT, WAY
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import Condition, Same, Static, equals
from adventure.model.effects import Call, Effect, If, Require, Set, Switch, first, report, steps
from adventure.model.events import Message, RoomView
from adventure.model.places import carried, has_trait, is_closed
from adventure.model.properties import GAME, Property, Sort
from adventure.model.routines import DEPARTING, DESTINATION, LEAPING, RELOCATED, move_player
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, IT, Computed, Const, Get, Term, place_of
from adventure.model.things import Place, Thing
from adventure.model.verbs import Action, ThingSlot, Verb

#: The player is still in the room, and can reach all that is there.
SEAT = Property[str, Thing | None]("seat", None, (GAME,), Sort.THING)
_SEAT = Get(SEAT, Const(GAME))
_IS_ENTERABLE = has_trait(IT, "enterable")
_IS_AFOOT = equals(_SEAT, None)
_IS_CLOSED = is_closed(IT)
_ENTERABLE = ThingSlot(_IS_ENTERABLE, particular=True)
_GETTING_OUT = "<getting out>"  # of whatever the player is in, as a step of something else
_SEATED = Message("seated", "You are {relation} {item.the}.")


def is_seat(thing: Term[object]) -> Condition:
    return Same(_SEAT, thing)


def seating(seats: Sequence[Thing], which: Term[Place]) -> Effect:
    """For a rule. The player goes to the seat's room, unless it is in none."""

    def sit(seat: Term[Thing]) -> Effect:
        arrive = If(~Same(place_of(seat), HERE), move_player(place_of(seat)))
        return If(Static(_is_room, place_of(seat)), steps(Set(_SEAT, seat), arrive))

    return Switch(which, {seat: sit(Const(seat)) for seat in seats if "enterable" in seat.traits})


def _is_room(place: Place) -> bool:
    return not isinstance(place, Thing)


def _relation(play: Context, seat: Thing, *args: object) -> str:
    return seat.relation


def _way_out(play: Context, seat: Thing, *args: object) -> str:
    return "off" if seat.relation == "on" else "out of"


def _out_of_the_seat(play: Context, seat: Thing | None = None) -> list[Action] | None:
    return [Action(GET_OUT, (taken,))] if not seat and (taken := play.state.get(SEAT, GAME)) else None


class _Seating(Verb):
    def spell(self, args: Args, names: Sequence[str] = ()) -> str:
        words = {"get in": ("in", "on"), "get out": ("out of", "off")}[self.name]
        return f"get {words[args[0].relation == 'on']} {(names or [args[0].label])[0]}" if args else self.name


GET_IN = _Seating(
    "get in",
    "get|climb|step|go|hop in|on|into|onto|inside|aboard SEAT; enter|board|mount|ride|climb SEAT; "
    "sit|lie|stand [down] on|in|at SEAT",
    "Get in or on something",
    [_ENTERABLE],
    requires=[
        Require(_IS_ENTERABLE, Message("not_enterable", "You can't get into {it.the}.")),
        Require(~is_seat(IT), Message("already_seated", "You are there already.")),
        If(carried(IT), first("drop", IT)),
        Require(
            Same(place_of(IT), HERE), Message("seat_out_of_reach", "You can't get into {it.the} where it is."), True
        ),
        Call(_GETTING_OUT),
        If(_IS_CLOSED, first("open", IT)),
        Require(~_IS_CLOSED & Same(place_of(IT), HERE), Const(""), stands=True),
    ],
    effects=[Set(_SEAT, IT), report("got_in", "You get {relation} {item.the}.", item=IT, relation=Computed(_relation))],
    elective=True,
)
GET_OUT = _Seating(
    "get out",
    "get|climb|step|hop out|off|down|up [of|from] SEAT; leave|exit|dismount SEAT; "
    "get|climb|step|hop out|off|down|up; stand [up]; disembark|dismount",
    "Get out of it, or off it",
    [_ENTERABLE],
    requires=[
        Require(~_IS_AFOOT, Message("not_seated", "You are not in or on anything.")),
        Require(is_seat(IT), Message("wrong_seat", "You are not in or on that.")),
        If(_IS_CLOSED, first("open", IT)),
        Require(~_IS_CLOSED, Const(""), stands=True),
    ],
    effects=[Set(_SEAT, Const(None)), report("got_out", "You get {way} {item.the}.", item=IT, way=Computed(_way_out))],
    redirect=_out_of_the_seat,
    direct=~equals(IT, None) | _IS_AFOOT,
)


def _describe(play: Context, room: RoomView) -> None:
    if seat := play.state.get(SEAT, GAME):
        room.items = list(room.items)
        if (name := play.name(seat)) in room.items:
            room.items.remove(name)
        room.notes = [*room.notes, play.world.say(_SEATED, relation=seat.relation, item=name)]


class Seats(Mechanic):
    traits = {"enterable": (), "vehicle": ("enterable", "fixed")}
    verbs = (GET_IN, GET_OUT)

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not (seats := builder.kinds["enterable"]):
            return None
        builder.declare(SEAT)
        builder.world.describers.append(_describe)
        getting_out = {
            seat: steps(first("get out", Const(seat)), Require(_IS_AFOOT, Const(""), True)) for seat in seats
        }
        riding = {seat: Set(place_of(Const(seat)), DESTINATION) for seat in builder.kinds["vehicle"]}
        builder.on(_GETTING_OUT, Switch(_SEAT, getting_out))
        builder.on(DEPARTING, Switch(_SEAT, getting_out | riding))
        builder.routines[NO_EXIT] = [
            If(equals(WAY, "out") & ~_IS_AFOOT, Call(_GETTING_OUT), steps(*builder.routines[NO_EXIT]))
        ]
        builder.on(LEAPING, If(~Same(DESTINATION, HERE) & ~_IS_AFOOT, Set(_SEAT, Const(None))))
        carrying = If(
            Static(_is_room, DESTINATION),
            If(~Same(DESTINATION, HERE), move_player(DESTINATION)),
            Set(_SEAT, Const(None)),
        )
        builder.on(RELOCATED, If(_IS_ENTERABLE & is_seat(IT), carrying))
        return cls()
