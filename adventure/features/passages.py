"""Other ways to say which exit to take: `enter the lodge`, `climb the stairs`, `leave`."""

from __future__ import annotations

from collections.abc import Set
from functools import partial

from adventure.engine.actions import offered
from adventure.engine.commands import ANYTHING, WORDS, Action, Refusal
from adventure.engine.feature import Feature
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.features.gestures import gesture
from adventure.features.movement import DIRECTION, exits_here
from adventure.features.ways import exits_sentence
from adventure.parser.words import Lexicon, name_words

_STAIRS = {"stair", "stairs", "staircase", "steps", "ladder"}
_ENTER = "enter|board {0}; go|get|step|walk in|into|through|on|inside {0}"
_CLIMB = "climb|scale [on|onto|over|through] {0}"


def _going(play: Play, exits: list[str]) -> list[Action] | None:
    return [(play.world.commands["go"], (exits[0],))] if exits else None


def _exits_called(play: Play, words: Set[str]) -> list[str]:
    ways, exits = play.world.ways.get(play.state.here, {}), exits_here(play)
    named = [way for way in exits if way in words or (way in ways and ways[way].aliases & words)]
    return named or [way for way in ("up", "down") if way in exits and _STAIRS & words]


def go_through(play: Play, thing: Thing) -> list[Action] | None:
    """A door, or something named like an exit, stands for that exit."""
    ways = play.world.ways.get(play.state.here, {})
    doors = [way for way in exits_here(play) if way in ways and ways[way].door is thing]
    return _going(play, doors or _exits_called(play, play.world.derived(Lexicon).words[thing]))


def go_unless_ruled(verb: str, play: Play, thing: Thing | None = None) -> list[Action] | None:
    has_rule = (play.world.commands[verb], (thing,)) in offered(play)
    return None if has_rule or thing is None else go_through(play, thing)


def go_into(play: Play, place: str) -> list[Action] | None:
    graph, words = play.world.graph, set(place.split())
    beyond = graph.exits(play.state.here)
    rooms = [way for way in exits_here(play) if words <= set(name_words(graph.label(beyond[way])))]
    return _going(play, _exits_called(play, words) or rooms)


def go_along(play: Play, direction: str, scenery: str) -> list[Action] | None:
    is_plain = direction in exits_here(play)
    return (not is_plain and go_into(play, scenery)) or _going(play, [direction])


def go_inside_or_out(direction: str, play: Play) -> list[Action] | None:
    """That exit if there is one; or else the only exit, or the only door."""
    ways, exits = play.world.ways.get(play.state.here, {}), exits_here(play)
    doors = [way for way in exits if way in ways and ways[way].door]
    choices = [direction] if direction in exits else exits if len(exits) == 1 else doors
    return _going(play, choices) if len(choices) == 1 else None


def ask_which_way(play: Play, *words: str) -> None:
    raise Refusal(f"You will have to say which way. {exits_sentence(play)}")


class Passages(Feature):
    commands = (
        gesture(
            "enter",
            _ENTER.format("THING"),
            "You can't get into {}.",
            ANYTHING,
            redirect=partial(go_unless_ruled, "enter"),
        ),
        gesture(
            "climb",
            f"{_CLIMB.format('THING')}; climb up|down THING; climb",
            "Climbing would get you nowhere.",
            ANYTHING,
            redirect=partial(go_unless_ruled, "climb"),
        ),
        # These catch what the commands above, and any rules on them, do not.
        *(
            gesture(name, patterns, "", *slots, secret=True, run=ask_which_way, redirect=redirect)
            for name, patterns, slots, redirect in (
                ("go along", "go|walk|run|climb|crawl|slide DIRECTION [of] WORDS", (DIRECTION, WORDS), go_along),
                ("go into", f"{_ENTER}; {_CLIMB}".format("WORDS"), (WORDS,), go_into),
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
