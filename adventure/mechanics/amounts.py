"""Reading a number in a rule: a plain one, a counter's name, or dice."""

import re

from adventure import limits
from adventure.model.amounts import CARRIED, Dice, Negative
from adventure.model.builder import WorldBuilder
from adventure.model.properties import NUMBER, Property, Sort
from adventure.model.selections import TYPED_NUMBER, Selection
from adventure.model.terms import Const, Get, Term
from adventure.model.things import Thing
from adventure.schema.nodes import Node
from adventure.schema.strings import fold, listed, quoted

_ON_THINGS = "counter "


def counter_on_things(name: str) -> Property[Thing, int]:
    return Property.shared(_ON_THINGS + name, 0, Sort.THING, int)


def counters_on_things(builder: WorldBuilder) -> list[str]:
    return [name.removeprefix(_ON_THINGS) for name in builder.world.properties if name.startswith(_ON_THINGS)]


def plain_numbers(builder: WorldBuilder) -> dict[str, Term[int]]:
    """All that a single word can name here."""
    numbers: dict[str, Term[int]] = {"carried": CARRIED}
    numbers |= {name: Get(NUMBER, Const(name)) for name in builder.world.starting(NUMBER)}
    return numbers | {"number": TYPED_NUMBER} if builder.scope.has_number else numbers


def plain_number(builder: WorldBuilder, name: str) -> Term[int] | None:
    if name == "number" and builder.scope.has_number:
        return TYPED_NUMBER
    return Get(NUMBER, Const(name)) if name in builder.world.starting(NUMBER) else {"carried": CARRIED}.get(name)


def read_owners(builder: WorldBuilder, name: Node, for_effect: bool) -> tuple[Selection[Thing], Property[Thing, int]]:
    """Of `troll.health`, or `every monster.health`."""
    owner, _, counter = name.value.rpartition(".")
    named = (builder.select_for_effect if for_effect else builder.select)(name.holding(owner))
    prop = counter_on_things(fold(counter))
    owners = named.only(builder.world.starting(prop).__contains__)
    if fold(counter) not in counters_on_things(builder):
        builder.report.unknown(name, "counter", counter, counters_on_things(builder), "give things 'counters'")
    elif named.members and not owners.members:
        builder.report.error(name, "unknown-counter", f"{quoted(owner)} has no counter {quoted(counter)}")
    elif len(owners.members) < len(named.members) < len(builder.world.things):
        lacking = [quoted(thing.family) for thing in named.members if thing not in builder.world.starting(prop)]
        message = (
            f"{listed(lacking[:3])} {'has' if len(lacking) == 1 else 'have'} no {quoted(counter)}, so it counts as 0"
        )
        builder.report.warn(name, "missing-counter", message)
    return named if not for_effect else owners, prop


def read_amount(builder: WorldBuilder, amount: int | Node) -> Term[int]:
    if isinstance(amount, int):
        return Const(amount)
    name = fold(amount.value).removeprefix("+")
    if (number := plain_number(builder, name)) is not None:
        return number
    if name.startswith("-"):
        return Negative(read_amount(builder, amount.holding(name.lstrip("- "))))
    if dice := re.fullmatch(r"(\d{0,9})d(\d{1,9})(?: ?([-+]) ?(\d{1,9}))?", name):
        return _read_dice(builder, amount, int(dice[1] or 1), int(dice[2]), int(dice[3] + dice[4]) if dice[3] else 0)
    if "." in name:
        owners, prop = read_owners(builder, amount, for_effect=False)
        if len(owners.members) > 1 and not owners.argument:
            builder.report.error(amount, "ambiguous", f"{quoted(amount.value)} could be any of several numbers")
        return Get(prop, owners.argument or Const(owners.members[0])) if owners.members else Const(0)
    advice = (
        "'number' is what the player types for NUMBER in 'when'" if name == "number" else "declare it under 'counters'"
    )
    choices = [*plain_numbers(builder), *(f"it.{each}" for each in counters_on_things(builder) if builder.scope.things)]
    builder.report.unknown(amount, "counter", amount.value, choices, advice)
    return Const(0)


def _read_dice(builder: WorldBuilder, at: Node, count: int, sides: int, bonus: int) -> Term[int]:
    if not builder.scope.stream:
        builder.report.error(at, "misplaced-chance", "dice belong in a rule or an exit, so that looking throws none")
    if not (0 < count <= limits.DICE and sides > 0):
        builder.report.error(at, "bad-dice", f"throw from 1 to {limits.DICE} dice, each with 1 side or more")
    return Dice(builder.scope.stream, count, sides, bonus)
