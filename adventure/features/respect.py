"""Respect: the creatures' reactions move it, and it can win or lose the game."""

from __future__ import annotations

from typing import Any, Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.format.shapes import FLAG, NUMBER, TEXT, Field, Number, Record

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


def change_respect(play: Play, change: int) -> None:
    play.notes["respect"] = True  # the new total is told once, when the turn ends
    play.add("respect", change)


def react(play: Play, creature: Thing, pleased: bool, ordered: bool = False) -> None:
    change = 0
    if respect := play.world.feature(Respect):
        change = respect.reaction * (respect.order if ordered else 1) * (1 if pleased else -1)
        change_respect(play, change)
    gesture = _GESTURES[creature.kind, pleased]
    play.events.append({"kind": "reacted", "who": creature.name, "gesture": gesture, "respect": change})


def reacted(event: Event) -> str:
    change = f" ({event['respect']:+})" if event["respect"] else ""
    return f"{event['who'].the} {event['gesture']}.{change}"


class Respect(Feature):
    fields = {"world": {"respect": Field(RESPECT, "The numbers and endings of the respect game")}}
    wording = {"reacted": reacted, "respect": "Respect: {respect}."}

    def __init__(self, settings: dict[str, Any]) -> None:
        endings = settings.get("endings", True)
        win, lose = settings.get("win", 80), settings.get("lose", 0)
        self.win: int | None = win if endings and win is not False else None
        self.lose: int | None = lose if endings and lose is not False else None
        self.reaction: int = settings.get("reaction", 1)
        self.order: int = settings.get("order", 3)
        self.win_text: str = settings.get("win_text", "Every creature here looks up to you. You have won!")
        self.lose_text: str = settings.get("lose_text", "Nobody has any respect left for you. You have lost.")

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        has_creatures = any(thing.kind != "item" for thing in draft.world.things)
        if not has_creatures or not ("respect" in draft.entry or any("state" in room for room in draft.rooms.values())):
            return None
        settings = draft.entry.get("respect", {})
        respect, start = cls(settings), settings.get("start", 40)
        if (respect.win is not None and start > respect.win) or (respect.lose is not None and start <= respect.lose):
            message = f"respect starts at {start}, which ends the game at once; change 'start', 'win' or 'lose'"
            draft.report.error(draft.entry.at("respect"), "bad-bounds", message)
        draft.world.add_number("respect", start, -(10**12), 10**12, shown=True)
        return respect

    def judge(self, play: Play) -> None:
        respect = play.state.get("respect", "number")
        if "respect" in play.notes:
            play.emit("respect", respect=respect)
        if self.lose is not None and respect <= self.lose:
            play.end("lost", self.lose_text)
        elif self.win is not None and respect > self.win:
            play.end("won", self.win_text)
