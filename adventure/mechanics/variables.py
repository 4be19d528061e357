"""What a world keeps track of: flags, bounded counters, timers, the score, and the states of things."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Self

from adventure.model.builder import STATE, Clause, Mechanic, WorldBuilder
from adventure.model.conditions import AllOf, AnyOf, AtLeast, Condition, equals, is_set
from adventure.model.effects import Add, Effect, Report, Set
from adventure.model.events import Message
from adventure.model.properties import NUMBER, Property
from adventure.model.terms import Const, Get
from adventure.schema import shapes
from adventure.schema.nodes import Node
from adventure.schema.shapes import REFERENCES, Field, Number, Record, Table
from adventure.schema.strings import counted, fold, quoted

COUNTER = Record(
    "counter",
    {
        "start": Field(shapes.NUMBER, "Its first value (its minimum)"),
        "min": Field(shapes.NUMBER, "It never goes below this (0)"),
        "max": Field(shapes.NUMBER, "It never goes above this (100)"),
    },
    example="{start: 5, max: 10}",
)
FLAG = Property[str, bool]("flag", False, words={True: "set", False: "clear"})
TIMER = Property[str, int]("timer", 0, values=int)
#: The turn that starts a timer does not count.
JUST_SET = Property[str, bool]("timer just set", False, transient=True)
_BUILT_IN = ("turns", "score", "respect", "life")
_AMOUNTS = Table(shapes.NUMBER)
_SCORED = Message("scored", "[Your score goes {change} by {amount}.]")


def changed(counter: str) -> str:
    """The routine that follows a rule's adding to a counter."""
    return f"<changed {counter}>"


def _counter(builder: WorldBuilder, name: Node) -> Get[str, int]:
    return Get(NUMBER, Const(builder.declared(name, "counter", NUMBER)))


def _read_flags(builder: WorldBuilder, names: list[Node]) -> list[Condition]:
    return [is_set(FLAG, Const(builder.declared(name, "flag", FLAG))) for name in names]


def _read_comparisons(key: str, builder: WorldBuilder, amounts: dict[Node, int]) -> Iterator[Condition]:
    for name, amount in amounts.items():
        counter = _counter(builder, name)
        enough, too_much = AtLeast(counter, Const(amount)), AtLeast(counter, Const(amount + 1))
        yield {"at_least": enough, "below": ~enough, "equals": AllOf((enough, ~too_much))}[key]


def _read_is(builder: WorldBuilder, states: dict[Node, str]) -> Iterator[Condition]:
    for name, word in states.items():
        state = builder.states[word]
        tests = tuple(equals(Get(state.prop, Const(each)), state.value) for each in state.subjects(builder, name))
        yield tests[0] if len(tests) == 1 else AnyOf(tests)


def _read_make(builder: WorldBuilder, states: dict[Node, str]) -> Iterator[Effect]:
    for name, word in states.items():
        state = builder.states[word]
        for subject in state.subjects(builder, name):
            builder.made.add((word, subject))
            for prop, value in state.implies or [(state.prop, state.value)]:
                yield Set(Get(prop, Const(subject)), Const(value))


def _read_setting(value: bool, builder: WorldBuilder, names: list[Node]) -> list[Effect]:
    return [Set(Get(FLAG, Const(builder.declared(name, "flag", FLAG))), Const(value)) for name in names]


def _read_counting(afresh: bool, builder: WorldBuilder, amounts: dict[Node, int]) -> Iterator[Effect]:
    for name, amount in amounts.items():
        if fold(name.value) in ("turns", "score"):
            builder.report.error(name, "read-only", "a rule cannot change 'turns', and changes the score with 'score'")
        yield Add(_counter(builder, name), Const(amount), afresh)
        yield from () if afresh else builder.routines.get(changed(fold(name.value)), ())


def _read_score(builder: WorldBuilder, points: int) -> Iterator[Effect]:
    yield Add(Get(NUMBER, Const("score")), Const(points))
    if points:
        wording = {"change": "up" if points > 0 else "down", "amount": counted(abs(points), "point")}
        yield Report(_SCORED, {"points": Const(points)}, wording=wording)


def _read_timing(starts: bool, builder: WorldBuilder, names: list[Node]) -> Iterator[Effect]:
    for name in names:
        timer = builder.declared(name, "timer", TIMER)
        length = builder.world.bounds[TIMER].get(timer, [0])[-1]
        yield Set(Get(TIMER, Const(timer)), Const(length if starts else 0))
        yield Set(Get(JUST_SET, Const(timer)), Const(True))


class Variables(Mechanic):
    fields = {
        "world": {
            "flags": Field(REFERENCES, "Names that rules can set and clear; all start clear"),
            "counters": Field(Table(COUNTER), "Numbers that rules can change, each within bounds"),
            "timers": Field(Table(Number(1)), "Timers that rules can start, each with its length in turns"),
        },
        "condition": {
            "is": Clause(Table(STATE), "Each thing, creature or room is in this state", _read_is),
            "flag": Clause(REFERENCES, "All these flags are set", _read_flags, "flags"),
            **{
                key: Clause(_AMOUNTS, about, partial(_read_comparisons, key))
                for key, about in (
                    ("at_least", "Each counter (or score, respect, life, turns) is this or more"),
                    ("below", "Each is less than this"),
                    ("equals", "Each is exactly this"),
                )
            },
        },
        "effect": {
            "make": Clause(Table(STATE), "Put each thing, creature or room into this state", _read_make),
            "set": Clause(REFERENCES, "Set these flags", partial(_read_setting, True)),
            "clear": Clause(REFERENCES, "Clear these flags", partial(_read_setting, False)),
            "add": Clause(
                _AMOUNTS, "Add to each counter (or respect, life); it may be negative", partial(_read_counting, False)
            ),
            "reset": Clause(_AMOUNTS, "Give each counter this value", partial(_read_counting, True)),
            "score": Clause(shapes.NUMBER, "Add to the score", _read_score),
            "start": Clause(REFERENCES, "Start these timers, or start them again", partial(_read_timing, True)),
            "stop": Clause(REFERENCES, "Stop these timers", partial(_read_timing, False)),
        },
    }

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world, entry = builder.world, builder.entry
        builder.declare(FLAG).update({fold(name.value): False for name in entry.get("flags", ())})
        for name, turns in entry.get("timers", {}).items():
            builder.declare(TIMER)[fold(name.value)] = 0
            world.bounds[TIMER][fold(name.value)] = range(turns + 1)
        for name, counter in entry.get("counters", {}).items():
            low, high = counter.get("min", 0), counter.get("max", 100)
            start = counter.get("start", low)
            if fold(name.value) in (*_BUILT_IN, *world.starting(NUMBER)):
                builder.report.error(name, "duplicate-id", f"there is already a number called {quoted(name.value)}")
            elif not low <= start <= high:
                message = f"a counter needs min <= start <= max, not {low}, {start}, {high}"
                builder.report.error(name, "bad-bounds", message)
            world.add_number(fold(name.value), start, low, high)
        effects = [each for rule in entry.get("rules", ()) for each in rule.get("do", []) + rule.get("instead", [])]
        world.add_number("score", 0, -(10**12), 10**12, shown=any("score" in effect for effect in effects))
        return None
