"""Bounded numbers, the world's own or on things."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Self

from adventure.mechanics.amounts import counter_on_things, plain_number, read_amount, read_owners
from adventure.model.amounts import span
from adventure.model.builder import Clause, Mechanic, WorldBuilder
from adventure.model.conditions import AllOf, AtLeast, Condition, Same, rolls_dice
from adventure.model.effects import Add, Effect
from adventure.model.properties import NUMBER, Variable
from adventure.model.selections import TYPED_NUMBER
from adventure.model.terms import Const, Get, Term
from adventure.schema import shapes
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import AMOUNT, Field, Record, Table
from adventure.schema.strings import fold, quoted

COUNTER = Record(
    "counter",
    {
        "start": Field(shapes.NUMBER, "Its first value (its minimum)"),
        "min": Field(shapes.NUMBER, "It never goes below this (0, or its start if that is less)"),
        "max": Field(shapes.NUMBER, "It never goes above this (100, or its start if that is more)"),
    },
    short="start",
    example="{start: 5, max: 10}",
)
_BUILT_IN = ("turns", "score", "respect", "life")
_AMOUNTS = Table(AMOUNT)
_ON_THING = {"counters": Field(Table(COUNTER), "Its own numbers, which rules know as `NAME.COUNTER` or `it.COUNTER`")}


def changed(counter: str) -> str:
    """The routine that follows a rule's adding to a counter."""
    return f"<changed {counter}>"


def note_typed_number(builder: WorldBuilder, amount: Term[int], partner: Term[int]) -> None:
    """Where the player's number meets another, every value that could make a difference is worth typing."""
    if amount == TYPED_NUMBER or TYPED_NUMBER in amount.children():
        low, high = (0, 0) if TYPED_NUMBER in (partner, *partner.children()) else span(partner, builder.world)
        if amount != TYPED_NUMBER:
            low, high = -high, -low
        builder.numbers_worth_typing.append(range(max(low - 1, 0), max(high + 2, 0)))


def _compared(key: str, builder: WorldBuilder, amount: Term[int], number: Term[int]) -> Condition:
    note_typed_number(builder, number, amount)
    note_typed_number(builder, amount, number)
    enough = AtLeast(number, amount)
    if key != "equals":
        return enough if key == "at_least" else ~enough
    if rolls_dice(enough):
        return Same(number, amount)
    if not isinstance(amount, Const):
        return AllOf((enough, AtLeast(amount, number)))
    # At either end of its range, one half of the test cannot fail.
    (least, most) = span(number, builder.world)
    no_more = ~AtLeast(number, Const(amount.fixed + 1))
    return no_more if amount.fixed == least else enough if amount.fixed == most else AllOf((enough, no_more))


def _is_on_things(builder: WorldBuilder, name: Node) -> bool:
    return "." in name.value and plain_number(builder, fold(name.value)) is None


def _read_comparisons(key: str, builder: WorldBuilder, amounts: dict[Node, int | Node]) -> Iterator[Condition]:
    for name, amount in amounts.items():
        compare = partial(_compared, key, builder, read_amount(builder, amount))
        if _is_on_things(builder, name):
            owners, prop = read_owners(builder, name, for_effect=False)
            yield owners.meets(lambda owner: compare(Get(prop, owner)))  # noqa: B023 - it is called at once
        else:
            yield compare(read_amount(builder, name))


def _read_counting(afresh: bool, builder: WorldBuilder, amounts: dict[Node, int | Node]) -> Iterator[Effect]:
    def adding[E: Hashable](amount: Term[int], counter: Get[E, int]) -> Effect:
        low, high = span(counter, builder.world)
        note_typed_number(builder, amount, counter if afresh else Const(0))
        if not afresh and TYPED_NUMBER in (amount, *amount.children()):
            builder.numbers_worth_typing.append(range(high - low + 1))
        return Add(counter, amount, afresh)

    for name, written in amounts.items():
        amount = read_amount(builder, written)
        folded = fold(name.value)
        if _is_on_things(builder, name):
            owners, prop = read_owners(builder, name, for_effect=True)
            builder.world.constants -= {Variable(prop, owner) for owner in owners.members}
            yield owners.undergoes(lambda owner: adding(amount, Get(prop, owner)))  # noqa: B023 - it is called at once
        elif folded in ("turns", "score") or not (
            plain_number(builder, folded) is None or folded in builder.world.starting(NUMBER)
        ):
            advice = "; change it with 'score'" if folded == "score" else ""
            builder.report.error(name, "read-only", f"a rule cannot add to {quoted(folded)} or reset it{advice}")
        else:
            yield adding(amount, Get(NUMBER, Const(builder.declared(name, "counter", NUMBER))))
            yield from () if afresh else builder.routines.get(changed(folded), ())


def _bounds(builder: WorldBuilder, name: Node, counter: Entry) -> tuple[int, int, int]:
    """Its start, least and most."""
    low = counter.get("min", min(counter.get("start", 0), 0))
    start = counter.get("start", low)
    high = counter.get("max", max(start, 100))
    if not low <= start <= high:
        builder.report.error(name, "bad-bounds", f"a counter needs min <= start <= max, not {low}, {start}, {high}")
    return start, low, max(low, high)


class Counters(Mechanic):
    fields = {
        "world": {"counters": Field(Table(COUNTER), "Numbers that rules can change, each within bounds")},
        "item": _ON_THING,
        "creature": _ON_THING,
        "condition": {
            key: Clause(_AMOUNTS, about, partial(_read_comparisons, key))
            for key, about in (
                ("at_least", "Each counter (or score, respect, life, turns, carried) is this or more"),
                ("below", "Each is less than this"),
                ("equals", "Each is exactly this"),
            )
        },
        "effect": {
            "add": Clause(
                _AMOUNTS, "Add to each counter (or respect, life); it may be negative", partial(_read_counting, False)
            ),
            "reset": Clause(_AMOUNTS, "Give each counter this value", partial(_read_counting, True)),
        },
    }

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        for name, counter in builder.entry.get("counters", {}).items():
            if fold(name.value) in (*_BUILT_IN, *world.starting(NUMBER)):
                builder.report.error(name, "duplicate-id", f"there is already a number called {quoted(name.value)}")
            world.add_number(fold(name.value), *_bounds(builder, name, counter))
        for thing, entry in builder.things.items():
            for name, counter in entry.get("counters", {}).items():
                prop = counter_on_things(fold(name.value))
                (start, low, high) = _bounds(builder, name, counter)
                builder.declare(prop)[thing], world.bounds[prop][thing] = start, range(low, high + 1)
                world.constants.add(Variable(prop, thing))
        return None
