"""What rules can say about where things are, and how they move them."""

from __future__ import annotations

from collections.abc import Iterator

from adventure.mechanics.things import relocate
from adventure.model.builder import LOCATION, Clause, Mechanic, WorldBuilder
from adventure.model.conditions import AnyOf, Condition, Same, is_set
from adventure.model.effects import Effect, If
from adventure.model.places import Inside, carried, nearby
from adventure.model.properties import WORN
from adventure.model.routines import move_creature, move_player
from adventure.model.terms import HERE, PLAYER, Const, Term, place_of
from adventure.model.things import Place, Thing
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import REFERENCES, Table
from adventure.schema.strings import fold, quoted

NOWHERE: Term[Place] = Const(None)


class Has(AnyOf):
    """The player carries one of these things."""

    things: tuple[Thing, ...] = ()


def either(tests: list[Condition]) -> Condition:
    return tests[0] if len(tests) == 1 else AnyOf(tuple(tests))


def _read_has(builder: WorldBuilder, names: list[Node]) -> list[Condition]:
    return [Has(tuple(carried(Const(thing)) for thing in things), things) for things in map(builder.family, names)]


def _read_wears(builder: WorldBuilder, names: list[Node]) -> list[Condition]:
    return [either([is_set(WORN, Const(thing)) for thing in builder.with_trait(name, "wearable")]) for name in names]


def _read_at(builder: WorldBuilder, places: dict[Node, Node | Entry]) -> Iterator[Condition]:
    for name, where in places.items():
        things, place = [Const(thing) for thing in builder.family(name)], _read_place(builder, where)
        yield either([nearby(thing) if place == HERE else Same(place_of(thing), place) for thing in things])


def _read_place(builder: WorldBuilder, where: Node | Entry) -> Term[Place]:
    if isinstance(where, Entry):
        return Const(builder.room(where))
    name, report = fold(where.value), builder.report
    if name in builder.room_names:
        if any(not thing.is_item or thing.is_holder for thing in builder.families.get(name, ())):
            message = f"{quoted(where.value)} is both a room and a thing that can hold others; rename one"
            report.error(where, "ambiguous", message)
        return Const(builder.room_names[name])
    if name in builder.families:
        holder = builder.thing(where)
        if holder and holder.is_item and not holder.is_holder:
            report.error(where, "missing-trait", f"{quoted(where.value)} needs 'is: container' or 'is: supporter'")
        return PLAYER if holder is builder.world.player else Const(holder)
    if name not in ("here", "nowhere"):
        report.unknown(where, "place", where.value, [*builder.room_names, *builder.families, "here", "nowhere"])
    return HERE if name == "here" else NOWHERE


def _read_move(builder: WorldBuilder, places: dict[Node, Node | Entry]) -> Iterator[Effect]:
    for name, where in places.items():
        yield from _moving(builder, name, _read_place(builder, where))


def _read_remove(builder: WorldBuilder, names: list[Node]) -> list[Effect]:
    return [effect for name in names for effect in _moving(builder, name, NOWHERE)]


def _moving(builder: WorldBuilder, name: Node, place: Term[Place]) -> Iterator[Effect]:
    thing, holder = builder.thing(name), place.fixed if isinstance(place, Const) else None
    if thing is None:
        return
    if not thing.is_item and (place == PLAYER or isinstance(holder, Thing)):
        builder.report.error(name, "bad-place", "a creature or the player can only be moved to a room")
    elif "door" in thing.traits:
        builder.report.error(name, "bad-place", "a door stays in its exit; open it with 'make'")
    elif thing is builder.world.player and place == NOWHERE:
        builder.report.error(name, "bad-place", "the player must be in a room; end the game with 'lose'")
    elif not thing.is_item and place != NOWHERE:
        yield move_player(place) if thing is builder.world.player else move_creature(Const(thing), place)
    elif not isinstance(holder, Thing):
        yield relocate(Const(thing), place)
    elif holder is not thing:
        yield If(~Inside(Const(holder), Const(thing)), relocate(Const(thing), place))


class Whereabouts(Mechanic):
    fields = {
        "condition": {
            "has": Clause(REFERENCES, "The player carries all these things", _read_has),
            "wears": Clause(REFERENCES, "The player wears all these things", _read_wears),
            "at": Clause(
                Table(LOCATION),
                "Each thing is in a room, in or on a thing, with a creature, `here` or `nowhere`",
                _read_at,
            ),
        },
        "effect": {
            "move": Clause(
                Table(LOCATION), "Move each thing (or `player`) to a room, a thing, `player` or `here`", _read_move
            ),
            "remove": Clause(REFERENCES, "Take these things out of the game", _read_remove),
        },
    }
