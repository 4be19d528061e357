"""Why a search that tried everything found no win: what ran short, or how the closest try was lost."""

from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from itertools import product

from adventure.model.outcomes import IS_WON, OUTCOME, WON
from adventure.model.phrases import shortage
from adventure.model.properties import Variable
from adventure.model.terms import Const
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.explanations import Cause, explain
from adventure.planner.greedy import Greedy
from adventure.planner.relaxation import Relaxation
from adventure.planner.running import Runner
from adventure.planner.search import BestFirst
from adventure.planner.space import Frozen, Space
from adventure.runtime.play import Play
from adventure.schema.strings import counted, quoted

_MOST_SUSPECTS = 5
_ACTIONS_A_SUSPECT = 10_000
_ACTIONS_A_TRIAL = 1000


def explain_proof(search: BestFirst, start: Play, budget: Budget) -> Cause:
    space, analysis = search.space, search.graph.analysis
    tried = f"every position that can be reached was tried ({len(search.parents):,}), and none leads to a win"
    counter, lack = _shortage(search, start, budget) or (None, "")
    tried = f"{lack}; {tried}" if lack else tried
    is_clock = any(write.target.variable == counter for write in analysis.grounding.tick.writes)
    if (loss := search.closest_loss) and (is_clock or not lack):
        space.enter(loss.node)
        play = space.play.copy()
        play.perform(*loss.step.action)
        ending = play.events[-1].words(play.world.say).split("\n")[0]
        steps = len(search.route(loss.node)) + 1
        losing = (write for _, write in analysis.grounding.achievers(OUTCOME) if write.value != Const(WON.value))
        origins = {write.origin for write in losing}
        closest = f"the closest try is lost after {counted(steps, 'command')}: {quoted(ending)}"
        return Cause(f"{tried}; {closest}", origins.pop() if len(origins) == 1 else None)
    if lack or not search.hopeless:
        return Cause(tried)
    last = max(search.hopeless[-100:], key=lambda node: len(search.route(node)))
    space.enter(last)
    why = explain(search.graph.reach(space.play), IS_WON)
    return Cause(
        f"{tried}; for example, after '{search.route(last)[-1].action.spell(space.play)}', {why.text}", why.culprit
    )


def _shortage(search: BestFirst, start: Play, budget: Budget) -> tuple[Variable, str] | None:
    """A number whose running out is all that stands in the way, and the words for that."""
    analysis = search.graph.analysis
    changes = {fact for node in search.parents for fact in node.facts ^ search.root.facts}
    values = Counter(Variable(*fact[:2]) for fact in changes)
    counters = sorted(filter(analysis.for_finding.is_counter, values), key=lambda each: (-values[each], str(each)))
    for counter, rising in product(counters[:_MOST_SUSPECTS], (False, True)):
        space = Frozen(start, analysis.for_finding, counter, rising)
        if space.may_spare:
            greedy = Greedy(Runner(analysis, space), Relaxation(analysis), budget.afresh(), space.root)
            with suppress(Exhausted):
                if won := greedy.run(patience=_ACTIONS_A_SUSPECT):
                    used = space.spared(greedy.route(won))
                    enough = None if rising else _enough(search.graph, start, counter, used, budget.afresh())
                    return counter, shortage(start, counter, rising, used, enough)
    return None


def _enough(graph: Relaxation, start: Play, counter: Variable, used: int, budget: Budget) -> int | None:
    """The least that it could start at, of those for which a short search finds a win."""

    def wins_with(amount: int) -> bool:
        play = start.copy(observed=False)
        play.state.put(*counter, amount)
        space = Space(play, graph.analysis.for_finding)
        with suppress(Exhausted):
            greedy = Greedy(Runner(graph.analysis, space), graph, budget, space.root)
            thorough = BestFirst(space, graph, budget, space.root)
            return bool(greedy.run(patience=_ACTIONS_A_TRIAL) or thorough.run(_ACTIONS_A_SUSPECT))
        return False

    value = start.state.get(*counter)
    bounds = start.world.bounds[counter.prop].get(counter.entity, range(0))
    amounts = range(value + 1, min(value + used + 2, bounds.stop))
    index = bisect_left(amounts, True, key=wins_with)
    return amounts[index] if index < len(amounts) else None
