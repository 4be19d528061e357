"""What rules can say about where things are, and how they move them."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from adventure.mechanics.creatures import seen_to_move
from adventure.mechanics.liquids import appearing, draining
from adventure.mechanics.seats import is_seat, seating
from adventure.mechanics.things import relocate
from adventure.model.builder import LOCATION, Clause, Mechanic, WorldBuilder
from adventure.model.code import Code
from adventure.model.conditions import AnyOf, Bound, Condition, OneOf, Same, is_set
from adventure.model.effects import NOTHING, Call, Effect, If, With, steps
from adventure.model.graph import RoomId
from adventure.model.places import IS_BACKDROP_HERE, Inside, carried, nearby
from adventure.model.properties import WORN
from adventure.model.routines import LEAPING, move_creature, move_player
from adventure.model.selections import Selection, joined
from adventure.model.stage import SEEN_FROM
from adventure.model.terms import HERE, PLAYER, Const, Term, place_of
from adventure.model.things import Place, Thing
from adventure.parser.words import name_words
from adventure.runtime.scope import all_carried
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import REFERENCES, Many, Table
from adventure.schema.strings import fold, quoted

_MANY_THINGS = 30
_CAN_HOLD = attrgetter("can_hold")
NOWHERE: Term[Place] = Const(None)
Places = Term[Place] | Selection[RoomId] | Selection[Thing]


class Has(AnyOf):
    """The player carries one of these things."""

    things: tuple[Thing, ...] = ()

    def source(self, code: Code) -> str:
        if len(self.things) < _MANY_THINGS:
            return super().source(code)
        return f"(not {code.name(frozenset(self.things))}.isdisjoint({code(all_carried)}(play)))"


def has_any(things: tuple[Thing, ...]) -> Has:
    return Has(tuple(carried(Const(thing)) for thing in things), things)


def _is_thing(builder: WorldBuilder, where: Node | Entry) -> bool:
    if isinstance(where, Entry) or (name := fold(where.value)) in builder.room_names:
        return False
    is_kind = name.partition(" ")[0] == "any" and name[4:] not in builder.world.regions
    return name in builder.families or name in ("it", "other", "anything", "anyone") or is_kind


def _read_in(builder: WorldBuilder, places: list[Node | Entry]) -> list[Condition]:
    seats = [where for where in places if isinstance(where, Node) and _is_thing(builder, where)]
    rooms = [
        room for where in places if not any(where is each for each in seats) for room in builder.region(where).members
    ]
    tests = [builder.with_trait(name, "enterable").meets(is_seat) for name in seats]
    return [joined([*([OneOf(HERE, frozenset(rooms))] if rooms or not tests else []), *tests], every=False)]


def _read_has(builder: WorldBuilder, names: list[Node]) -> Iterator[Condition]:
    for things in map(builder.select, names):
        if things.argument or things.every:
            yield things.meets(carried)
        else:
            yield has_any(things.members)


def _read_wears(builder: WorldBuilder, names: list[Node]) -> list[Condition]:
    return [builder.with_trait(name, "wearable").meets(partial(is_set, WORN)) for name in names]


def _read_places(builder: WorldBuilder, where: Node | Entry) -> Places:
    name = "" if isinstance(where, Entry) else fold(where.value)
    report = builder.report
    if isinstance(where, Node) and _is_thing(builder, where):
        named = builder.select(where)
        if not (holders := named.only(_CAN_HOLD)).members and named.members:
            report.error(where, "missing-trait", f"{quoted(where.value)} needs 'is: container' or 'is: supporter'")
        return PLAYER if holders.members == (builder.world.player,) and not holders.argument else holders
    if isinstance(where, Node) and name in builder.room_names and any(map(_CAN_HOLD, builder.families.get(name, ()))):
        report.error(
            where, "ambiguous", f"{quoted(where.value)} is both a room and a thing that can hold others; rename one"
        )
    if isinstance(where, Entry) or name in builder.room_names or name.removeprefix("any ") in builder.world.regions:
        return builder.region(where)
    if name not in ("here", "nowhere"):
        known = [*builder.room_names, *builder.world.regions, *builder.families, "here", "nowhere"]
        report.unknown(where, "place", where.value, known)
    return HERE if name == "here" else NOWHERE


def _is_at(builder: WorldBuilder, places: Places, thing: Term[Thing]) -> Condition:
    backdrops = builder.world.relations[SEEN_FROM]
    fixed = thing.fixed if isinstance(thing, Const) else None
    if places == HERE:
        may_be_backdrop = fixed in backdrops or (backdrops and not fixed)
        return nearby(thing) | Bound((thing,), IS_BACKDROP_HERE) if may_be_backdrop else nearby(thing)
    if isinstance(places, Term):
        return Same(place_of(thing), places)
    if fixed is builder.world.player and any(isinstance(each, Thing) for each in places.members):
        return places.meets(is_seat)
    if places.argument or len(places.members) == 1:
        return places.meets(partial(Same, place_of(thing)))
    return OneOf(place_of(thing), frozenset(places.members))


def _read_at(builder: WorldBuilder, places: dict[Node, Node | Entry]) -> Iterator[Condition]:
    for name, where in places.items():
        yield builder.select(name).meets(partial(_is_at, builder, _read_places(builder, where)))


def _read_move(builder: WorldBuilder, moves: dict[Node, Node | Entry]) -> Iterator[Effect]:
    # Those who travel with the player are not seen to go.
    is_told = not any(builder.families.get(fold(name.value)) == [builder.world.player] for name in moves)
    for name, where in moves.items():
        places = _read_places(builder, where)
        if isinstance(places, Term):
            yield _moving(builder, name, places, is_told)
            continue
        if len(places.members) > 1 and not places.argument:
            builder.report.error(name, "ambiguous", "this could be moved to any of several places; name one")
        holders = tuple(each for each in places.members if isinstance(each, Thing))
        yield places.undergoes(lambda place: _moving(builder, name, place, is_told, holders))  # noqa: B023


def _read_remove(builder: WorldBuilder, names: list[Node]) -> list[Effect]:
    return [_moving(builder, name, NOWHERE) for name in names]


def _obstacle(builder: WorldBuilder, place: Term[Place], holders: tuple[Thing, ...], thing: Thing) -> str:
    """Why a thing cannot be moved there."""
    is_player = thing is builder.world.player
    is_held = bool(holders) or place == PLAYER
    if "door" in thing.traits:
        return "a door stays in its exit; open it with 'make'"
    if thing in builder.world.relations[SEEN_FROM]:
        return "scenery that is at a whole region stays there"
    if "liquid" in thing.traits and place != NOWHERE and not any("container" in each.traits for each in holders):
        return "a liquid can only be in a container"
    if is_player and place == NOWHERE:
        return "the player must be in a room; end the game with 'lose'"
    if is_held and not thing.is_item and not (is_player and any("enterable" in each.traits for each in holders)):
        return "a creature or the player can only be moved to a room"
    return ""


def _moving(
    builder: WorldBuilder, name: Node, place: Term[Place], is_told: bool = True, holders: tuple[Thing, ...] = ()
) -> Effect:
    copies = builder.families.get(fold(name.value), [])
    is_liquid = bool(copies) and "liquid" in copies[0].traits
    named = builder.select(name) if is_liquid else builder.select_for_effect(name)
    obstacle = partial(_obstacle, builder, place, holders)
    if not (things := named.only(lambda thing: not obstacle(thing))).members:
        for thing in named.members[:1]:
            builder.report.error(name, "bad-place", obstacle(thing))
        return NOTHING
    if is_liquid:
        return draining(things.members) if place == NOWHERE else appearing(builder.world, copies[0], place)

    def put(thing: Term[Thing]) -> Effect:
        holder: Term[Thing] = place  # type: ignore[assignment]
        return (
            If(~Same(holder, thing) & ~Inside(holder, thing), relocate(thing, place))
            if holders
            else relocate(thing, place)
        )

    def send(creature: Term[Thing]) -> Effect:
        names = [creature.fixed.name, *creature.fixed.aliases] if isinstance(creature, Const) else []
        mentions = {f"{{{fold(name.value)}", *(word for each in names for word in name_words(each)[-1:])}
        is_news = is_told and mentions.isdisjoint(builder.scope.spoken)
        return (
            relocate(creature, place)
            if place == NOWHERE
            else (seen_to_move if is_news else move_creature)(creature, place)
        )

    def leap(player: Term[Thing]) -> Effect:
        if holders:
            return seating(holders, place)
        builder.leaps += [place.fixed] if isinstance(place, Const) else []
        leaping = steps(With((player, place), Call(LEAPING)), move_player(place))
        return If(~Same(place, HERE), leaping) if builder.kinds["enterable"] else leaping

    solids = things.only(lambda thing: thing.is_item and (place == NOWHERE or "liquid" not in thing.traits))
    creatures = things.only(lambda thing: thing.is_creature)
    player = things.only(lambda thing: thing.kind == "pc")
    return steps(solids.undergoes(put), creatures.undergoes(send), player.undergoes(leap))


class Whereabouts(Mechanic):
    fields = {
        "condition": {
            "in": Clause(Many(LOCATION), "The player is in this room, region or thing, or one of these", _read_in),
            "has": Clause(REFERENCES, "The player carries all these things", _read_has),
            "wears": Clause(REFERENCES, "The player wears all these things", _read_wears),
            "at": Clause(
                Table(LOCATION),
                "Each thing is in a room or region, in or on a thing, with a creature, `here` or `nowhere`",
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
