"""Common verbs that do nothing until a rule gives them a meaning."""

from __future__ import annotations

from functools import partial
from typing import Any

from adventure.engine.commands import ANYTHING, WORDS, Command, Slot
from adventure.engine.feature import Feature
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.features.items import IN_HAND, can_hold
from adventure.features.looking import holdings, holdings_text
from adventure.features.openings import state_of

NOTHING = "Nothing obvious happens."
_SAY = "say|shout|whisper|answer|chant"


def reply(text: str, play: Play, *args: Any) -> None:
    if args and args[0] is play.player:
        text = "You think better of it."
    play.say(text.replace("{}", args[0].name.the) if args and isinstance(args[0], Thing) else text)


def keep_quiet(play: Play, *args: Any) -> None:
    """A `do` rule speaks in place of the stock reply."""


def gesture(name: str, patterns: str, text: str, *slots: Slot, **options: Any) -> Command:
    options.setdefault("summary", "Worth a try, now and then")
    summary, run = options.pop("summary"), options.pop("run", partial(reply, text))
    return Command(name, run, patterns, summary, *slots, idle=True, ruled=keep_quiet, **options)


def with_tool(verbs: str, text: str, more: str = "") -> Command:
    patterns = f"{verbs} THING with|using TOOL; {verbs} THING{more}"
    return gesture(verbs.partition("|")[0].split()[0], patterns, text, ANYTHING, IN_HAND)


def search(play: Play, thing: Thing) -> None:
    if play.state.get(thing, "closed"):
        play.say(state_of(thing, "closed"))
    else:
        found = holdings_text(holdings(play, [thing])) if can_hold(play, thing) else []
        play.say("\n".join(found) or "You find nothing of interest.")


class Gestures(Feature):
    commands = (
        gesture(
            "search",
            "search|rummage [in|through] THING; look|peer in|inside|into|under|behind|through|on THING",
            "",
            ANYTHING,
            run=search,
        ),
        gesture("push", "push|press|shove|move|slide [on] THING", NOTHING, ANYTHING),
        gesture("pull", "pull|tug|drag|yank [on|at] THING", NOTHING, ANYTHING),
        gesture("turn", "turn|twist|rotate|spin THING", NOTHING, ANYTHING),
        gesture("lift", "lift|raise [up] THING", "You find nothing of interest.", ANYTHING),
        gesture("touch", "touch|feel|pet|pat|stroke THING", "You feel nothing unexpected.", ANYTHING),
        gesture("shake", "shake|rattle THING", NOTHING, ANYTHING),
        gesture("knock", "knock|tap|rap [on|at] THING; knock", "There is no answer.", ANYTHING),
        gesture("listen", "listen|hear [to|at] THING; listen", "You hear nothing unexpected.", ANYTHING),
        gesture("smell", "smell|sniff THING; smell|sniff", "You smell nothing unexpected.", ANYTHING),
        gesture("taste", "taste|lick THING", "You taste nothing unexpected.", ANYTHING),
        gesture("drink", "drink|sip [from] THING; drink", "You are not that thirsty.", ANYTHING),
        gesture("wave", "wave [at|to] THING; wave", "You wave. Nothing comes of it.", ANYTHING),
        gesture("kiss", "kiss|hug|embrace THING", "This is not the moment.", ANYTHING),
        gesture("wake", "wake|rouse [up] THING; wake|rouse THING up; wake [up]", "There is no need.", ANYTHING),
        gesture("sit", "sit|lie [down] on|in|at THING; sit|lie [down]", "You rest a moment, and get up.", ANYTHING),
        with_tool("attack|hit|kick|break|smash|kill|fight|punch|strike", "Force will not help here."),
        with_tool("rub|polish|wipe|clean|dust|wash|scrub", "You give {} a rub. It is much the same."),
        with_tool("cut|slice|chop", "Cutting {} would do no good."),
        with_tool("burn", "That would be reckless.", "; set fire to THING"),
        with_tool("fill", "There is nothing to fill {} with."),
        with_tool("fix|repair|mend", "You can see no way to improve {}."),
        with_tool("dig [in|up]", "Digging would only make a hole.", "; dig"),
        gesture("tie", "tie|attach|fasten ITEM to|on|onto THING", "That would not hold.", IN_HAND, ANYTHING),
        gesture(
            "throw",
            "throw|toss|hurl ITEM at|to|in|into THING; throw|toss|hurl ITEM",
            "You decide to keep hold of {}.",
            IN_HAND,
            ANYTHING,
        ),
        gesture("show", "show ITEM to THING; show THING ITEM", "That stirs no interest.", IN_HAND, ANYTHING),
        gesture("say", f"{_SAY} WORDS to|into|at THING; {_SAY} WORDS", "Your words hang in the air.", WORDS, ANYTHING),
        gesture("jump", "jump|hop|leap", "You jump on the spot."),
        gesture("sleep", "sleep|nap|rest", "You are not tired."),
        gesture("sing", "sing|hum|whistle", "You manage a few bars."),
        gesture("swim", "swim|dive", "There is nowhere to swim."),
        gesture("think", "think", "A good habit. If it fails, there is always 'hint'."),
        gesture("stand", "stand [up]; get up", "You are on your feet."),
    )
