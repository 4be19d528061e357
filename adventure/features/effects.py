"""Effects: how they are written, and what they do.

An effect is a tuple that starts with its kind:

    ("say", passages)  ("refuse", passages)  ("win", text)  ("lose", text)
    ("move", thing, place)  ("make", entity, property, value)  ("add", number, amount)  ("reset", number, value)
    ("timer", name, turns)
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from adventure.engine.commands import Setback
from adventure.engine.draft import LOCATION, Draft
from adventure.engine.play import Play
from adventure.engine.scope import encloses
from adventure.engine.things import Thing
from adventure.features.conditions import (
    HERE,
    STATES,
    read_declared,
    read_flag,
    read_number,
    read_place,
    read_state,
)
from adventure.features.items import relocate
from adventure.features.prose import PROSE, read_prose, render
from adventure.features.respect import change_respect
from adventure.format.nodes import Entry, Node
from adventure.format.shapes import NUMBER, REFERENCES, Field, Many, Record, Table, Text

Effect = tuple[Any, ...]
EFFECTS = Many(
    Record(
        "effect",
        {
            "say": Field(PROSE, "Show this text"),
            "refuse": Field(PROSE, "Show this text, and count the command as refused; last in an `instead`"),
            "move": Field(Table(LOCATION), "Move each thing (or `player`) to a room, a thing, `player` or `here`"),
            "remove": Field(REFERENCES, "Take these things out of the game"),
            "make": Field(STATES, "Put each thing, creature or room into this state"),
            "set": Field(REFERENCES, "Set these flags"),
            "clear": Field(REFERENCES, "Clear these flags"),
            "add": Field(Table(NUMBER), "Add to each counter (or respect, life); it may be negative"),
            "reset": Field(Table(NUMBER), "Give each counter this value"),
            "score": Field(NUMBER, "Add to the score"),
            "start": Field(REFERENCES, "Start these timers, or start them again"),
            "stop": Field(REFERENCES, "Stop these timers"),
            "win": Field(Text(keeps_empty=True), "Win, with this text"),
            "lose": Field(Text(keeps_empty=True), "Lose, with this text"),
        },
        short="say",
        subtract="write 'add' with a negative number",
    )
)


def apply(play: Play, effect: Effect) -> None:
    match effect:
        case "say", passages:
            play.say(render(play, passages))
        case "make", entity, prop, value:
            play.state.set(entity, prop, value)
        case "move", thing, place:
            _move(play, thing, play.state.here if place == HERE else place)
        case "add", "respect", amount:
            change_respect(play, amount)
        case "add", name, amount:
            play.add(name, amount)
            if name == "score" and amount:
                play.emit("scored", points=amount)
        case "reset", name, value:
            play.set_number(name, value)
        case "timer", name, turns:
            play.state.set(name, "timer", turns)
            play.notes[f"timer {name}"] = True  # the turn that starts it does not count
        case "win", text:
            play.end("won", text or "You have won.")
        case "lose", text:
            play.end("lost", text or "You have lost.")
        case "refuse", passages:
            raise Setback(render(play, passages))


def _move(play: Play, thing: Thing, place: Any) -> None:
    if thing.kind != "item" and place is not None:
        play.move(thing, place)
    elif not encloses(play, thing, place):
        relocate(play, thing, place)


def read_effects(draft: Draft, entries: Iterable[Entry], timers: dict[str, int]) -> list[Effect]:
    for entry in entries:
        if entry.node.value in ("win", "lose"):
            draft.report.warn(entry.node, "bare-word", f"this only shows the word; write '{entry.node.value}: TEXT'")
    return [effect for entry in entries for key in entry for effect in _read(draft, key, entry[key], timers)]


def _read(draft: Draft, key: str, value: Any, timers: dict[str, int]) -> list[Effect]:
    match key:
        case "say" | "refuse":
            return [(key, read_prose(draft, value))]
        case "move":
            return [_read_move(draft, name, read_place(draft, place)) for name, place in value.items()]
        case "remove":
            return [_read_move(draft, name, None) for name in value]
        case "make":
            facts = [fact for name, state in value.items() for fact in read_state(draft, name, state)]
            return [("make", *each) for fact in facts for each in _with_implied(*fact)]
        case "set" | "clear":
            return [("make", read_flag(draft, name), "flag", key == "set") for name in value]
        case "add" | "reset":
            for name in value:
                if read_number(draft, name) in ("turns", "score"):
                    draft.report.error(
                        name, "read-only", "a rule cannot change 'turns', and changes the score with 'score'"
                    )
            return [(key, read_number(draft, name), amount) for name, amount in value.items()]
        case "score":
            return [("add", "score", value)]
        case "start" | "stop":
            names = [read_declared(draft, name, "timer", timers) for name in value]
            return [("timer", name, timers.get(name, 0) if key == "start" else 0) for name in names]
    return [(key, value)]


def _with_implied(entity: Any, prop: str, value: Any) -> list[tuple[Any, str, Any]]:
    """Nothing is both open and locked."""
    if (prop, value) in (("closed", False), ("locked", True)):
        return [(entity, "closed", value), (entity, "locked", value)]
    return [(entity, prop, value)]


def _read_move(draft: Draft, name: Node, place: Any) -> Effect:
    thing = draft.thing(name)
    if thing and thing.kind != "item" and isinstance(place, Thing):
        draft.report.error(name, "bad-place", "a creature or the player can only be moved to a room")
    elif thing and "door" in thing.traits:
        draft.report.error(name, "bad-place", "a door stays in its exit; open it with 'make'")
    elif thing is draft.world.player and place is None:
        draft.report.error(name, "bad-place", "the player must be in a room; end the game with 'lose'")
    return "move", thing, place
