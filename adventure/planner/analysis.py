"""What is worked out once for a world, and shared by every search of it."""

# Only a search that is stuck asks for these.
__lazy_modules__ = ["adventure.planner.puzzles"]

from collections.abc import Hashable
from functools import cache, cached_property
from math import inf

from adventure.model.amounts import Load
from adventure.model.conditions import ALWAYS, NEVER, AtLeast, Condition, Not, all_of, equals, rooms_required
from adventure.model.effects import Origin
from adventure.model.graph import RoomId
from adventure.model.outcomes import DICE, OUTCOME, position
from adventure.model.properties import Sort, Variable
from adventure.model.stage import Args
from adventure.model.struct import Struct
from adventure.model.terms import Beyond, Const, Get, Knowledge, Term, place_of
from adventure.model.things import Thing
from adventure.model.verbs import Action
from adventure.model.world import World
from adventure.planner.grounding import Achiever, Grounding, Operator, Sketch, things_in
from adventure.planner.puzzles import Puzzle, puzzles
from adventure.planner.relevance import Literal, Relevance
from adventure.planner.sacrifices import perils, sacrifices, tests_in_play
from adventure.planner.tracing import Write, conditions_of, reads
from adventure.planner.walking import Walker, testable
from adventure.planner.zones import Zones
from adventure.runtime.play import Play


class Means(Struct):
    """The commands that may meet a simple test on the spot: by the way, or by wearing a number down under a rule."""

    preparations: list[Operator]
    blows: list[Operator]


