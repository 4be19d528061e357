"""Respect: the creatures' reactions move it, and it can win or lose the game."""

from typing import Self

from adventure.mechanics.counters import changed
from adventure.model import properties
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import AtLeast, is_set
from adventure.model.effects import Add, End, If, Set, report
from adventure.model.events import Message, Notice
from adventure.model.properties import GAME, Property
from adventure.model.routines import JUDGING
from adventure.model.stage import Context
from adventure.model.terms import Arg, Const, Get, Unknown
from adventure.model.things import Thing
from adventure.schema.shapes import FLAG, NUMBER, TEXT, Field, Number, Record

RESPECT = Record(
    "respect",
    {
        "start": Field(NUMBER, "Respect at the start (40)"),
        "win": Field(Number(or_no=True), "More than this wins (80); `no` switches that off"),
        "lose": Field(Number(or_no=True), "This or less loses (0); `no` switches that off"),
        "endings": Field(FLAG, "`no` switches both endings off"),
        "reaction": Field(Number(0, 1000), "What one creature's reaction is worth (1)"),
        "order": Field(Number(0, 1000), "How many times an ordered creature's own reaction counts (3)"),
        "win_text": Field(TEXT, "What to say on winning by respect"),
        "lose_text": Field(TEXT, "What to say on losing all respect"),
    },
)
_GESTURES = {
    ("animal", True): "licks your face",
    ("animal", False): "growls",
    ("npc", True): "smiles",
    ("npc", False): "grumbles",
}
_RESPECT = Get(properties.NUMBER, Const("respect"))
#: The new total is told once, when the turn ends.
_MOVED = Property[str, bool]("respect moved", False, memory=True, transient=True)
_NOTE_MOVED = Set(Get(_MOVED, Const(GAME)), Const(True))
_CHANGE = Add(_RESPECT, Arg[int](0))
#: For declarations: what `react` does.
REACTION = Add(_RESPECT, Unknown())
_REACTED = Message("reacted", "{who.the} {gesture}.{change}")
_WON = Message("respect_won", "Every creature here looks up to you. You have won!")
_LOST = Message("respect_lost", "Nobody has any respect left for you. You have lost.")


def react(play: Context, creature: Thing, pleased: bool, ordered: bool = False) -> None:
    change = 0
    if respect := play.world.mechanic(Respect):
        change = respect.reaction * (respect.order if ordered else 1) * (1 if pleased else -1)
        _NOTE_MOVED.run(play, ())
        _CHANGE.run(play, (change,))
    if play.observed:
        fields = {"who": play.name(creature), "gesture": _GESTURES[creature.kind, pleased], "respect": change}
        play.events.append(Notice(_REACTED, fields, wording={"change": f" ({change:+})" if change else ""}))


class Respect(Mechanic):
    fields = {"world": {"respect": Field(RESPECT, "The numbers and endings of the respect game")}}

    def __init__(self, reaction: int, order: int) -> None:
        self.reaction, self.order = reaction, order

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        is_asked_for = "respect" in builder.entry or any("state" in room for room in builder.rooms.values())
        if not (is_asked_for and builder.creatures):
            return None
        settings = builder.entry.get("respect", {})
        start = settings.get("start", 40)
        win = settings.get("win", 80)
        lose = settings.get("lose", 0)
        wins, loses = (settings.get("endings", True) and bound is not False for bound in (win, lose))
        if (wins and start > win) or (loses and start <= lose):
            message = f"respect starts at {start}, which ends the game at once; change 'start', 'win' or 'lose'"
            builder.report.error(builder.entry.at("respect"), "bad-bounds", message)
        builder.world.add_number("respect", start, -(10**12), 10**12, shown=True)
        builder.on(changed("respect"), _NOTE_MOVED)
        builder.on(JUDGING, If(is_set(_MOVED, Const(GAME)), report("respect", "Respect: {respect}.", respect=_RESPECT)))
        if loses:
            ending = End("lost", Const(settings["lose_text"]) if "lose_text" in settings else _LOST)
            builder.on(JUDGING, If(~AtLeast(_RESPECT, Const(lose + 1)), ending))
        if wins:
            ending = End("won", Const(settings["win_text"]) if "win_text" in settings else _WON)
            builder.on(JUDGING, If(AtLeast(_RESPECT, Const(win + 1)), ending))
        return cls(settings.get("reaction", 1), settings.get("order", 3))
