"""Why a proof found that there is no win: what ran short, or how the closest try was lost."""

from bisect import bisect_left
from collections import Counter
from contextlib import suppress

from adventure.model.outcomes import IS_WON
from adventure.model.phrases import shortage
from adventure.model.properties import Variable
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.explanations import explain
from adventure.planner.findings import Cause, Shortage
from adventure.planner.guessing import Guesser
from adventure.planner.guides import winning
from adventure.planner.plenty import EasyWin, easy_win, having
from adventure.planner.relaxation import Relaxation
from adventure.planner.running import Runner
from adventure.planner.search import BestFirst
from adventure.planner.space import Space
from adventure.runtime.play import Play
from adventure.schema.strings import counted, quoted

_MOST_SUSPECTS = 5
_ACTIONS_A_SUSPECT = 10_000
_ACTIONS_A_TRIAL = 10_000


def explain_proof(search: BestFirst, start: Play, budget: Budget) -> Cause:
    space, analysis = search.space, search.graph.analysis
    tried = f"every position that can be reached was tried ({len(search.parents):,}), and none leads to a win"
    changes = {fact for node in search.parents for fact in node.facts ^ search.root.facts}
    values = Counter(Variable(*fact[:2]) for fact in changes)
    counters = sorted(filter(analysis.for_finding.is_counter, values), key=lambda each: (-values[each], str(each)))
    counter, lack = _shortage(search.graph, counters, start, budget) or (None, "")
    tried = f"{lack}; {tried}" if lack else tried
    is_clock = any(write.target.variable == counter for write in analysis.grounding.tick.writes)
    if (loss := search.closest_loss) and (is_clock or not lack):
        space.enter(loss.node)
        play = space.play.copy()
        play.perform(*loss.step.action)
        ending = play.events[-1].words(play.world.say).split("\n")[0]
        steps = len(search.route(loss.node)) + 1
        origins = {write.origin for write in analysis.grounding.losses}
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


def explain_shortage(proof: Shortage, graph: Relaxation, start: Play, budget: Budget) -> Cause:
    found = _shortage(graph, proof.suspects, start, budget)
    return Cause(found[1]) if found else proof.cause


def _shortage(graph: Relaxation, counters: list[Variable], start: Play, budget: Budget) -> tuple[Variable, str] | None:
    """A number whose running out is all that stands in the way, and the words for that."""
    for counter in counters[:_MOST_SUSPECTS]:
        with suppress(Exhausted):
            if win := easy_win(graph, start, counter, budget.afresh(), _ACTIONS_A_SUSPECT):
                enough = None if win.rising else _enough(graph, start, counter, win, budget.afresh())
                return counter, shortage(start, counter, win.rising, win.used, enough)
    return None


def _enough(graph: Relaxation, start: Play, counter: Variable, win: EasyWin, budget: Budget) -> int | None:
    """The least that it could start at, of those with which that route wins, or a short search does."""

    def wins_with(amount: int) -> bool:
        space = Space(having(start, counter, amount), graph.analysis.for_finding)
        space.play.state.widen(counter, amount)
        guesser = Guesser(Runner(graph.analysis, space), graph, [])
        with suppress(Exhausted):
            route = winning(space, space.root, win.route) or guesser.guess(space.root, budget)
            return bool(route or BestFirst(space, graph, budget, space.root).run(_ACTIONS_A_TRIAL))
        return False

    # From below, in ever longer strides, since a search that has plenty is apt to waste it.
    amounts = range(start.state.get(*counter) + 1, win.amount + win.used + 2)
    for power in range(len(amounts).bit_length()):
        stride = amounts[2**power - 1 : 2 ** (power + 1) - 1]
        if wins_with(stride[-1]):
            return stride[bisect_left(stride[:-1], True, key=wins_with)]
    return None
