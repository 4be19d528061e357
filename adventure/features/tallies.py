"""What a world keeps track of: flags, bounded counters and the score."""

from __future__ import annotations

from typing import Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.format.shapes import NUMBER, REFERENCES, Field, Record, Table
from adventure.format.strings import counted, fold, quoted

COUNTER = Record(
    "counter",
    {
        "start": Field(NUMBER, "Its first value (its minimum)"),
        "min": Field(NUMBER, "It never goes below this (0)"),
        "max": Field(NUMBER, "It never goes above this (100)"),
    },
    example="{start: 5, max: 10}",
)
_BUILT_IN = ("turns", "score", "respect", "life")


def scored(event: Event) -> str:
    return f"[Your score goes {'up' if event['points'] > 0 else 'down'} by {counted(abs(event['points']), 'point')}.]"


class Tallies(Feature):
    fields = {
        "world": {
            "flags": Field(REFERENCES, "Names that rules can set and clear; all start clear"),
            "counters": Field(Table(COUNTER), "Numbers that rules can change, each within bounds"),
        }
    }
    wording = {"scored": scored}

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        world, entry = draft.world, draft.entry
        flags = dict.fromkeys(fold(name.value) for name in entry.get("flags", ()))
        draft.declare("flag", flags).update(dict.fromkeys(flags, False))
        for name, counter in entry.get("counters", {}).items():
            low, high = counter.get("min", 0), counter.get("max", 100)
            start = counter.get("start", low)
            if fold(name.value) in (*_BUILT_IN, *world.numbers):
                draft.report.error(name, "duplicate-id", f"there is already a number called {quoted(name.value)}")
            elif not low <= start <= high:
                draft.report.error(
                    name, "bad-bounds", f"a counter needs min <= start <= max, not {low}, {start}, {high}"
                )
            world.add_number(fold(name.value), start, low, high)
        effects = [each for rule in entry.get("rules", ()) for each in rule.get("do", []) + rule.get("instead", [])]
        scoring = any("score" in effect for effect in effects)
        world.add_number("score", 0, -(10**12), 10**12, shown=scoring)
        return cls() if scoring else None
