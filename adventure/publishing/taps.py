"""Playing by tapping. A tap sends a line, or opens a menu.

It names no unseen thing, and no verb of the author's own.
"""

from collections.abc import Iterable
from typing import TypedDict

from adventure.mechanics.creatures import CREATURE
from adventure.mechanics.dialogue import ASK, topics_of
from adventure.mechanics.exits import exits_here
from adventure.mechanics.facing import Facing
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.questions import pending
from adventure.model.things import Thing
from adventure.model.verbs import Command, ThingSlot, is_number
from adventure.parser.completion import Offers
from adventure.parser.details import details_in_view
from adventure.parser.questions import told_apart
from adventure.runtime.actions import one_of_each
from adventure.runtime.scope import is_carried
from adventure.session.conversation import Conversation

_GAP = "…"
_OFFERED_FIRST = ("use",)  # it reaches the author's own verbs
_ABOUT_THE_GAME = ("score", "about", "help", "save", "restore", "restart")


class Draft(TypedDict, total=False):
    """A command that is being put together: a thing first, or else a verb and what fills its slots so far."""

    thing: str
    more: bool
    verb: str
    arity: int
    values: list[str]
    digits: str


class Tap(TypedDict, total=False):
    label: str
    line: str
    menu: Draft
    #: The start of a line, for the player to finish by typing.
    typed: str


class Row(TypedDict):
    title: str
    taps: list[Tap]


def _lines(*lines: str) -> list[Tap]:
    return [{"label": line, "line": line} for line in lines]


def _rows(taps: dict[str, list[Tap]]) -> list[Row]:
    return [
        {"title": title, "taps": [*{tap["label"]: tap for tap in row}.values()]} for title, row in taps.items() if row
    ]


