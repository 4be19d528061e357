"""Flags, timers, and the states and names of things."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Self

from adventure.model.builder import STATE, Clause, Mechanic, State, WorldBuilder
from adventure.model.conditions import ALWAYS, Condition, equals, is_set
from adventure.model.effects import Effect, Set, steps
from adventure.model.properties import NAME, Property
from adventure.model.terms import Const, Get, Term
from adventure.parser.words import name_words
from adventure.schema import shapes
from adventure.schema.nodes import Node
from adventure.schema.shapes import REFERENCES, Field, Number, Table
from adventure.schema.strings import fold, quoted

FLAG = Property[str, bool]("flag", False, words={True: "set", False: "clear"})
TIMER = Property[str, int]("timer", 0, values=int)
#: The turn that starts a timer does not count.
JUST_SET = Property[str, bool]("timer just set", False, transient=True)


def _read_flags(builder: WorldBuilder, names: list[Node]) -> list[Condition]:
    return [is_set(FLAG, Const(builder.declared(name, "flag", FLAG))) for name in names]


def _is_in(state: State, subject: Term[Hashable]) -> Condition:
    return equals(Get(state.prop, subject), state.value)


def _put_in(state: State, subject: Term[Hashable]) -> Effect:
    return steps(
        *(Set(Get(prop, subject), Const(value)) for prop, value in state.implies or [(state.prop, state.value)])
    )


def _read_is(builder: WorldBuilder, states: dict[Node, str | Node]) -> Iterator[Condition]:
    for name, word in states.items():
        if isinstance(word, str):
            yield builder.states[word].subjects(builder, name).meets(partial(_is_in, builder.states[word]))
        elif (kind := fold(word.value)) in builder.kinds:
            yield builder.select(name).only(set(builder.kinds[kind]).__contains__).meets(lambda thing: ALWAYS)
        else:
            builder.report.unknown(word, "state", word.value, [*builder.states, *builder.kinds])


def _read_make(builder: WorldBuilder, states: dict[Node, str | Node]) -> Iterator[Effect]:
    for name, word in states.items():
        if isinstance(word, Node):
            builder.report.unknown(word, "state", word.value, builder.states)
            continue
        subjects = builder.states[word].subjects(builder, name)
        builder.made.update((word, subject) for subject in subjects.members)
        yield subjects.undergoes(partial(_put_in, builder.states[word]))


def _read_rename(builder: WorldBuilder, names: dict[Node, str]) -> Iterator[Effect]:
    for name, new in names.items():
        if not name_words(new):
            builder.report.error(name, "bad-name", f"{quoted(new)} cannot be typed; give it a word for a name")
        yield builder.select_for_effect(name).undergoes(lambda thing: Set(Get(NAME, thing), Const(new)))  # noqa: B023


def _read_setting(value: bool, builder: WorldBuilder, names: list[Node]) -> list[Effect]:
    return [Set(Get(FLAG, Const(builder.declared(name, "flag", FLAG))), Const(value)) for name in names]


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
            "timers": Field(Table(Number(1)), "Timers that rules can start, each with its length in turns"),
        },
        "condition": {
            "is": Clause(Table(STATE), "Each thing, creature or room is in this state, or of this kind", _read_is),
            "flag": Clause(REFERENCES, "All these flags are set", _read_flags, "flags"),
        },
        "effect": {
            "make": Clause(Table(STATE), "Put each thing, creature or room into this state", _read_make),
            "rename": Clause(Table(shapes.NAME), "Give each thing a new name", _read_rename),
            "set": Clause(REFERENCES, "Set these flags", partial(_read_setting, True)),
            "clear": Clause(REFERENCES, "Clear these flags", partial(_read_setting, False)),
            "start": Clause(REFERENCES, "Start these timers, or start them again", partial(_read_timing, True)),
            "stop": Clause(REFERENCES, "Stop these timers", partial(_read_timing, False)),
        },
    }

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        builder.declare(FLAG).update({fold(name.value): False for name in builder.entry.get("flags", ())})
        for name, turns in builder.entry.get("timers", {}).items():
            builder.declare(TIMER)[fold(name.value)] = 0
            builder.world.bounds[TIMER][fold(name.value)] = range(turns + 1)
        return None
