"""The steps in a world that may do lasting harm."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from adventure.engine.commands import Action
from adventure.engine.graph import RoomId
from adventure.engine.things import Thing
from adventure.engine.world import World
from adventure.features.conditions import leaves
from adventure.features.dialogue import Dialogue
from adventure.features.effects import Effect
from adventure.features.rules import Rule
from adventure.search.aims import SEE, Aim, every, some
from adventure.search.needs import Needs
from adventure.search.relevance import Relevance


class Risk(NamedTuple):
    ready: Aim  # what it takes to be able to do it
    is_deed: Callable[[Action], bool]  # besides walking


def risks(world: World) -> Iterator[Risk]:
    needs, relevance = world.derived(Needs), world.derived(Relevance)
    for entrances in needs.zones.entrances.values():
        for room, direction, to in entrances:
            if not _can_come_back(world, room, direction, to):
                yield Risk(every(needs.exit(room, direction)), _nothing)
    for rule in relevance.productive:
        if any(_may_harm(world, relevance, rule, effect) for effect in rule.effects):
            ready = some(every(needs.firing(rule, trigger)) for trigger in rule.triggers)
            yield Risk(ready, partial(_sets_off, rule, relevance))
    accepted = dialogue.accepted if (dialogue := world.feature(Dialogue)) else {}
    for thing in (thing for thing in world.things if thing in relevance.wanted):
        takers = [("reach", SEE, creature) for creature, things in accepted.items() if thing in things]
        for other in [("reach", SEE, thing)] * ("edible" in thing.traits) + takers:
            yield Risk(every([("reach", SEE, thing), other]), partial(_uses_up, thing))


def _can_come_back(world: World, room: RoomId, direction: str, to: RoomId) -> bool:
    """By the same door, or by an exit with nothing in its way; though one that had a guard may not open again."""
    out = world.ways.get(room, {}).get(direction)
    backs = [world.ways.get(to, {}).get(way) for way, back in world.graph.exits(to).items() if back == room]
    return bool(out) and any(not back or (not back.guard and out and back.door is out.door) for back in backs)


def _may_harm(world: World, relevance: Relevance, rule: Rule, effect: Effect) -> bool:
    match effect:
        case "move", thing, _:
            return world.initial["place"][thing] is not None or any(
                each[:3] == ("move", thing, None) for each in rule.effects
            )
        case "make", flag, "flag", True:
            # Closing off the rule that set it is a flag's usual work; closing off anything else is a risk.
            others = [other for other in relevance.consequential if other is not rule]
            tests = [(other.condition, other in relevance.productive) for other in others]
            tests += [(guard, True) for guard in relevance.guards] + [(dark, False) for dark in relevance.darkness]
            return any((("is", flag, "flag", True), False) in leaves(*test) for test in tests)
        case "make", _, prop, value:
            return (prop, value) not in (("closed", False), ("locked", False), ("on", True))
    return effect[0] not in ("win", "lose") and relevance.matters(effect)


def _nothing(action: Action) -> bool:
    return False


def _sets_off(rule: Rule, relevance: Relevance, action: Action) -> bool:
    return action[0] is relevance.spare or rule.concerns(action[0].name, action[1])


def _uses_up(thing: Thing, action: Action) -> bool:
    return action[0].name in ("take", "eat", "give") and action[1][0] is thing