class Taps:
    def __init__(self, game: Conversation) -> None:
        self.game = game
        self.play = game.play
        self.offers = Offers(game.play)
        pointless = game.world.unused_verbs - game.world.ruled_verbs
        self.verbs = [verb for verb in game.world.verbs.values() if not (verb.secret or verb.name in pointless)]
        self.things = {str(self.play.name(each)): each for each in self.offers.things}

    def tray(self) -> list[Row]:
        if self.game.status != "playing":
            return _rows({"Next": _lines("undo", "restart", "restore", "score")})
        play = self.play
        things = one_of_each(self.play, self.offers.things)
        details: list[Tap] = [{"label": f"details{_GAP}", "menu": {"thing": ""}}] if details_in_view(play) else []
        plain = [verb for verb in self.verbs if not verb.slots and self._is_usual(verb) and verb.name != "inventory"]
        plain = [verb for verb in plain if verb not in Facing.verbs]  # the board has its own buttons
        more: Tap = {"label": f"more{_GAP}", "menu": {"more": True}}
        return _rows(
            {
                "Reply": self._answers(),
                "Go": [] if play.world.mechanic(GridView) else _lines(*exits_here(play)),
                "Here": [self._thing(each) for each in things if not is_carried(play, each)] + details,
                "Held": [self._thing(each) for each in things if is_carried(play, each)],
                "Do": [*_lines("hint", "undo", *(verb.spell(()) for verb in plain)), more],
            }
        )

    def _answers(self) -> list[Tap]:
        question = self.game.interpreter.question
        asked = pending(self.play)
        if question and question.things:
            names = told_apart(self.play, question.things[:9])
            return [{"label": name, "line": str(place)} for place, name in enumerate(names, 1)]
        if question and question.guess is not None:
            return _lines("yes", "no")
        if asked:
            return [{"label": label, "line": line} for line, label in asked.answers.items()]
        hints = (event.data() for event in self.play.events if event.kind == "hint")
        return _lines(*(str(hint["command"]) for hint in hints if "command" in hint))

    def _thing(self, thing: Thing) -> Tap:
        return {"label": (name := str(self.play.name(thing))), "menu": {"thing": name}}

    def _is_usual(self, verb: Command) -> bool:
        return verb.name in _OFFERED_FIRST or not (verb.idle or verb.name in self.game.world.unused_verbs)

    def menu(self, draft: Draft) -> list[Row]:
        if "verb" in draft:
            return self._next_slot(self.game.world.verbs[draft["verb"]], draft)
        if name := draft.get("thing"):
            return _rows({name: self._verbs_for(name, draft.get("more", False))})
        if "thing" in draft:
            names = [" ".join(detail.names[0]) for detail in details_in_view(self.play)]
            return _rows({"Examine": [{"label": name, "line": f"examine {name}"} for name in names]})
        wordy = [verb for verb in self.verbs if verb.name == "say"]
        plain = [verb.spell(()) for verb in self.verbs if verb.arities[0] == 0]
        return _rows(
            {"Do": _lines(*plain) + [self._tap(verb, 1, [], "") for verb in wordy], "Game": _lines(*_ABOUT_THE_GAME)}
        )

    def _verbs_for(self, name: str, is_more: bool) -> list[Tap]:
        """First those that plainly fit. Then all the rest, since a rule may give any of them a meaning."""
        every = [verb for verb in self.verbs if verb.slots and isinstance(verb.slots[0], ThingSlot)]
        if not self.things[name].is_creature:
            every = [verb for verb in every if verb.slots[0] is not CREATURE]
        verbs = [verb for verb in every if (self._is_usual(verb) and name in self._options(verb, 0, [])) != is_more]
        verbs.sort(key=lambda verb: verb.name if is_more else str(verb.name != "examine"))
        taps = [
            self._tap(verb, arity, [name], _without_subject(verb, arity))
            for verb in verbs
            for arity in filter(None, verb.arities)
            if all(self._can_fill(verb, place, [name]) for place in range(1, arity))
        ]
        return taps if is_more else [*taps, {"label": f"more{_GAP}", "menu": {"thing": name, "more": True}}]

    def _options(self, verb: Command, place: int, chosen: list[str]) -> list[str]:
        if verb == ASK and place:  # those that `talk to` lists
            return topics_of(self.play, self.things[chosen[0]])
        return [str(text) for text, _ in self.offers.options(verb.slots[place], verb) if text not in chosen]

    def _can_fill(self, verb: Command, place: int, chosen: list[str]) -> bool:
        return is_number(verb.slots[place]) or bool(self._options(verb, place, chosen))

    def _tap(self, verb: Command, arity: int, values: list[str], label: str) -> Tap:
        if len(values) == arity:
            return {"label": label, "line": verb.spell(tuple(self.things.get(each, each) for each in values), values)}
        if self._can_fill(verb, len(values), values):
            return {"label": label, "menu": {"verb": verb.name, "arity": arity, "values": values}}
        return {"label": (line := _with_gaps(verb, arity, values)), "typed": line.partition(_GAP)[0]}

    def _next_slot(self, verb: Command, draft: Draft) -> list[Row]:
        arity = draft["arity"]
        values = draft["values"]
        digits = draft.get("digits", "")
        if not is_number(verb.slots[len(values)]):
            options = self._options(verb, len(values), values)
            return _rows(
                {_with_gaps(verb, arity, values): [self._tap(verb, arity, [*values, each], each) for each in options]}
            )
        keys: list[Tap] = [{"label": key, "menu": {**draft, "digits": digits + key}} for key in "1234567890"]
        done = [self._tap(verb, arity, [*values, digits], "done")] if digits else []
        return _rows({_with_gaps(verb, arity, [*values, digits or _GAP]): keys + done})


def _with_gaps(verb: Command, arity: int, values: Iterable[str]) -> str:
    names = (*values, *[_GAP] * arity)[:arity]
    if type(verb).spell is not Command.spell:  # its little words depend on what is still to come
        return " ".join((verb.name, *names))
    return verb.spell(names, names)


def _without_subject(verb: Command, arity: int) -> str:
    words = " ".join(_with_gaps(verb, arity, [""]).split())
    return f"tell to {words[1:]}" if words[0] == ":" else words
