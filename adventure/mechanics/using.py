"""`use`: whatever a thing is obviously for, so that nobody has to guess the verb."""

from adventure.mechanics.dialogue import GIVE
from adventure.mechanics.exit_phrases import go_through
from adventure.mechanics.light import TURN_ON
from adventure.mechanics.locks import IS_LOCKED, KEY_FITS, OPEN, UNLOCK
from adventure.mechanics.rule import Rule
from adventure.mechanics.rules import Rules, ruled_actions
from adventure.mechanics.stub_verbs import stub
from adventure.mechanics.things import PUT, WEAR
from adventure.model.builder import Mechanic
from adventure.model.stage import Context
from adventure.model.things import Thing
from adventure.model.verbs import ANYTHING, Action
from adventure.runtime.actions import candidates
from adventure.runtime.scope import in_view

_UNLOCKS = KEY_FITS & IS_LOCKED


def _obvious_use(play: Context, thing: Thing, other: Thing | None = None) -> list[Action] | None:
    other = None if other is thing else other
    things = {thing, other} - {None}
    ruled = [action for action in ruled_actions(play) if things <= set(action.args)]
    if any(command.name == "use" and set(args) == things for command, args in ruled):
        return None
    for key, lock in [(thing, other), (other, thing)] if other else [(thing, each) for each in in_view(play)]:
        if _UNLOCKS.holds(play, (lock, key)):
            return [Action(UNLOCK, (lock, key))]
    meanings = _meanings(play, ruled)
    if len(meanings) == 1 or (ruled and other):
        return (meanings or ruled)[:1]
    if other:
        return (
            [Action(GIVE if other.is_creature else PUT, (thing, other))]
            if other.is_creature or other.is_holder
            else None
        )
    for verb in (TURN_ON, WEAR, OPEN):
        if candidates(play, verb.slots[0], [thing]):
            return [Action(verb, (thing,))]
    return go_through(play, thing)


def _meanings(play: Context, actions: list[Action]) -> list[Action]:
    """One action for each different deed: rules that only talk do not count, and nor do other words for one rule."""
    rules = play.world.mechanic(Rules)
    deeds = dict[Rule, Action]()
    for action in actions:
        is_use = action.command.name != "use" and (action.command.idle or len(action.args) == 2)
        doing = [rule for rule in rules.about(play, action) if not rule.only_talks] if rules and is_use else []
        if doing:
            deeds.setdefault(doing[0], action)
    return list(deeds.values())


class Using(Mechanic):
    verbs = (
        stub(
            "use",
            "use|apply THING on|with|in|to OTHER; use|apply|operate THING",
            "You will have to say how to use {it.the}, or what to use it on.",
            ANYTHING,
            ANYTHING,
            summary="Do the obvious thing with it",
            redirect=_obvious_use,
        ),
    )
