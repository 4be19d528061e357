"""Text with `{gold}` or `{it}` in it."""

import re

from adventure.mechanics.amounts import counter_on_things, counters_on_things, plain_number, plain_numbers
from adventure.model.builder import WorldBuilder
from adventure.model.stage import Args, Context
from adventure.model.terms import Arg, Const, Get, Term
from adventure.model.things import Thing
from adventure.schema.nodes import Node
from adventure.schema.strings import fold, quoted

BRACES = re.compile(r"\{([^{}\n]{1,100})\}")


class Template(Term[str]):
    parts: tuple[Term[object], ...]

    def value(self, play: Context, args: Args) -> str:
        return "".join([str(part.value(play, args)) for part in self.parts])


class _Named(Term[str]):
    thing: Term[Thing]
    has_capital: bool

    def value(self, play: Context, args: Args) -> str:
        name = play.name(self.thing.value(play, args))
        return name.The if self.has_capital else name.the


def read_template(builder: WorldBuilder, text: str, at: Node) -> Term[str]:
    if "{" not in text:
        return Const(text)
    pieces = enumerate(BRACES.split(text))
    return Template(tuple(_filling(builder, piece, at) if index % 2 else Const(piece) for index, piece in pieces))


def _thing(builder: WorldBuilder, name: str) -> tuple[Term[Thing], tuple[Thing, ...]] | None:
    if things := builder.families.get(name):
        return Const(things[0]), (things[0],)
    found = [(Arg[Thing](index), things) for index, things in enumerate(builder.scope.things)]
    return dict(zip(("it", "other"), found, strict=False)).get(name)


def _filling(builder: WorldBuilder, written: str, at: Node) -> Term[object]:
    name = fold(written)
    owner, _, counter = name.rpartition(".")
    if (number := plain_number(builder, name)) is not None:
        return number
    if found := _thing(builder, name):
        return _Named(
            found[0], written.strip()[0].isupper() and (written.strip() != found[1][0].family if found[1] else True)
        )
    if (found := _thing(builder, owner)) and counter in counters_on_things(builder):
        prop = counter_on_things(counter)
        if not builder.world.starting(prop).keys().isdisjoint(found[1]):
            return Get(prop, found[0])
    _warn(builder, name, at)
    return Const(f"{{{written}}}")


def _warn(builder: WorldBuilder, name: str, at: Node) -> None:
    owner = name.rpartition(".")[0]
    things = ("it", "other")[: len(builder.scope.things)]
    counters = [
        f"{each}.{counter}"
        for each in dict.fromkeys([owner, *things])
        if each
        for counter in counters_on_things(builder)
    ]
    names = [each for each in (*plain_numbers(builder), *things, *counters, *builder.families) if each != name]
    if name.partition(".")[0] in {"it", "other", "number"}.difference(things):
        advice = f"there is no {quoted(name.partition('.')[0])} here"
    elif match := builder.report.suggest(name, names, 0.7):
        advice = f"did you mean {quoted(f'{{{match}}}')}?"
    elif _thing(builder, owner):
        advice = f"{quoted(owner)} has no such counter"
    else:
        return
    builder.report.warn(
        at, "unknown-braces", f"{quoted(f'{{{name}}}')} names nothing, so it is shown as typed; {advice}"
    )
