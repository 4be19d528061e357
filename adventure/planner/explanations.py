"""Why a subgoal is out of reach, in the author's terms."""

from typing import cast

from adventure.model.conditions import NEVER, AllOf, AnyOf, Condition
from adventure.model.effects import Origin
from adventure.model.graph import RoomId
from adventure.model.phrases import room_name, shortfall, thing_placed, unmet_proviso, whereabouts
from adventure.model.things import Thing
from adventure.planner.findings import Cause
from adventure.planner.grounding import things_in
from adventure.planner.relaxation import Deed, Reach, Subgoal, Zone

_CLAUSES = 4
_Step = tuple[str, int | None]  # a clause (perhaps empty), and the unmet need behind it


def explain(reach: Reach, subgoal: Subgoal, before: Reach | None = None) -> Cause:
    return Explainer(reach, before).cause(subgoal)


def _culprit(subgoal: Subgoal) -> Thing | Origin | None:
    if isinstance(subgoal, Deed):
        return subgoal.write.origin
    if isinstance(subgoal, Condition):
        return thing_placed(subgoal) or thing_placed(subgoal.negated())
    return subgoal if isinstance(subgoal, Origin) else None


def _simple_tests(condition: Condition) -> list[Condition]:
    if isinstance(condition, (AllOf, AnyOf)):
        return [test for part in condition.parts for test in _simple_tests(part)]
    return [condition]


def _what_ifs(reach: Reach) -> list[Reach]:
    """If the player could go anywhere; and if, besides, whatever nothing brings about were so."""
    graph = reach.graph
    zones = [number for number, subgoal in enumerate(graph.subgoals) if isinstance(subgoal, Zone)]
    givens = [number for number in graph.literals if not graph.ways_to[number] and number not in reach.reached]
    return [graph.reach(reach.play, zones), graph.reach(reach.play, zones + givens)]


