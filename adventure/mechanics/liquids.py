"""Liquids. There is a portion of each for every container, which is either in that container or nowhere."""

from collections.abc import Hashable, Sequence
from typing import Self

from adventure import limits
from adventure.mechanics.things import FILLING, IS_PORTABLE
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import Bound, Condition, Defined, Static, any_of, equals
from adventure.model.effects import (
    Call,
    Case,
    Effect,
    FirstOf,
    If,
    Require,
    Set,
    Switch,
    With,
    first,
    refuse,
    report,
    steps,
)
from adventure.model.events import Message
from adventure.model.places import VISIBLE, Inside, carried, has_trait, is_closed, kept_by_creature, nearby
from adventure.model.properties import PLACE
from adventure.model.stage import Context, Stage
from adventure.model.terms import IT, OTHER, PLAYER, Const, Term, place_of
from adventure.model.things import Place, Thing
from adventure.model.verbs import ANYTHING, Action, ThingSlot, Verb
from adventure.runtime.scope import can_see
from adventure.schema.shapes import REFERENCE, Field
from adventure.schema.strings import fold

#: Relations: from a container to its portions, and from a source to a portion of its liquid.
_PORTIONS, _YIELDS = "portions", "yields"
_POURING = "<pouring>"
_EMPTYING = "<emptying>"
_DRAWING = "<drawing>"
_DRINKING = "<drinking>"
_IS_LIQUID = has_trait(IT, "liquid")
_IS_SOURCE = has_trait(IT, "source")
_NOT_LIQUID = Message("not_liquid", "{it.the} {it.is} not a liquid.")
_IS_EMPTY = Message("no_liquid", "There is no liquid in {it.the}.")
_SHUT = Message("vessel_closed", "{it.the} {it.is} closed.")
_WET = Message("vessel_filled", "{it.the} {it.is} full already.")
_DRY = Message("nothing_to_draw", "There is nothing to fill {it.the} with.")
_NOT_YOURS = Message("vessel_kept", "{it.the} {it.is} not yours to use.")


def _is_vessel(thing: Thing) -> bool:
    return "container" in thing.traits and "enterable" not in thing.traits


_IS_VESSEL = Static(_is_vessel, IT)


def _is_in(portion: Thing, vessel: Thing) -> Condition:
    return equals(place_of(Const(portion)), vessel)


def _portions(world: Stage, vessel: Thing) -> list[Thing]:
    return [each for each in world.relations[_PORTIONS].get(vessel, ()) if isinstance(each, Thing)]


def _portion(world: Stage, liquid: Thing, vessel: Thing) -> Thing:
    return next(each for each in _portions(world, vessel) if each.family == liquid.family)


def _gone(portion: Thing) -> Effect:
    return Set(place_of(Const(portion)), Const(None))


def appearing(world: Stage, liquid: Thing, vessel: Term[Place]) -> Effect:
    """For a rule. It takes the place of any other liquid there."""

    def appear(vessel: Thing) -> Effect:
        portion = _portion(world, liquid, vessel)
        others = (_gone(each) for each in _portions(world, vessel) if each is not portion)
        return steps(*others, Set(place_of(Const(portion)), Const(vessel)))

    vessels = [vessel.fixed] if isinstance(vessel, Const) else world.things
    return Switch(vessel, {each: appear(each) for each in vessels if _is_vessel(each)})


def draining(portions: Sequence[Thing]) -> Effect:
    """For a rule: one that is carried, or else one that is here, or else all."""
    cases = [Case(test(Const(each)), _gone(each)) for test in (carried, nearby) for each in portions]
    return FirstOf(cases if len(portions) > 1 else [], steps(*map(_gone, portions)))


def _from_what_is_here(play: Context, vessel: Thing, source: Thing | None = None) -> list[Action] | None:
    """A source or, for a container that stays where it is, a liquid that is carried."""
    relations = play.world.relations
    if source and "liquid" in source.traits:
        return [Action(POUR, (source, vessel))]
    sources = [] if source else [each for each in relations[_YIELDS] if isinstance(each, Thing) and can_see(play, each)]
    return [Action(FILL, (vessel, sources[0]))] if sources else None


