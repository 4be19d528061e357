"""Common verbs that only reply, until a rule gives them a meaning."""

from collections.abc import Callable, Sequence

from adventure.mechanics.things import IN_HAND
from adventure.model.builder import Mechanic
from adventure.model.effects import Display, Effect, If, Say, worded
from adventure.model.events import Message, Text, holdings_text
from adventure.model.places import is_a
from adventure.model.properties import CLOSED
from adventure.model.stage import Args, Context
from adventure.model.terms import IT, Computed
from adventure.model.things import Thing
from adventure.model.verbs import A_NUMBER, ANYTHING, WORDS, Action, Slot, ThingSlot, Verb
from adventure.runtime.scope import holdings

NOTHING = Message("nothing_happens", "Nothing obvious happens.")
_FOUND_NOTHING = Message("found_nothing", "You find nothing of interest.")
_ON_ONESELF = Message("on_oneself", "You think better of it.")
_SHUT = Message("search_closed", "{it.the} {it.is} closed.")
_FELT = Message("touch", "You feel nothing unexpected.")
_PETTED = Message("petted", "{it.the} {it.is} not used to that.")
_SAY = "say|shout|whisper|answer|chant"


class _Reply(Display):
    message: Message

    def show(self, play: Context, args: Args) -> None:
        message = _ON_ONESELF if args and args[0] is play.player else self.message
        play.events.append(Text("said", worded(play, message, args)))


def stub(
    name: str,
    patterns: str,
    reply: str | Message | Effect,
    *slots: Slot,
    summary: str = "Worth a try, now and then",
    secret: bool = False,
    redirect: Callable[..., Sequence[Action] | None] | None = None,
) -> Verb:
    """A `do` rule speaks in place of its reply. A secret one that redirects is only another way to say something."""
    if not isinstance(reply, Effect):
        reply = _Reply(Message(name, reply) if isinstance(reply, str) else reply)
    shorthand = secret and redirect is not None
    return Verb(
        name, patterns, summary, slots, True, secret, effects=[reply], ruled=[], redirect=redirect, shorthand=shorthand
    )


def with_tool(verbs: str, reply: str, more: str = "") -> Verb:
    patterns = f"{verbs} THING with|using TOOL; {verbs} THING{more}"
    return stub(verbs.partition("|")[0].split()[0], patterns, reply, ANYTHING, IN_HAND)


def _search(play: Context, thing: Thing) -> str:
    say = play.world.say
    if play.state.get(CLOSED, thing):
        return say(_SHUT, it=play.name(thing))
    return "\n".join(holdings_text(say, holdings(play, ([thing] if thing.is_holder else [])))) or say(_FOUND_NOTHING)


class StubVerbs(Mechanic):
    verbs = (
        stub(
            "search",
            "search|rummage [in|through] THING; look|peer in|inside|into|under|behind|through|on THING",
            Say(Computed(_search)),
            ThingSlot(details=True),
        ),
        stub("push", "push|press|shove|move|slide [on] THING", NOTHING, ANYTHING),
        stub("pull", "pull|tug|drag|yank [on|at] THING", NOTHING, ANYTHING),
        stub("turn", "turn|twist|rotate|spin THING", NOTHING, ANYTHING),
        stub("turn to", "turn|set|twist|rotate|spin|adjust THING to NUMBER", NOTHING, ANYTHING, A_NUMBER),
        stub("lift", "lift|raise [up] THING", _FOUND_NOTHING, ANYTHING),
        stub(
            "touch",
            "touch|feel|pet|pat|stroke THING",
            If(is_a(IT, "is_creature"), _Reply(_PETTED), _Reply(_FELT)),
            ANYTHING,
        ),
        stub("shake", "shake|rattle THING", NOTHING, ANYTHING),
        stub("knock", "knock|tap|rap [on|at] THING; knock", "There is no answer.", ANYTHING),
        stub("listen", "listen|hear [to|at] THING; listen", "You hear nothing unexpected.", ANYTHING),
        stub("smell", "smell|sniff THING; smell|sniff", "You smell nothing unexpected.", ANYTHING),
        stub("taste", "taste|lick THING", "You taste nothing unexpected.", ANYTHING),
        stub("drink", "drink|sip [from] THING; drink", "You are not that thirsty.", ANYTHING),
        stub("wave", "wave [at|to] THING; wave", "You wave. Nothing comes of it.", ANYTHING),
        stub("kiss", "kiss|hug|embrace THING", "This is not the moment.", ANYTHING),
        stub("wake", "wake|rouse [up] THING; wake|rouse THING up; wake [up]", "There is no need.", ANYTHING),
        stub("sit", "sit|lie [down] on|in|at THING; sit|lie [down]", "You rest a moment, and get up.", ANYTHING),
        with_tool("attack|hit|kick|break|smash|kill|fight|punch|strike", "Force will not help here."),
        with_tool("rub|polish|wipe|clean|dust|wash|scrub", "You give {it.the} a rub. It is much the same."),
        with_tool("cut|slice|chop", "Cutting {it.the} would do no good."),
        with_tool("burn", "That would be reckless.", "; set fire to THING"),
        with_tool("fill", "There is nothing to fill {it.the} with."),
        with_tool("fix|repair|mend", "You can see no way to improve {it.the}."),
        with_tool("dig [in|up]", "Digging would only make a hole.", "; dig"),
        stub("tie", "tie|attach|fasten ITEM to|on|onto THING", "That would not hold.", IN_HAND, ANYTHING),
        stub(
            "throw",
            "throw|toss|hurl ITEM at|to|in|into THING; throw|toss|hurl ITEM",
            "You decide to keep hold of {it.the}.",
            IN_HAND,
            ANYTHING,
        ),
        stub("show", "show ITEM to THING; show THING ITEM", "That stirs no interest.", IN_HAND, ANYTHING),
        stub("say", f"{_SAY} WORDS to|into|at THING; {_SAY} WORDS", "Your words hang in the air.", WORDS, ANYTHING),
        stub("jump", "jump|hop|leap", "You jump on the spot."),
        stub("sleep", "sleep|nap|rest", "You are not tired."),
        stub("sing", "sing|hum|whistle", "You manage a few bars."),
        stub("swim", "swim|dive", "There is nowhere to swim."),
        stub("think", "think", "A good habit. If it fails, there is always 'hint'."),
        stub("stand", "stand [up]; get up", "You are on your feet."),
    )
