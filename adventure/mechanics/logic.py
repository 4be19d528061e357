"""The conditions and effects of rules that belong to no mechanic: joining tests, chance, speaking and ending."""

from __future__ import annotations

from functools import partial

from adventure.mechanics.prose import PROSE, read_prose
from adventure.mechanics.whereabouts import either
from adventure.model.builder import CONDITION, Clause, Mechanic, WorldBuilder
from adventure.model.conditions import Chance, Condition
from adventure.model.effects import Effect, End, Say, refuse
from adventure.model.events import Message
from adventure.model.terms import Const
from adventure.schema.nodes import Entry
from adventure.schema.shapes import Number, Text

_ENDINGS = {"won": Message("won", "You have won."), "lost": Message("lost", "You have lost.")}


def _read_chance(builder: WorldBuilder, percent: int) -> list[Condition]:
    if not builder.stream:
        builder.report.error(builder.clause, "misplaced-chance", "'chance' belongs in a rule's 'if': set a flag there")
    return [Chance(percent, builder.stream)]


def _read_all(builder: WorldBuilder, entries: list[Entry]) -> list[Condition]:
    return [builder.condition(entries)]


def _read_any(builder: WorldBuilder, entries: list[Entry]) -> list[Condition]:
    return [either([builder.condition([each]) for each in entries])]


def _read_not(builder: WorldBuilder, entries: list[Entry]) -> list[Condition]:
    return [~each for each in _read_any(builder, entries)]


def _read_say(builder: WorldBuilder, prose: str | list[Entry]) -> list[Effect]:
    return [Say(read_prose(builder, prose))]


def _read_refuse(builder: WorldBuilder, prose: str | list[Entry]) -> list[Effect]:
    return [refuse(read_prose(builder, prose), stands=True)]


def _read_ending(status: str, builder: WorldBuilder, text: str) -> list[Effect]:
    builder.world.declares_win |= status == "won"
    return [End(status, Const(text) if text else _ENDINGS[status])]


class Logic(Mechanic):
    fields = {
        "condition": {
            "chance": Clause(Number(0, 100), "True this many times in 100", _read_chance),
            "all": Clause(CONDITION, "Every one of these holds", _read_all),
            "any": Clause(CONDITION, "At least one of these holds", _read_any),
            "not": Clause(CONDITION, "This does not hold; of a list, none holds", _read_not),
        },
        "effect": {
            "say": Clause(PROSE, "Show this text", _read_say),
            "refuse": Clause(
                PROSE, "Show this text, and count the command as refused; last in an `instead`", _read_refuse
            ),
            "win": Clause(Text(keeps_empty=True), "Win, with this text", partial(_read_ending, "won")),
            "lose": Clause(Text(keeps_empty=True), "Lose, with this text", partial(_read_ending, "lost")),
        },
    }