POUR = Verb(
    "pour",
    "pour|empty|tip|splash|put [out] LIQUID on|onto|over|in|into THING; pour|empty|tip|spill|drop [out|away] LIQUID; "
    "pour|tip LIQUID out|away",
    "Pour it on or into something, or away",
    [ThingSlot(_IS_LIQUID, particular=True), ANYTHING],
    requires=[Require(_IS_LIQUID, _NOT_LIQUID)],
    effects=[Call(_POURING)],
    careless=True,
    elective=True,
)
EMPTY = Verb(
    "empty",
    "empty|pour|tip [out] CONTAINER on|onto|over|in|into THING; "
    "empty|pour|tip [out] CONTAINER; empty|tip CONTAINER out",
    "Pour out what is in it",
    [ThingSlot(_IS_VESSEL, particular=True), ANYTHING],
    effects=[Call(_EMPTYING)],
    careless=True,
    elective=True,
)
FILL = Verb(
    "fill from",
    "fill|refill [up] CONTAINER from|with|at|in SOURCE; fill|refill [up] CONTAINER; "
    "fill CONTAINER up; dip CONTAINER in|into SOURCE",
    "Fill a container with a liquid",
    [ThingSlot(_IS_VESSEL, held=True, particular=True), ANYTHING],
    effects=[Call(_DRAWING)],
    redirect=_from_what_is_here,
    direct=Defined("fills directly", (IT, OTHER)),
    elective=True,
)
DRINK = Verb(
    "drink liquid",
    "drink|sip|quaff|swallow [from] LIQUID",
    "Drink it",
    [ThingSlot(_IS_LIQUID | _IS_SOURCE | _IS_VESSEL, particular=True)],
    effects=[Call(_DRINKING)],
    elective=True,
)


def _filling(world: Stage, vessel: Thing, liquid: Thing) -> Effect:
    portion = _portion(world, liquid, vessel)
    is_wet = any_of(_is_in(each, vessel) for each in _portions(world, vessel))
    filled = report("filled", "You fill {item.the} with {liquid}.", item=IT, liquid=Const(portion))
    requirements = Require(~is_closed(IT), _SHUT), Require(~is_wet, _WET), Call(FILLING)
    return With(
        (Const(vessel), Const(vessel)), steps(*requirements, Set(place_of(Const(portion)), Const(vessel)), filled)
    )


def _pouring(world: Stage, portion: Thing, vessel: Thing, vessels: Sequence[Thing]) -> Effect:
    lifting = steps(
        Require(IS_PORTABLE, Message("vessel_fixed", "You can't tip {it.the}.")),
        If(~carried(IT), first("take", IT)),
        Require(carried(IT) & _is_in(portion, vessel), Const(""), stands=True),
    )
    spilling = If(
        equals(OTHER, None),
        report("spilt", "You pour {item.the} away.", item=IT),
        report("poured", "You pour {item.the} on {target.the}.", item=IT, target=OTHER),
    )
    into = {each: _filling(world, each, portion) for each in vessels}
    return steps(With((Const(vessel),), lifting), Switch(OTHER, into, spilling), _gone(portion))


def _with_its_liquid(world: Stage, vessel: Thing, verb: str, target: Term[object], empty: Effect) -> Effect:
    cases = [Case(_is_in(each, vessel), first(verb, Const(each), target)) for each in _portions(world, vessel)]
    return With((Const(vessel), target), steps(Require(~is_closed(IT), _SHUT), FirstOf(cases, empty)))


