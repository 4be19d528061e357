"""The actions open to the player, listed from the command table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from adventure.engine.commands import Action, Command, Slot, ThingSlot
from adventure.engine.play import Play
from adventure.engine.scope import in_view
from adventure.engine.state import declaration_order
from adventure.engine.things import Thing


def one_of_each(things: Iterable[Thing]) -> list[Thing]:
    """Copies cannot be told apart by name, so the first stands for the rest."""
    firsts: dict[str, Thing] = {}
    for thing in sorted(things, key=declaration_order):
        firsts.setdefault(thing.label, thing)
    return list(firsts.values())


def candidates(play: Play, slot: Slot, things: Sequence[Thing]) -> Sequence[Any]:
    if isinstance(slot, ThingSlot):
        fitting = [thing for thing in things if slot.fits(play, thing)] if slot.fits else things
        return one_of_each(fitting) if len(fitting) > 1 else fitting
    return list(slot.options(play)) if slot.options else ()


def fillings(play: Play, command: Command, things: Sequence[Thing]) -> list[Action]:
    options = []
    for slot in command.slots:
        if not (found := candidates(play, slot, things)):
            return []
        options.append(found)
    return [(command, args) for args in product(*options)]


def active_commands(play: Play) -> list[Command]:
    world = play.world
    return [each for each in world.commands.values() if not each.idle and each.name not in world.unused_commands]


def offered(play: Play) -> list[Action]:
    return [action for hook in play.hooks.offer for action in hook(play)]


def possible_actions(play: Play) -> list[Action]:
    """Every action that might do something, in a stable order. Some may yet be refused."""
    things = in_view(play)
    actions = [action for command in active_commands(play) for action in fillings(play, command, things)]
    return list(dict.fromkeys(actions + offered(play)))


def would_accept(play: Play, action: Action) -> bool:
    mark, events, observed = len(play.state.journal), play.events, play.observed
    play.events, play.observed = [], False
    accepted = play.perform(*action)
    play.state.rollback(mark)
    play.events, play.observed = events, observed
    return accepted


def spell(action: Action) -> str:
    return action[0].spell(action[1])