class Analysis:
    def __init__(self, grounding: Grounding) -> None:
        self.world, self.grounding = grounding.world, grounding
        self.known = Knowledge(self.world, self.world.definitions)
        self.known.constant = cache(self._constant)
        self._simplified: dict[Condition, Condition] = {}
        self._in_rooms: dict[tuple[RoomId, Condition], Condition] = {}
        self._needs: dict[Write, Condition] = {}
        self._sendings: dict[Variable, dict[Args, tuple[Operator, Action]]] = {}
        self._easiest: dict[Variable, list[Achiever]] = {}
        self._incidental: dict[tuple[Variable, Operator], bool] = {}
        self._means: dict[Condition, Means] = {}

    @staticmethod
    def of(play: Play, sketch: Sketch | None = None) -> Analysis:
        """One that accounts for all that is so in this game."""
        made = play.world.derived(_analyses).setdefault(sketch, [])
        if not made:
            made.append(Analysis(Grounding(play.world, (), sketch)))
        facts = play.state.facts()
        if fitting := next((each for each in made if all(map(each.grounding.could_write, facts))), None):
            return fitting
        usual = made[0].grounding
        made[1:] = [Analysis(usual.allowing([fact for fact in facts if not usual.could_write(fact)]))]
        return made[1]

    def _constant(self, variable: Variable) -> Term[object] | None:
        if self.grounding.achievers(variable):
            return None
        return Const(self.world.initial[variable.prop].get(variable.entity, variable.prop.default))

    def simplest(self, condition: Condition) -> Condition:
        """With the variables that nothing writes taken out."""
        if condition not in self._simplified:
            self._simplified[condition] = condition.given(self.known)
        return self._simplified[condition]

    def testable_in(self, room: RoomId, condition: Condition) -> Condition:
        if (room, condition) not in self._in_rooms:
            self._in_rooms[room, condition] = testable(self.zones.in_room(room, condition))
        return self._in_rooms[room, condition]

    @cached_property
    def for_winning(self) -> Relevance:
        return Relevance(self.grounding)

    @cached_property
    def for_finding(self) -> Relevance:
        return self.for_winning if self.grounding.idle else Relevance(self.grounding, hopeful=True)

    @property
    def luck_matters(self) -> bool:
        at_the_start = (write for write in self.grounding.start.writes if self.for_winning.may_change(write))
        is_drawn = any(
            isinstance(leaf, Get) and leaf.prop is DICE
            for write in at_the_start
            for each in (write.value, *conditions_of(write.guards))
            for leaf in each.leaves
        )
        return is_drawn or self.for_winning.luck_matters

    @property
    def turns_throw_dice(self) -> bool:
        throws = (write for write in self.grounding.tick.writes if write.target.prop is DICE)
        return any(map(self.for_mistakes.may_change, throws))

    @cached_property
    def for_mistakes(self) -> Relevance:
        return Relevance(self.grounding, ordered=False)

    @cached_property
    def rates(self) -> dict[Variable, int]:
        """What every turn of a game that is still in play adds to a counter."""
        return {
            write.target.variable: write.value.fixed
            for write in self.grounding.tick.writes
            if write.adds and write.target.variable and isinstance(write.value, Const) and write.target.prop is not DICE
            if not tests_in_play(write)
        }

    def comes_of_walking(self, variable: Variable, operator: Operator) -> bool:
        """As an open door, a follower's place and a lamp's fuel do."""
        if (variable, operator) not in self._incidental:
            tick = self.grounding.tick
            writers = [(each, write) for each, write in self.grounding.achievers(variable) if each in (operator, tick)]
            is_ticking = variable != OUTCOME and any(
                each is tick and (write.adds or not write.origin) for each, write in writers
            )
            is_by_the_way = operator in self.zones.walking and all(
                each.verb and not write.origin for each, write in writers
            )
            self._incidental[variable, operator] = variable.prop is DICE or is_ticking or is_by_the_way
        return self._incidental[variable, operator]

    def wanders(self, variable: Variable) -> bool:
        """Whether it changes as turns pass, by no rule of the author's."""
        tick = self.grounding.tick
        return any(operator is tick and not write.origin for operator, write in self.grounding.achievers(variable))

    @cached_property
    def has_wanderers(self) -> bool:
        """Whether where they are can matter to a win."""
        own = (write for write in self.grounding.tick.writes if not write.origin)
        return any(write.target.prop.values is Sort.PLACE and self.for_finding.may_change(write) for write in own)

    @cached_property
    def draining(self) -> dict[Write, Operator]:
        """The writes that make each turn cost something, and can be made anywhere, as lighting a lamp can."""
        costs = (write for write in self.grounding.tick.writes if write.adds and self.for_finding.may_harm(write))
        tests = dict.fromkeys(Literal.of(each) for write in costs for each in conditions_of(write.guards))
        return {
            write: operator
            for test in filter(None, tests)
            for operator, write in self.grounding.achievers(test.variable)
            if not write.adds and test.case(write.value, self.known) is ALWAYS and self._is_portable(operator, write)
        }

    @cached_property
    def is_thrift_safe(self) -> bool:
        """Whether nothing bad can come of walking about without those, as it does where the dark has pits."""
        targets = {write.target for write in self.draining}
        return not targets or not any(
            write.origin
            and write.target.variable in (OUTCOME, position(self.world))
            and any(reads(test, target, False) for test in conditions_of(write.guards) for target in targets)
            for operator in (*self.zones.walking, self.grounding.tick)
            for write in operator.writes
        )

    def _is_portable(self, operator: Operator, write: Write) -> bool:
        things = [thing for arg in operator.args for thing in things_in(arg)]
        is_anywhere = rooms_required(self.needs(operator, write)) is None
        return bool(things) and is_anywhere and all(thing.portable for thing in things)

    @cached_property
    def puzzles(self) -> dict[Variable, Puzzle]:
        return puzzles(self.for_finding)

    @cached_property
    def sacrifices(self) -> set[Write]:
        return sacrifices(self.grounding, self.known, self.needs)

    @cached_property
    def perils(self) -> dict[Write, Origin]:
        return perils(self.for_finding)

    @cached_property
    def zones(self) -> Zones:
        return Zones(self.grounding, self.known)

    @cached_property
    def walker(self) -> Walker:
        return Walker(self.zones, self.for_finding)

    def needs(self, operator: Operator, write: Write) -> Condition:
        if write not in self._needs:
            tests = dict.fromkeys([operator.scope, *[guard.condition for guard in write.guards]])
            if isinstance(write.value, Const) and not write.adds:  # where this fails, the value is there already
                tests.pop(~equals(write.target, write.value.fixed), None)
            self._needs[write] = all_of(map(self.simplest, tests))
        return self._needs[write]

    def limit_in(self, needs: Condition) -> float:
        """It fails with that many things in hand."""
        for part in needs.conjuncts():
            match part:
                case Not(AtLeast(Load(Const(self.world.player)), Const(int(limit)))):
                    return limit
        return inf

    @cached_property
    def bags(self) -> list[Thing]:
        """The holders that can be picked up, if hands can be full."""
        player = Const(self.world.player)
        return [
            thing
            for thing in self.world.things
            if thing.portable and thing.is_holder and (place := place_of(Const(thing)).variable)
            if any(
                write.value == player and self.limit_in(self.needs(operator, write)) < inf
                for operator, write in self.grounding.changes(place)
            )
        ]

    def sendings(self, place: Variable) -> dict[Args, tuple[Operator, Action]]:
        """The commands that send a thing through an exit without the player, by the arguments for going that way."""
        if place not in self._sendings:
            self._sendings[place] = {}
            for operator, write in self.grounding.achievers(place):
                match write.value:
                    case Beyond(Const(direction)) if operator.verb and operator not in self.zones.walking:
                        args = tuple(arg.fixed if isinstance(arg, Const) else place.entity for arg in operator.args)
                        self._sendings[place].setdefault((direction,), (operator, Action(operator.verb, args)))
        return self._sendings[place]

    def means(self, condition: Condition) -> Means:
        if condition not in self._means:
            preparations, blows = dict[Operator, None](), dict[Operator, None]()
            literal = Literal.of(condition)
            for operator, write in self.easiest_achievers(literal.variable) if literal else ():
                if not (literal and operator.verb) or literal.case(write.value, self.known) is NEVER:
                    continue
                if (not write.origin or write in self.draining) and operator not in self.zones.walking:
                    preparations[operator] = None
                if write.origin and any(each.adds and each.origin == write.origin for each in operator.writes):
                    blows[operator] = None
            self._means[condition] = Means([*preparations], [*blows])
        return self._means[condition]

    def easiest_achievers(self, variable: Variable) -> list[Achiever]:
        """Less each that is borrowed, and each that needs all that another needs to write the same."""
        if variable not in self._easiest:
            kept: dict[Hashable, list[frozenset[Condition]]] = {}
            achievers = [
                (frozenset(self.needs(operator, write).conjuncts()), (operator, write))
                for operator, write in self.grounding.achievers(variable)
                if write not in operator.writes[: operator.borrowed]
            ]
            self._easiest[variable] = []
            for needs, (operator, write) in sorted(
                achievers, key=lambda pair: (len(pair[0]), pair[1][0].is_elaboration)
            ):
                rivals = kept.setdefault((write.change, write.after_moving, operator is self.grounding.start), [])
                if not any(map(needs.issuperset, rivals)):
                    rivals.append(needs)
                    self._easiest[variable].append((operator, write))
        return self._easiest[variable]


def _analyses(world: World) -> dict[Sketch | None, list[Analysis]]:
    """The usual one, and the latest with oddities."""
    return {}