class Liquids(Mechanic):
    fields = {"item": {"source": Field(REFERENCE, "The liquid that containers can be filled with here, without end")}}
    traits = {"liquid": ("fixed",)}
    verbs = (FILL, POUR, EMPTY, DRINK)

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        sources = _read_sources(builder)
        if not (liquids := list(dict.fromkeys(fold(each.family) for each in builder.kinds["liquid"]))):
            return None
        vessels = [thing for thing in world.things if _is_vessel(thing)]
        if len(liquids) * len(vessels) ** 2 > limits.LIQUID_PAIRS:
            message = f"too many containers for a world with liquids: the limit is {limits.LIQUID_PAIRS:,} ways to pour"
            builder.report.stop(builder.things[vessels[-1]].node, "limit", message)
        for liquid in liquids:
            _share_out(builder, liquid, vessels)
        portions = {each: vessel for vessel in vessels for each in _portions(world, vessel)}

        pouring = {each: _pouring(world, each, vessel, vessels) for each, vessel in portions.items()}
        builder.on(_POURING, Switch(IT, pouring, refuse(_NOT_LIQUID)))
        emptying = {each: _with_its_liquid(world, each, POUR.name, OTHER, refuse(_IS_EMPTY)) for each in vessels}
        builder.on(_EMPTYING, Switch(IT, emptying, refuse(_IS_EMPTY)))
        builder.on(
            _DRAWING, Switch(IT, {each: _drawing(world, each, sources, portions) for each in vessels}, refuse(_DRY))
        )
        in_view = any_of(Bound((Const(source),), VISIBLE) for source in sources)
        world.definitions["fills directly"] = ~has_trait(OTHER, "liquid") & ~(equals(OTHER, None) & in_view)

        sip = report("drank", "You drink {item.the}.", item=IT)
        drinking: dict[Hashable, Effect] = {
            each: steps(Require(~kept_by_creature(IT), _NOT_YOURS), _gone(each), sip) for each in portions
        }
        drinking |= {
            each: _with_its_liquid(world, each, DRINK.name, Const(None), refuse(_IS_EMPTY)) for each in vessels
        }
        drinking |= dict.fromkeys(sources, report("drank_from", "You drink from {item.the}.", item=IT))
        builder.on(_DRINKING, Switch(IT, drinking, refuse(_NOT_LIQUID)))
        return cls()


def _drawing(world: Stage, vessel: Thing, sources: dict[Thing, Thing], portions: dict[Thing, Thing]) -> Effect:
    """From a source or another container; with neither named, from one that is carried."""
    others = {each: holder for each, holder in portions.items() if holder is not vessel}
    to_hand = [Case(Inside(Const(each), PLAYER, unshut=True), first(POUR.name, Const(each), IT)) for each in others]
    cases: dict[Hashable, Effect] = {None: FirstOf([] if vessel.portable else to_hand, refuse(_DRY))}
    cases |= {
        each: _with_its_liquid(world, each, POUR.name, Const(vessel), refuse(_IS_EMPTY)) for each in others.values()
    }
    cases |= {source: _filling(world, vessel, liquid) for source, liquid in sources.items()}
    return Switch(OTHER, cases, refuse(Message("not_a_source", "There is nothing to be had from {other.the}.")))


def _read_sources(builder: WorldBuilder) -> dict[Thing, Thing]:
    """A source answers to its liquid's name too."""
    sources = {}
    for thing, entry in builder.things.items():
        for liquid in builder.with_trait(entry["source"], "liquid").members[:1] if "source" in entry else ():
            sources[thing], builder.world.relations[_YIELDS][thing] = liquid, (liquid,)
            thing.aliases, thing.traits = (*thing.aliases, liquid.name), thing.traits | {"source"}
    return sources


def _share_out(builder: WorldBuilder, liquid: str, vessels: Sequence[Thing]) -> None:
    from copy import copy  # slow to import, and most worlds have no liquids

    world = builder.world
    written = builder.families[liquid]
    places = world.starting(PLACE)
    entry = builder.things[written[0]]
    by_place = {places[each]: each for each in written}
    if len(by_place) < len(written) or not by_place.keys() <= {None, *vessels}:
        message = "a liquid starts in a container, once in each; for a pool or a tap, give an item a 'source'"
        builder.report.error(entry.node, "bad-place", message)
    for vessel in vessels:
        if not (portion := by_place.get(vessel) or by_place.pop(None, None)):
            portion = copy(written[0])
            portion.order = len(world.things)
            places[portion] = None
            builder.things[portion], world.sources[portion] = entry, world.sources[written[0]]
            for things in (
                world.things,
                written,
                *(builder.kinds[kind] for kind in ("thing", "item", *portion.traits) if kind in builder.kinds),
            ):
                things.append(portion)
        portion.origin = f"{fold(vessel.id)} #1"
        portion.id = f"{portion.family} @{portion.origin}"
        world.relations[_PORTIONS][vessel] = (*_portions(world, vessel), portion)
