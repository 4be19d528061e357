"""Other ways to say which exit to take: `enter the lodge`, `climb the stairs`, `leave`."""

from collections.abc import Set
from functools import partial

from adventure.mechanics.exits import exits_here, exits_sentence, special_exits
from adventure.mechanics.movement import DIRECTION, GO
from adventure.mechanics.rules import ruled_actions
from adventure.mechanics.seats import SEAT
from adventure.mechanics.stub_verbs import stub
from adventure.model.builder import Mechanic
from adventure.model.effects import refuse
from adventure.model.events import Message
from adventure.model.properties import GAME
from adventure.model.stage import Context
from adventure.model.terms import Computed
from adventure.model.things import Thing
from adventure.model.verbs import ANYTHING, WORDS, Action
from adventure.parser.words import Lexicon, name_words

_WHICH_WAY = Message("which_way", "You will have to say which way. {exits}")
_STAIRS = {"stair", "stairs", "staircase", "steps", "ladder"}
_ENTER = "enter|board {0}; go|get|step|walk in|into|through|on|inside {0}"
_CLIMB = "climb|scale [on|onto|over|through] {0}"


def _going(exits: list[str]) -> list[Action] | None:
    return [Action(GO, (exits[0],))] if exits else None


def _exits_called(play: Context, words: Set[str]) -> list[str]:
    ways = special_exits(play.world, play.state.here)
    exits = exits_here(play)
    named = [way for way in exits if way in words or (way in ways and ways[way].aliases & words)]
    return named or [way for way in ("up", "down") if way in exits and _STAIRS & words]


def go_through(play: Context, thing: Thing) -> list[Action] | None:
    """A door, or something named like an exit, stands for that exit."""
    ways = special_exits(play.world, play.state.here)
    doors = [way for way in exits_here(play) if way in ways and ways[way].door is thing]
    return _going(doors or _exits_called(play, play.world.derived(Lexicon).words[thing]))


def go_unless_ruled(verb: str, play: Context, thing: Thing | None = None) -> list[Action] | None:
    has_rule = any(command.name == verb and args == (thing,) for command, args in ruled_actions(play))
    return None if has_rule or thing is None else go_through(play, thing)


def go_into(play: Context, place: str) -> list[Action] | None:
    graph = play.world.graph
    words = set(place.split())
    beyond = graph.exits(play.state.here)
    rooms = [way for way in exits_here(play) if words <= set(name_words(graph.label(beyond[way])))]
    return _going(_exits_called(play, words) or rooms)


def go_along(play: Context, direction: str, scenery: str) -> list[Action] | None:
    is_plain = direction in exits_here(play)
    return (not is_plain and go_into(play, scenery)) or _going([direction])


def go_inside_or_out(direction: str, play: Context) -> list[Action] | None:
    """That exit if there is one; or else the only exit, the only door, or the only way out on the level."""
    ways = special_exits(play.world, play.state.here)
    exits = exits_here(play)
    doors = [way for way in exits if way in ways and ways[way].door]
    level = [way for way in exits if way not in ("up", "down") and direction == "out"]
    choices = [direction] if direction in exits else exits if len(exits) == 1 else doors or level
    return _going(choices) if len(choices) == 1 else None


def go_plainly(direction: str, play: Context) -> list[Action]:
    """`in` or `out`, as an exit if there is any sense in that; or else as `enter` and `leave` are taken."""
    going = Action(GO, (direction,))
    here = play.state.here
    is_meant = direction in play.world.graph.exits(here) or direction in special_exits(play.world, here)
    if is_meant or play.state.get(SEAT, GAME) or going in ruled_actions(play) or isinstance(here, int):
        return [going]
    return go_inside_or_out(direction, play) or [going]


def _which_way(play: Context, *words: str) -> str:
    return play.world.say(_WHICH_WAY, exits=exits_sentence(play)).strip()


class ExitPhrases(Mechanic):
    verbs = (
        stub(
            "enter",
            _ENTER.format("THING"),
            "You can't get into {it.the}.",
            ANYTHING,
            redirect=partial(go_unless_ruled, "enter"),
        ),
        stub(
            "climb",
            f"{_CLIMB.format('THING')}; climb up|down THING; climb",
            "Climbing would get you nowhere.",
            ANYTHING,
            redirect=partial(go_unless_ruled, "climb"),
        ),
        # These catch what the commands above, and any rules on them, do not.
        *(
            stub(name, patterns, refuse(Computed(_which_way)), *slots, secret=True, redirect=redirect)
            for name, patterns, slots, redirect in (
                ("go along", "go|walk|run|climb|crawl|slide DIRECTION [of] WORDS", (DIRECTION, WORDS), go_along),
                ("go into", f"{_ENTER}; {_CLIMB}".format("WORDS"), (WORDS,), go_into),
                ("go in", "in", (), partial(go_plainly, "in")),
                ("go out", "out", (), partial(go_plainly, "out")),
                ("go inside", "go|get|step inside|indoors; enter|inside", (), partial(go_inside_or_out, "in")),
                (
                    "go outside",
                    "go|get|step outside|outdoors; leave|outside [the] [room]",
                    (),
                    partial(go_inside_or_out, "out"),
                ),
            )
        ),
    )
