"""Conditions: how they are written, and whether they hold.

A condition is a tuple that starts with its kind, so that the checker can take it apart:

    ("all", parts)  ("any", parts)  ("not", part)
    ("in", rooms)   ("has", copies)  ("at", copies, place)  ("is", entity, property, value)
    ("at least", number, amount)     ("dark",)              ("chance", percent, stream)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from adventure.engine.draft import LOCATION, Draft
from adventure.engine.graph import Condition, RoomId
from adventure.engine.play import Play
from adventure.engine.scope import is_carried, is_dark, outermost
from adventure.engine.things import Thing
from adventure.format.nodes import Entry, Node
from adventure.format.shapes import FLAG, NUMBER, REFERENCES, Choice, Field, Many, Number, Record, Table
from adventure.format.strings import fold, quoted

ALWAYS: Condition = ("all", ())
NEVER: Condition = ("any", ())
HERE = ("here",)  # as a place: the player's room at the time
CLEANLINESS = ("clean", "half-dirty", "dirty")
HABITS = ("stay", "follow", "wander")
#: Each state of an item: the trait it needs, and the property and value behind it.
ITEM_STATES = {
    "open": ("openable", "closed", False),
    "closed": ("openable", "closed", True),
    "locked": ("openable", "locked", True),
    "unlocked": ("openable", "locked", False),
    "on": ("switchable", "on", True),
    "off": ("switchable", "on", False),
}
STATES = Table(Choice("state", *ITEM_STATES, *CLEANLINESS, *HABITS))

_TEST = Record(
    "condition",
    {},
    example="{flag: paid} or {below: {air: 1}}",
    counter="compare one with 'at_least', 'below' or 'equals'",
)
CONDITION = Many(_TEST)
_TEST.extend(
    {
        "in": Field(Many(LOCATION), "The player is in this room, or one of these"),
        "visited": Field(Many(LOCATION), "The player has been in all these rooms"),
        "has": Field(REFERENCES, "The player carries all these things"),
        "wears": Field(REFERENCES, "The player wears all these things"),
        "at": Field(Table(LOCATION), "Each thing is in a room, in or on a thing, with a creature, `here` or `nowhere`"),
        "is": Field(STATES, "Each thing, creature or room is in this state"),
        "flag": Field(REFERENCES, "All these flags are set", "flags"),
        "at_least": Field(Table(NUMBER), "Each counter (or score, respect, life, turns) is this or more"),
        "below": Field(Table(NUMBER), "Each is less than this"),
        "equals": Field(Table(NUMBER), "Each is exactly this"),
        "dark": Field(FLAG, "The player is in darkness"),
        "chance": Field(Number(0, 100), "True this many times in 100"),
        "all": Field(CONDITION, "Every one of these holds"),
        "any": Field(CONDITION, "At least one of these holds"),
        "not": Field(CONDITION, "This does not hold; of a list, none holds"),
    }
)


def holds(play: Play, condition: Condition) -> bool:
    state = play.state
    match condition:
        case "all", parts:
            return all(holds(play, part) for part in parts)
        case "is", entity, prop, value:
            return bool(state.get(entity, prop) == value)
        case "not", part:
            return not holds(play, part)
        case "in", rooms:
            return state.here in rooms
        case "has", things:
            return any(is_carried(play, thing) for thing in things)
        case "any", parts:
            return any(holds(play, part) for part in parts)
        case "at", things, place:
            return any(_is_at(play, thing, place) for thing in things)
        case "at least", name, amount:
            return bool(play.number(name) >= amount)
        case "chance", percent, stream:
            return bool(play.roll(stream, 100) < percent)
    return is_dark(play)


def _is_at(play: Play, thing: Thing, place: Any) -> bool:
    if place == HERE:
        return outermost(play, thing, through_lids=True) in (play.player, play.state.here)
    return bool(play.state.get(thing, "place") == place)


def leaves(condition: Condition, wanted: bool = True) -> Iterator[tuple[Condition, bool]]:
    """Each simple test in a condition, with the truth that helps the whole to be `wanted`."""
    if condition[0] in ("all", "any"):
        for part in condition[1]:
            yield from leaves(part, wanted)
    elif condition[0] == "not":
        yield from leaves(condition[1], not wanted)
    else:
        yield condition, wanted


def requirements(condition: Condition) -> tuple[Condition, ...]:
    """The parts that must each hold."""
    if condition[0] == "all":
        return tuple(each for part in condition[1] for each in requirements(part))
    return (condition,)


def rooms_required(condition: Condition) -> tuple[RoomId, ...]:
    """The player must be in one of these for it to hold. Empty if it does not say."""
    return next((part[1] for part in requirements(condition) if part[0] == "in"), ())


def read_condition(draft: Draft, entries: Iterable[Entry], stream: str = "") -> Condition:
    """`stream` names the dice for `chance`, which is allowed only where there is one."""
    parts = tuple(part for entry in entries for key in entry for part in _read(draft, entry, key, stream))
    return parts[0] if len(parts) == 1 else ("all", parts)


def _read(draft: Draft, entry: Entry, key: str, stream: str) -> Iterable[Condition]:
    value = entry[key]
    match key:
        case "in":
            return [("in", tuple(map(draft.room, value)))]
        case "visited":
            return [("is", draft.room(room), "visited", True) for room in value]
        case "has":
            return [("has", draft.family(name)) for name in value]
        case "wears":
            return [_any(("is", thing, "worn", True) for thing in _able(draft, name, "wearable")) for name in value]
        case "at":
            return [("at", draft.family(name), read_place(draft, place)) for name, place in value.items()]
        case "is":
            return [_any(("is", *fact) for fact in read_state(draft, *pair)) for pair in value.items()]
        case "flag":
            return [("is", read_flag(draft, name), "flag", True) for name in value]
        case "at_least" | "below" | "equals":
            return [_comparison(key, read_number(draft, name), amount) for name, amount in value.items()]
        case "dark":
            return [("dark",) if value else ("not", ("dark",))]
        case "chance":
            if not stream:
                draft.report.error(
                    entry.at(key), "misplaced-chance", "'chance' belongs in a rule's 'if': set a flag there"
                )
            return [("chance", value, stream)]
        case "all":
            return [read_condition(draft, value, stream)]
    either = _any(read_condition(draft, [each], stream) for each in value)
    return [either if key == "any" else ("not", either)]


def _any(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(conditions)
    return parts[0] if len(parts) == 1 else ("any", parts)


def _comparison(key: str, name: str, amount: int) -> Condition:
    if key == "equals":
        return "all", (("at least", name, amount), ("not", ("at least", name, amount + 1)))
    return ("at least", name, amount) if key == "at_least" else ("not", ("at least", name, amount))


def _able(draft: Draft, name: Node, trait: str) -> tuple[Thing, ...]:
    things = draft.family(name)
    if things and trait not in things[0].traits:
        draft.report.error(name, "missing-trait", f"{quoted(name.value)} needs 'is: {trait}' for this")
    return things


def read_state(draft: Draft, name: Node, state: str) -> list[tuple[Any, str, Any]]:
    """The facts that make a thing, creature or room be in a state: one for each copy."""
    if state in ITEM_STATES:
        trait, prop, value = ITEM_STATES[state]
        return [(thing, prop, value) for thing in _able(draft, name, trait)]
    if state in HABITS:
        things = draft.family(name)
        if things and not things[0].is_creature:
            draft.report.error(name, "not-a-creature", f"only an animal or an NPC can {state}")
        return [(thing, "moves", state) for thing in things]
    if "state" not in draft.world.properties:
        draft.report.error(name, "no-states", f"no room can be {state} until some room has a 'state'")
    return [(draft.room(name), "state", state)]


def read_place(draft: Draft, where: Node | Entry) -> Any:
    if isinstance(where, Entry):
        return draft.room(where)
    name = fold(where.value)
    if name in draft.room_names:
        if any(thing.kind != "item" or thing.is_holder for thing in draft.families.get(name, ())):
            message = f"{quoted(where.value)} is both a room and a thing that can hold others; rename one"
            draft.report.error(where, "ambiguous", message)
        return draft.room_names[name]
    if name in draft.families:
        holder = draft.thing(where)
        if holder and holder.kind == "item" and not holder.is_holder:
            draft.report.error(
                where, "missing-trait", f"{quoted(where.value)} needs 'is: container' or 'is: supporter'"
            )
        return holder
    if name not in ("here", "nowhere"):
        draft.report.unknown(where, "place", where.value, [*draft.room_names, *draft.families, "here", "nowhere"])
    return HERE if name == "here" else None


def read_flag(draft: Draft, name: Node) -> str:
    return read_declared(draft, name, "flag", draft.world.initial["flag"])


def read_number(draft: Draft, name: Node) -> str:
    return read_declared(draft, name, "counter", draft.world.numbers)


def read_declared(draft: Draft, name: Node, kind: str, declared: dict[str, Any]) -> str:
    if fold(name.value) not in declared:
        draft.report.unknown(name, kind, name.value, declared, f"declare it under '{kind}s'")
    return fold(name.value)