class Explainer:
    """Where there are several ways, it follows the one that worked `before`, or that would if all were in reach."""

    def __init__(self, reach: Reach, before: Reach | None = None) -> None:
        self.reach = reach
        self.graph = reach.graph
        self.play = reach.play
        self.before = before
        self.guides = [before] if before else _what_ifs(reach)
        self._never = self.graph.numbers[NEVER]
        self._located = False  # whether the last clause has said where a thing is, holders and all
        self._provisos: set[int] = set()

    def cause(self, subgoal: Subgoal) -> Cause:
        """Follows unmet needs as far as they go."""
        self._located, self._provisos, trail = False, set(), dict[int, str]()
        following: int | None = self.graph.numbers[subgoal]
        while following is not None and following not in trail:
            number = following
            trail[number], following = self.step(number)
        numbers = list(trail)
        circle = numbers[numbers.index(following) :] if following is not None else []
        root = min(circle or numbers[-1:])
        depth = len(numbers) - len(circle)
        if deadlock := self.deadlock(circle):
            return deadlock._replace(root=root, depth=depth)
        clauses = list(dict.fromkeys(filter(None, trail.values())))
        shown = max(_CLAUSES, sum(bool(trail[each]) for each in circle))
        culprits = [culprit for each in numbers if (culprit := _culprit(self.graph.subgoals[each]))]
        ending = ", so each of these waits on another" if len(circle) > 2 and not self.before else ""
        text = "; ".join(clauses[-shown:]) + ending if clauses else "nothing brings it about"
        return Cause(text, culprits[-1] if culprits else None, root, depth)

    def _unmet(self, needs: list[int]) -> list[int]:
        return [need for need in needs if need not in self.reach.reached]

    def _ways(self, number: int) -> list[list[int]]:
        """Less those through a deed that itself needs this subgoal."""
        ways, ways_to = self.graph.ways, self.graph.ways_to
        found = [ways[way][1] for way in ways_to[number]]
        if number not in self.graph.literals:
            return found
        return [needs for needs in found if not any(number in ways[way][1] for way in ways_to[needs[0]])]

    def _need_behind(self, number: int) -> int | None:
        """The first unmet need of the likeliest way. One that can never work is the last resort."""
        guided = next((guide.needs_used(number) for guide in self.guides if number in guide.reached), [])
        ways = [self._unmet(needs) for needs in ([guided] if self._unmet(guided) else self._ways(number))]
        best = min(filter(None, ways), key=self._unlikeliness, default=[self._never])
        return None if self._never in best else best[0]

    def _unlikeliness(self, needs: list[int]) -> tuple[bool, bool, int]:
        return self._never in needs, not all(map(self._was_in_reach, needs)), len(needs)

    def _was_in_reach(self, number: int) -> bool:
        return not self.before or number in self.before.reached

    def step(self, number: int) -> _Step:
        subgoal = self.graph.subgoals[number]
        need = self._need_behind(number)
        if isinstance(subgoal, Zone):
            self._located = False
            return self._barrier(number)
        if isinstance(subgoal, Origin):
            advice = "" if subgoal.is_instead else " ('do' needs the command to succeed; 'instead' does not)"
            return (
                "" if need else f"it has a condition that cannot hold, or a command that never gets through{advice}",
                need,
            )
        if isinstance(subgoal, Deed) and (origin := subgoal.write.origin):
            fate = "has had its one firing" if self._is_spent(number) else "must fire" if need else "cannot fire"
            is_winning = (subgoal.operator, subgoal.write) in self.graph.analysis.grounding.wins
            return f"{origin.cited}{', which wins the game,' * is_winning} {fate}", need
        if isinstance(subgoal, Deed) and need is None:
            return self._fixed_obstacle(subgoal), None
        if number not in self.graph.literals:
            return "", need
        assert isinstance(subgoal, Condition)
        as_it_lies = self.graph.case_of(number, self.play.state.get(*self.graph.literals[number].variable))
        thing = thing_placed(subgoal)
        if thing and as_it_lies != self._never:
            return self._lying(number, thing, as_it_lies)
        was_in_play = bool(thing and self.before and whereabouts(self.before.play, thing))
        is_spent = was_in_play or any(self._is_spent(needs[0]) for needs in self._ways(number))
        is_gone = (
            thing
            and not whereabouts(self.play, thing)
            and shortfall(self.play, subgoal, True, is_spent).endswith("gone")
        )
        return shortfall(self.play, subgoal, need is not None, is_spent), None if is_gone else need

    def _fixed_obstacle(self, deed: Deed) -> str:
        """A test that fails for good, since nothing writes its variable."""
        tests = (part for guard in deed.write.guards for part in _simple_tests(guard.condition))
        failed = [test for test in tests if self.graph.analysis.simplest(test) is NEVER]
        return shortfall(self.play, failed[-1], False, False) if failed else ""

    def _lying(self, number: int, thing: Thing, need: int) -> _Step:
        subgoal = self.graph.subgoals[number]
        needs = next(iter(self._ways(need)), [])
        is_there = any(isinstance(self.graph.subgoals[each], Zone) and each in self.reach.reached for each in needs)
        if is_there and isinstance(subgoal, Condition) and (proviso := unmet_proviso(self.play, subgoal)):
            self._provisos.add(number)
            return proviso, need
        clause = "" if self._located else f"{thing.name.the} {thing.name.is_} {whereabouts(self.play, thing)}"
        self._located = not any(isinstance(self.graph.subgoals[each], Zone) for each in needs)
        return clause, need

    def _is_spent(self, deed: int) -> bool:
        """Whether it waits for something to be undone that its own rule did."""
        subgoal = self.graph.subgoals[deed]
        if not isinstance(subgoal, Deed) or not subgoal.write.origin:
            return False
        own = {write.target.variable for write in subgoal.operator.writes if write.origin is subgoal.write.origin}
        needs = [need for way in self._ways(deed) for need in self._unmet(way) if need in self.graph.literals]
        tests = (self.graph.literals[need] for need in needs if not self.graph.ways_to[need])
        return any(test.variable in own and test.variable.prop.values is bool for test in tests)

    def _barrier(self, zone: int) -> _Step:
        """Work back through the zones beyond reach, to where the player's way is barred."""
        graph = self.graph
        world = self.play.world
        queue = [zone]
        by_rule = None
        for each in queue:
            for (number,) in self._ways(each):
                deed = graph.subgoals[number]
                if not (isinstance(deed, Deed) and deed.crossing):
                    if not by_rule and self._was_of_use(number, each):
                        by_rule = f"only a rule leads to {room_name(world, self._first_room(each))}", number
                elif self._was_in_reach(each) and not self._was_in_reach(number):
                    continue  # that way was shut before the mistake
                elif (start := graph.numbers.get(graph.at(deed.crossing.room))) in self.reach.reached:
                    way = f"the way {deed.crossing.direction} from {room_name(world, deed.crossing.room)}"
                    if each in graph.traps:
                        return f"{way} is one-way, and the game cannot be won from the far side", None
                    need = self._need_behind(number)
                    return f"{way} is {'barred' if need else 'always refused'}", need
                elif start is not None and start not in queue:
                    queue.append(start)
        return by_rule or (f"no way leads there from {room_name(world, self.play.state.here)}", None)

    def _was_of_use(self, deed: int, zone: int) -> bool:
        """After a mistake, only the way that was open before it is worth naming."""
        return not self.before or (zone in self.before.reached and deed in self.before.needs_used(zone))

    def _first_room(self, zone: int) -> RoomId:
        return cast(Zone, self.graph.subgoals[zone]).first_room

    def deadlock(self, circle: list[int]) -> Cause | None:
        """A circle through just one verb that has words for it, such as a key behind its own door."""
        deeds = [deed for each in circle if isinstance(deed := self.graph.subgoals[each], Deed)]
        worded = [deed.operator for deed in deeds if deed.operator.verb and deed.operator.verb.deadlock]
        if len(worded) != 1 or self._provisos.intersection(circle) or any(deed.write.origin for deed in deeds):
            return None
        verb = worded[0].verb
        things = [thing for arg in worded[0].args for thing in things_in(arg)]
        placed = [thing_placed(test) for each in circle if isinstance(test := self.graph.subgoals[each], Condition)]
        if not (verb and verb.deadlock and len(things) == 2 and things[1] in placed):
            return None
        return Cause(verb.deadlock(things[0], things[1], whereabouts(self.play, things[1])), things[1])
