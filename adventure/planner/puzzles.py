"""Puzzles: a few variables that rules turn this way and that, as jugs, dials and linked levers are.

A relaxed plan keeps every value that each has had, so it says nothing of how to set them.
"""

from adventure.model.conditions import Condition
from adventure.model.outcomes import OUTCOME
from adventure.model.properties import Sort, Variable
from adventure.model.struct import Struct
from adventure.planner.grounding import Grounding, Operator
from adventure.planner.relevance import Relevance, variables_in
from adventure.planner.tracing import Write


class Puzzle(Struct):
    variables: tuple[Variable, ...]
    #: For each command that works it, the writes, with only those guards that ask for something outside it.
    moves: dict[Operator, list[Write]]


def puzzles(relevance: Relevance) -> dict[Variable, Puzzle]:
    """Two variables are parts of one if a command that changes one of them changes or tests the other."""
    grounding = relevance.grounding
    parts = [each for each in _ruled(grounding) if _is_part(each, relevance)]
    groups = {part: {part} for part in parts}
    for part in parts:
        for operator, write in grounding.changes(part):
            tested = (each for guard in write.guards for each in variables_in(guard.condition))
            for other in (*tested, *(each.target.variable for each in operator.own_writes)):
                if other in groups and groups[other] is not groups[part]:
                    merged = groups[part] | groups[other]
                    groups |= dict.fromkeys(merged, merged)
    found: dict[Variable, Puzzle] = {}
    for part in parts:
        if part not in found and (len(groups[part]) > 1 or any(write.adds for _, write in grounding.changes(part))):
            puzzle = _puzzle(grounding, [each for each in parts if each in groups[part]])
            found |= dict.fromkeys(puzzle.variables, puzzle)
    return found


def _ruled(grounding: Grounding) -> list[Variable]:
    writes = (write for operator in grounding.operators for write in operator.own_writes if write.origin)
    return [*filter(None, dict.fromkeys(write.target.variable for write in writes))]


def _is_part(variable: Variable, relevance: Relevance) -> bool:
    """Only commands change it, and no value of it is simply the best."""
    prop = variable.prop
    if prop.transient or prop.values is Sort.PLACE or variable == OUTCOME or not relevance.includes(variable):
        return False
    moves = relevance.grounding.changes(variable)
    if not all(operator.verb and write.target.variable and not write.after_moving for operator, write in moves):
        return False
    if any(write.adds for _, write in moves):
        return variable not in relevance.ordered_counters
    return len({write.value for _, write in moves}) > 1


def _puzzle(grounding: Grounding, variables: list[Variable]) -> Puzzle:
    moves: dict[Operator, dict[tuple[Condition, ...], Write]] = {}
    inside = set(variables)
    for operator, write in (each for variable in variables for each in grounding.changes(variable)):
        if not operator.is_elaboration:
            guards = tuple(each for each in write.guards if inside.isdisjoint(variables_in(each.condition)))
            plain = Write(write.target, write.value, write.adds, guards, origin=write.origin)
            moves.setdefault(operator, {}).setdefault(tuple(each.condition for each in guards), plain)
    return Puzzle(tuple(variables), {operator: [*writes.values()] for operator, writes in moves.items()})
