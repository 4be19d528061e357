"""Conditions on where things are. What the player can see, and so can name, is defined here."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from adventure.model.code import Code
from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    Defined,
    Opaque,
    Related,
    Same,
    Static,
    Test,
    equals,
    is_set,
    truth,
)
from adventure.model.graph import RoomId
from adventure.model.properties import CLOSED, PLACE, AnyProperty, Table
from adventure.model.stage import SEEN_FROM
from adventure.model.terms import (
    HERE,
    IT,
    NO_VALUE,
    PLAYER,
    AnyRoom,
    Arg,
    Const,
    Expression,
    Get,
    Knowledge,
    Term,
    Unknown,
    place_of,
)
from adventure.model.things import Thing


def _outermost(values: Mapping[AnyProperty, Table], thing: Thing, holder: Thing | None, unshut: bool) -> object:
    """True if it is in the holder; or else its room, if any."""
    places = values[PLACE]
    place = places[thing]
    while type(place) is Thing:
        if place is holder or (holder is None and place.is_creature):
            return True
        if unshut and values[CLOSED][place]:
            return None
        place = places[place]
    return place


_ANY_PLACE, _ANY_LID = place_of(Unknown()), Get(CLOSED, Unknown())


class Inside(Test):
    """Whether a thing is in `holder` at any depth; or else in `room`, `provided` that a condition holds.

    With no holder, any creature will do. With `unshut`, nothing closed may be in between.
    """

    thing: Term[Thing]
    holder: Term[Thing | None]
    room: Term[RoomId | None] = NO_VALUE
    provided: Condition = ALWAYS
    unshut: bool = False

    def source(self, code: Code) -> str:
        place = f"{code(_outermost)}(state.values, {code(self.thing)}, {code(self.holder)}, {self.unshut})"
        if self.room == NO_VALUE:
            return f"{place} is True"
        in_room = f"place is not None and place == {code(self.room)} and {code(self.provided)}"
        return f"((place := {place}) is True or ({in_room}))"

    @cached_property
    def subject(self) -> Term[object]:
        return place_of(self.thing) if isinstance(self.holder, Const) else Unknown()

    def case(self, value: Term[object], known: Knowledge) -> Condition:
        in_no_room = self.room == NO_VALUE
        match value:
            case Const(Thing() as place):
                if self.holder == Const(place) or (self.holder == NO_VALUE and place.is_creature):
                    return ALWAYS
                further = Inside(Const(place), self.holder, self.room, self.provided, self.unshut)
                shut = is_set(CLOSED, Const(place)) if self.unshut and place in known.world.initial[CLOSED] else NEVER
                return (~shut & further).given(known)
            case Const(str(room) | int(room)) if not in_no_room:
                there = equals(self.room, room).given(known)
                return there if there is NEVER else there & self.provided.given(known.having(here=room))
            case Const():
                return NEVER
            case AnyRoom() if in_no_room:
                return NEVER
            case AnyRoom() if isinstance(self.holder, Const):  # nothing else's place can matter
                return Opaque((value, self.subject, self.room)) & self.provided
            case Unknown() | Get():
                return Opaque((value, *self.own_leaves(), self.provided))
        if in_no_room or (value == HERE and isinstance(self.room, Const)):
            return NEVER if in_no_room else Same(HERE, self.room).given(known) & self.provided
        return Opaque((value, HERE)) & self.provided

    def given(self, known: Knowledge) -> Condition:
        thing = self.thing.given(known)
        holder = self.holder.given(known)
        room = self.room.given(known)
        if room == NO_VALUE and isinstance(holder, Const) and holder.fixed and not holder.fixed.can_hold:
            return NEVER
        provided = self.provided.given(known) if isinstance(room, Const) else self.provided
        is_same = thing is self.thing and holder is self.holder and room is self.room and provided is self.provided
        test = self if is_same else Inside(thing, holder, room, provided, self.unshut)
        place = (subject := test.subject).given(known)
        if isinstance(place, Const) or place == HERE:
            return test.case(place, known.forgetting(subject))  # it may be supposed to be inside itself
        return truth(known.truths[test]) if test in known.truths else test

    def implies(self, other: Condition) -> bool:
        return other in (self, Inside(self.thing, self.holder, self.room, ALWAYS, self.unshut))

    def own_leaves(self) -> Iterable[Expression]:
        return [_ANY_PLACE, _ANY_LID] if self.unshut else [_ANY_PLACE]


def _has_trait(thing: Thing, trait: str) -> bool:
    return trait in thing.traits


def has_trait(thing: Term[Thing], trait: str) -> Condition:
    return Static(_has_trait, thing, (trait,))


def is_a(thing: Term[Thing], sort: str) -> Condition:
    """`sort` is one of a Thing's own properties, such as `portable`."""
    return Static(getattr, thing, (sort,))


def is_closed(thing: Term[Thing]) -> Condition:
    """The trait tells the planner that most things never are."""
    return is_set(CLOSED, thing) & has_trait(thing, "openable")


def held(thing: Term[Thing]) -> Condition:
    return Same(place_of(thing), PLAYER)


def carried(thing: Term[Thing]) -> Condition:
    """Held, or inside something held."""
    return Inside(thing, PLAYER)


def nearby(thing: Term[Thing], unshut: bool = False) -> Condition:
    """Carried, or anywhere in the player's room."""
    return Inside(thing, PLAYER, HERE, ALWAYS, unshut)


def kept_by_creature(thing: Term[Thing]) -> Condition:
    return Inside(thing, NO_VALUE)


DARK = Defined("dark")
IS_BACKDROP_HERE = Related(SEEN_FROM, IT, Same(HERE, Arg(0)))
#: In the dark, only what the player carries.
VISIBLE = Inside(IT, PLAYER, HERE, ~DARK, unshut=True) | (IS_BACKDROP_HERE & ~DARK)
