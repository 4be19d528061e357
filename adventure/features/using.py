"""`use`: whatever a thing is obviously for, so that nobody has to guess the verb."""

from __future__ import annotations

from adventure.engine.actions import offered
from adventure.engine.commands import ANYTHING, Action
from adventure.engine.feature import Feature
from adventure.engine.play import Play
from adventure.engine.scope import in_view
from adventure.engine.things import Thing
from adventure.features.creatures import is_creature
from adventure.features.gestures import gesture
from adventure.features.items import can_hold, can_wear
from adventure.features.light import is_off
from adventure.features.openings import can_open, can_unlock, keys_of
from adventure.features.passages import go_through
from adventure.features.rules import Rule, Rules


def obvious_use(play: Play, thing: Thing, other: Thing | None = None) -> list[Action] | None:
    things, commands = {thing, other} - {None}, play.world.commands
    ruled = [action for action in offered(play) if things <= set(action[1])]
    if any(command.name == "use" and set(args) == things for command, args in ruled):
        return None
    for key, lock in [(thing, other), (other, thing)] if other else [(thing, each) for each in in_view(play)]:
        if lock and key in keys_of(play, lock) and can_unlock(play, lock):
            return [(commands["unlock"], (lock, key))]
    meanings = _meanings(play, ruled)
    if len(meanings) == 1 or (ruled and other):
        return (meanings or ruled)[:1]
    if other:
        name = "give" if is_creature(play, other) else "put" if can_hold(play, other) else ""
        return [(commands[name], (thing, other))] if name else None
    for name, fits in (("turn on", is_off), ("wear", can_wear), ("open", can_open)):
        if fits(play, thing):
            return [(commands[name], (thing,))]
    return go_through(play, thing)


def _meanings(play: Play, actions: list[Action]) -> list[Action]:
    """One action for each different deed: rules that only talk do not count, and nor do other words for one rule."""
    rules, deeds = play.world.feature(Rules), dict[Rule, Action]()
    for command, args in actions:
        if rules and command.name != "use" and (command.idle or len(args) == 2):
            for rule in rules.about(play, command, args):
                if any(effect[0] not in ("say", "refuse") for effect in rule.effects):
                    deeds.setdefault(rule, (command, args))
                    break
    return list(deeds.values())


class Using(Feature):
    commands = (
        gesture(
            "use",
            "use|apply THING on|with|in|to OTHER; use|apply|operate THING",
            "You will have to say how to use {}, or what to use it on.",
            ANYTHING,
            ANYTHING,
            summary="Do the obvious thing with it",
            redirect=obvious_use,
        ),
    )
