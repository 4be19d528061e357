"""Deeds that give up for good what a win must have, as paying a toll with a treasure does; or that cost a life.

The relaxation can spend a thing and keep it too, so its plans are steered away from these.
"""

from collections.abc import Callable
from functools import cache

from adventure.model.conditions import ALWAYS, NEVER, Condition
from adventure.model.effects import Origin
from adventure.model.outcomes import OUTCOME
from adventure.model.properties import Variable
from adventure.model.terms import Const, Get, Knowledge, Term
from adventure.planner.grounding import Achiever, Grounding, Operator
from adventure.planner.relevance import Literal, Relevance, variables_in
from adventure.planner.tracing import Write, conditions_of


def sacrifices(grounding: Grounding, known: Knowledge, needs: Callable[[Operator, Write], Condition]) -> set[Write]:
    """With each write that ruins the game, those that are never made without it."""
    wins = grounding.wins

    @cache
    def is_ruin(variable: Variable, value: Term[object]) -> bool:
        supposed = known.having()
        supposed.values = {Get(variable.prop, Const(variable.entity)): value}

        def is_barred(achiever: Achiever) -> bool:
            return needs(*achiever).given(supposed) is NEVER

        changes = (each for each in grounding.changes(variable) if each[1].value != value)
        return all(map(is_barred, wins)) and all(map(is_barred, changes))

    found = set[Write]()
    for variable in {each for win in wins[:1] for each in variables_in(needs(*win))} - {OUTCOME}:
        for operator, write in grounding.achievers(variable):
            if write.origin and isinstance(write.value, Const) and not write.adds and is_ruin(variable, write.value):
                found.update(each for each in operator.writes if set(write.guards) <= set(each.guards))
    return found


def perils(relevance: Relevance) -> dict[Write, Origin]:
    """The writes that set off one of the turn's own rules which exacts a price once, as dying costs a life."""
    grounding = relevance.grounding
    found = dict[Write, Origin]()
    for price in grounding.tick.writes:
        tests = tests_in_play(price) if price.adds and relevance.may_harm(price) else []
        if not (price.origin and len(tests) == 1 and (trigger := Literal.of(tests[0]))):
            continue
        writes = [write for _, write in grounding.changes(trigger.variable) if write.origin and not write.adds]
        if any(write.origin is price.origin for write in writes):  # it undoes what set it off
            found |= {write: price.origin for write in writes if trigger.case(write.value, grounding.known) is ALWAYS}
    return found


def tests_in_play(write: Write) -> list[Condition]:
    """Its guards, less that the game has not ended."""
    return [each for each in conditions_of(write.guards) if not _is_about_the_ending(each)]


def _is_about_the_ending(test: Condition) -> bool:
    return all(isinstance(leaf, Get) and leaf.variable == OUTCOME for leaf in test.leaves)
