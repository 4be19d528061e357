"""Dead ends where a thing is left where it cannot be had again: behind a door that locks, or in a trunk that does."""

from collections import Counter
from collections.abc import Hashable

from adventure.model.outcomes import IS_WON
from adventure.model.properties import Sort, Variable
from adventure.model.things import Thing
from adventure.planner.approaches import Approaches
from adventure.planner.errands import has_value
from adventure.planner.relaxation import Deed
from adventure.planner.space import Node, Route, replayed
from adventure.runtime.scope import is_inside

#: Leaving the lamp behind may be fatal at every link of a cave, and an author needs only to be shown.
_MOST_PLACES = 2
_MOST_FETCHES = 2


class Strander:
    def __init__(self, approaches: Approaches) -> None:
        self.approaches = approaches
        self.ledger, self.space = approaches.ledger, approaches.ledger.space
        self._fatal_places = Counter[Hashable]()

    def before_the_end_of(self, route: Route, deed: Deed | None = None) -> None:
        """Where its last step leaves a room or is done to a holder, leave there first a thing that a win relies on.

        Given the `deed` that the step does, that may be a thing which has to be fetched.
        """
        before, last = self.ledger.before(route), route[-1]
        holders = (each for each in last.action.args[:1] if isinstance(each, Thing) and each.is_holder)
        if (place := before.room if last.node.room != before.room else next(holders, None)) is None:
            return
        wanted = [each for each in sorted(self.ledger.support(last.node), key=str) if self._may_be_left(each, place)]
        if not (wanted and self._is_lost_with(wanted, place, last.node)):
            return
        fatal = [each for each in wanted if self._is_lost_with([each], place, last.node)]
        if any(self._put_down(each, place, route) for each in fatal) or not deed:
            return
        for variable in fatal[:_MOST_FETCHES]:
            if self._fetch(variable, place, route, deed):
                return

    def _may_be_left(self, variable: Variable, place: Hashable) -> bool:
        thing = variable.entity
        is_carriable = variable.prop.values is Sort.PLACE and isinstance(thing, Thing) and thing.portable
        return is_carriable and thing is not place and self._fatal_places[thing] < _MOST_PLACES

    def _is_lost_with(self, places: list[Variable], place: Hashable, node: Node) -> bool:
        """Supposing that those things were there, which is far quicker than taking them there."""
        play = self.space.play_in(node)
        for prop, thing in places:
            if not (isinstance(place, Thing) and isinstance(thing, Thing) and is_inside(play, place, thing)):
                play.state.put(prop, thing, place)
        self.space.tried += self.ledger.graph.effort
        return not self.ledger.graph.reach(play).includes(IS_WON)

    def _put_down(self, variable: Variable, place: Hashable, route: Route) -> bool:
        *opening, last = route
        steps = list(self.space.successors(self.ledger.before(route), lambda each: each.is_careless))
        step = next((each for each in steps if self.space.value(each.node, variable) == place), None)
        return bool(step and self._judge(variable, [*opening, step, *replayed(self.space, step.node, [last])]))

    def _fetch(self, variable: Variable, place: Hashable, route: Route, deed: Deed) -> bool:
        target = self.ledger.graph.needs_of(deed) & has_value(variable, place)
        ready = self.approaches.to(target, route[:-1], noting=False)
        return bool(ready and (done := self.approaches.doing(deed, ready)) and self._judge(variable, done))

    def _judge(self, variable: Variable, route: Route) -> bool:
        is_fatal = self.ledger.judge(route, hastily=True)
        self._fatal_places[variable.entity] += is_fatal
        return is_fatal
