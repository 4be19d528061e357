"""Grounding: from the verbs to operators, one for each thing that a command can really do."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import count

from adventure.model.conditions import ALWAYS, NEVER, Condition, Filler, OneOf, OpenSlot, Static, any_of
from adventure.model.effects import Call, Origin
from adventure.model.outcomes import OUTCOME, WON
from adventure.model.places import VISIBLE
from adventure.model.properties import AnyProperty, Fact, Variable
from adventure.model.routines import BEGIN, PASS_TURN
from adventure.model.stage import Args
from adventure.model.struct import Value
from adventure.model.terms import HERE, Const, Expression, Get, Knowledge, Term, Unknown
from adventure.model.things import Thing
from adventure.model.verbs import Action, ThingSlot, Verb
from adventure.model.world import World
from adventure.planner.budget import Exhausted
from adventure.planner.tracing import Guard, Role, Trace, Write, conditions_of, trace

_MOST_TRACES = 300_000
_MOST_NUMBERS = 20_000
_LONGEST_SHARED_START = 30
_OTHER_WORDS = "nothing"
Terms = tuple[Term[object], ...]


class Operator:
    """A command with its arguments, or else the passing of a turn or the start of the game.

    An argument is a Filler where any of several things would do the same.
    """

    def __init__(self, verb: Verb | None, args: Terms, traced: Trace, scope: Condition = ALWAYS) -> None:
        self.verb = verb
        self.args = args
        self.scope = scope
        self.writes, self.late_requirements, _, self.acceptance = traced
        #: How many of its first writes are all that another operator does, as picking a thing up is.
        self.borrowed = 0
        #: The operators that start by doing all that this one does.
        self.borrowers: list[Operator] = []
        #: Whether the command without its last argument does the rest, and asks no more. It can only save a turn.
        self.is_elaboration = False
        self.is_careless = bool(verb and verb.careless)
        self.is_as_authored = any(write.origin and verb and write.origin.verb == verb.name for write in self.writes)

    @cached_property
    def action(self) -> Action | None:
        """None unless it is a command whose arguments are all known."""
        values = [arg.fixed for arg in self.args if isinstance(arg, Const)]
        return Action(self.verb, tuple(values)) if self.verb and len(values) == len(self.args) else None

    @cached_property
    def own_writes(self) -> list[Write]:
        return self.writes[self.borrowed :]

    def __repr__(self) -> str:
        return f"<operator {self.verb and self.verb.name} {self.args}>"


Achiever = tuple[Operator, Write]


class Sketch(Value):
    """Grounding only the commands that wins mostly use is several times quicker. It finds wins, and proves nothing.

    It leaves out a second thing that no rule asks for. Given a `walkthrough`, it takes from that alone the idle
    and elective verbs, and the commands with two things.
    """

    walkthrough: tuple[Action, ...] = ()


class Grounding:
    """`oddities` are facts that its operators cannot have brought about, as in a save from before an edit."""

    def __init__(self, world: World, oddities: Sequence[Fact] = (), sketch: Sketch | None = None) -> None:
        self.world = world
        self.known = Knowledge(world, world.definitions)
        self.sketch = sketch
        constants = world.constants - {Variable(prop, entity) for prop, entity, _ in oddities}
        self._constants = {each: Const(world.initial[each.prop][each.entity]) for each in constants}
        self.known.constant = self._constants.get
        #: One that only lets a turn pass, whatever the state.
        self.idle: Operator | None = None
        self.firings: dict[Origin, list[tuple[Condition, tuple[Guard, ...]]]] = {}
        #: The verbs that a rule may replace, or replace a step of.
        self.replaceable: set[str] = set()
        self._operators: dict[Hashable, Operator] = {}
        self._added: set[tuple[Verb, Terms]] = set()
        self._grounded: set[Hashable] = set()
        self._partitions: dict[tuple[Static, ...], list[list[Thing]]] = {}
        self._answers: dict[Hashable, list[bool]] = {}
        self._traces = count()
        self._fits: dict[Condition, set[Thing]] = {}
        self._visibility: dict[Thing, Condition] = {}
        verbs = _worth_grounding(world)
        if sketch:
            verbs = [each for each in verbs if each.name in world.ruled_verbs or not _is_incidental(each, world)]
        walked: dict[str, list[Args]] = {}
        for command, args in sketch.walkthrough if sketch else ():
            walked.setdefault(command.name, []).append(args)
        for verb in sorted(verbs, key=lambda verb: (bool(verb.redirect), bool(verb.slots))):
            self._ground(verb, walked.get(verb.name, ()))
        self.operators = sorted(self._operators.values(), key=_preference)
        harmless = (each for each in self.operators if not each.args and all(write.origin for write in each.writes))
        #: That one; or else one that does only what rules add to it.
        self.nearly_idle = self.idle or min(harmless, key=_distance_from_idle, default=None)
        self._find_borrowing()
        self._find_elaborations()
        self.tick = self._noted(None, (), trace(world, Call(PASS_TURN), (), self.known))
        self._beginning = trace(world, Call(BEGIN), (), self.known)
        self._noted(None, (), self._beginning)
        self._start_with(oddities)

    def _start_with(self, oddities: Sequence[Fact]) -> None:
        given = [Write(Get(prop, Const(entity)), Const(value), False) for prop, entity, value in oddities]
        self.start = Operator(None, (), self._beginning._replace(writes=self._beginning.writes + given))
        self._achievers: dict[Variable | AnyProperty, list[Achiever]] = {}
        self._all_achievers: dict[Variable, list[Achiever]] = {}
        self._writable: dict[Fact, bool] = {}
        for operator in (*self.operators, self.tick, self.start):
            for write in operator.writes:
                for key in _keys(write):
                    self._achievers.setdefault(key, []).append((operator, write))

    def allowing(self, oddities: Sequence[Fact]) -> Grounding:
        """The same operators serve, unless they took one of these variables for a constant."""
        if any(Variable(prop, entity) in self._constants for prop, entity, _ in oddities):
            return Grounding(self.world, oddities, self.sketch)
        other = copy(self)
        other._start_with(oddities)
        return other

    def achievers(self, variable: Variable) -> list[Achiever]:
        """Every write that may be to this variable."""
        if variable not in self._all_achievers:
            vague = [each for each in self._achievers.get(variable.prop, ()) if each[1].target.may_be(*variable)]
            self._all_achievers[variable] = self._achievers.get(variable, []) + vague
        return self._all_achievers[variable]

    def changes(self, variable: Variable) -> list[Achiever]:
        """Those that are made in play, and not at the start."""
        return [each for each in self.achievers(variable) if each[0] is not self.start]

    @property
    def wins(self) -> list[Achiever]:
        return [each for each in self.achievers(OUTCOME) if each[1].value == Const(WON.value)]

    @property
    def losses(self) -> list[Write]:
        return [write for _, write in self.achievers(OUTCOME) if write.value != Const(WON.value)]

    def could_write(self, fact: Fact) -> bool:
        if fact not in self._writable:
            prop, entity, value = fact
            writes = (write for _, write in self.achievers(Variable(prop, entity)))
            self._writable[fact] = prop.memory or any(_could_give(write, value) for write in writes)
        return self._writable[fact]

    def _trace(self, verb: Verb, args: Terms, arity: int) -> Trace:
        if next(self._traces) > _MOST_TRACES:
            raise Exhausted(f"this world has more than {_MOST_TRACES:,} different commands, the limit for a search")
        return trace(
            self.world, Call(verb.name), [*args, *(Filler(slot=slot) for slot in range(len(args), arity))], self.known
        )

    def _ground(self, verb: Verb, walked: Sequence[Args]) -> None:
        for args in walked:
            self._add(verb, tuple(map(Const, args)))
        for arity in verb.arities:
            if not (self.sketch and self._is_left_out(verb, arity, is_walked=bool(walked))):
                self._fill(verb, (), arity)

    def _is_left_out(self, verb: Verb, arity: int, is_walked: bool) -> bool:
        assert self.sketch
        slots = [slot for slot in verb.slots[:arity] if isinstance(slot, ThingSlot)]
        if self.sketch.walkthrough:
            is_spare = verb.elective or bool(verb.idle and verb.slots)
            return is_spare or len(slots) > 1 or (arity > 1 and not is_walked)
        if verb.name in self.world.ruled_verbs or len(slots) < 2:
            return False
        return not any(self._is_of_interest(each) and self._may_fit(slots[1], each) for each in self.world.things)

    def _may_fit(self, slot: ThingSlot, thing: Thing) -> bool:
        if slot.fits not in self._fits:
            self._fits[slot.fits] = self._meeting(slot.fits)
        return thing in self._fits[slot.fits]

    def _meeting(self, condition: Condition) -> set[Thing]:
        """The things that may meet it. Most are ruled out a class at a time."""

        def may_meet(term: Term[object]) -> bool:
            return condition.given(self.known.having([term])) is not NEVER

        may_meet(slot := OpenSlot())
        likely = [
            each for alike in self._classes(tuple(slot.asked)) if may_meet(Filler(frozenset(alike))) for each in alike
        ]
        return {each for each in (*likely, *slot.singled_out) if isinstance(each, Thing) and may_meet(Const(each))}

    def _is_of_interest(self, thing: Thing) -> bool:
        return thing.portable or thing in self._asked_about

    def _fill(self, verb: Verb, args: Terms, arity: int) -> None:
        if len(args) == arity:
            return self._add(verb, args)
        slot = verb.slots[len(args)]
        if isinstance(slot, ThingSlot):
            choices = self._things_for(verb, args, arity)
        elif slot.direction:
            choices = [Const(way) for way in self._directions(verb)]
        elif slot.number:
            spans = [range(1), *self.world.numbers.get(verb.name, ())]
            if max(map(len, spans)) > _MOST_NUMBERS:
                raise Exhausted(
                    f"'{verb.name}' tells more than {_MOST_NUMBERS:,} numbers apart, the limit for a search"
                )
            choices = [Const(number) for number in sorted(set[int]().union(*spans))]
        else:
            choices = [Const(words) for words in (*self.world.vocabulary.get(verb.name, ()), _OTHER_WORDS)]
        for choice in choices:
            self._fill(verb, (*args, choice), arity)

    def _directions(self, verb: Verb) -> list[str]:
        ways = dict.fromkeys(self.world.directions.values())
        if not self.sketch or (verb.name in self.world.ruled_verbs and not self.sketch.walkthrough):
            return list(ways)
        return [way for way in ways if way in self.world.graph.directions]

    def _things_for(self, verb: Verb, args: Terms, arity: int) -> list[Term[object]]:
        """Each thing that is singled out; and the rest one by one, or all as one if nothing is lost by that."""
        slot = OpenSlot(slot=len(args))
        traced = self._trace(verb, (*args, slot), arity)
        verb.direct.given(self.known.having((*args, slot, Unknown())))
        singled_out = sorted((each for each in slot.singled_out if isinstance(each, Thing)), key=_declaration_order)
        choices: list[Term[object]] = [Const(thing) for thing in self._fitting(singled_out, verb, len(args))]
        for alike in self._classes(tuple(slot.asked)) if self._matters(verb, traced) else ():
            others = [thing for thing in alike if thing not in slot.singled_out]
            if self.sketch:
                others = self._fitting(self._sketched(others, verb, len(args), traced), verb, len(args))
            if others:
                choices += self._standing_for(others, verb, args, arity)
        return choices

    def _fitting(self, things: list[Thing], verb: Verb, position: int) -> list[Thing]:
        """A sketch leaves out what the verb is not meant for, unless a rule may ask for that."""
        slot = verb.slots[position]
        if self.sketch and (self.sketch.walkthrough or verb.name not in self.world.ruled_verbs):
            return [each for each in things if isinstance(slot, ThingSlot) and self._may_fit(slot, each)]
        return things

    def _sketched(self, things: list[Thing], verb: Verb, slot: int, traced: Trace) -> list[Thing]:
        if slot in verb.arities:  # the command can be given without it
            return []
        if any(write.origin and write.origin.verb == verb.name for write in traced.writes) or not (slot or verb.idle):
            return things
        return [] if verb.idle else [each for each in things if self._is_of_interest(each)]

    @cached_property
    def _asked_about(self) -> set[object]:
        return {value for test, _, _ in self.world.clauses for value in _values_in(test)}

    def _matters(self, verb: Verb, traced: Trace) -> bool:
        is_refused = any(guard.condition is NEVER for guard in traced.acceptance)
        return bool(traced.writes or traced.firings) or not (self.idle or is_refused or verb.free)

    def _classes(self, tests: tuple[Static, ...]) -> list[list[Thing]]:
        """The things, grouped by how they answer these fixed tests."""
        if tests not in self._partitions:
            classes: dict[Hashable, list[Thing]] = {}
            things = [self.world.player, *self.world.things]
            for test in tests:
                if (key := (test.test, test.detail)) not in self._answers:
                    self._answers[key] = [*map(test.is_true_of, things)]
            for thing, *answers in zip(things, *[self._answers[each.test, each.detail] for each in tests], strict=True):
                classes.setdefault(tuple(answers), []).append(thing)
            self._partitions[tests] = list(classes.values())
        return self._partitions[tests]

    def _standing_for(self, alike: list[Thing], verb: Verb, args: Terms, arity: int) -> list[Term[object]]:
        slot = OpenSlot(frozenset(alike), slot=len(args))
        traced = self._trace(verb, (*args, slot), arity)
        if not self._matters(verb, traced):
            return []
        if any(_is_precise(write, slot) for write in traced.writes):
            signature = _signature(verb, args, traced), tuple(origin for origin, _ in traced.firings)
            is_news = signature not in self._grounded or len(args) + 1 < arity or bool(verb.redirect)
            self._grounded.update([signature] if not verb.redirect else [])
            return [Const(thing) for thing in alike if is_news]
        guards = [*traced.acceptance, *(guard for write in traced.writes for guard in write.guards)]
        parts = [guard.condition for guard in guards] + [
            part for write in traced.writes for part in (write.target, write.value)
        ]
        if alike[0] is self.world.player and not any(slot in part.leaves for part in parts):
            return [Const(alike[0])]
        return [Filler(slot.among, slot=len(args))]

    def _add(self, verb: Verb, args: Terms) -> None:
        if (verb, args) in self._added:
            return
        self._added.add((verb, args))
        traced = self._trace(verb, args, len(args))
        operator = self._noted(verb, args, traced)
        if not traced.writes:
            if self.idle or verb.free or any(guard.condition is NEVER for guard in traced.acceptance):
                return
            if not conditions_of(traced.acceptance) and operator.scope is ALWAYS and not verb.redirect:
                self.idle = operator
        signature = _signature(verb, args, traced), operator.scope
        rival = self._operators.setdefault(signature, operator)
        if operator.is_as_authored and not rival.is_as_authored and not verb.redirect:
            self._operators[signature] = operator

    def _noted(self, verb: Verb | None, args: Terms, traced: Trace) -> Operator:
        scope = verb.direct.given(self.known.having(args)) if verb else ALWAYS
        for things in map(things_in, args if traced.writes or traced.firings or not self.idle else ()):
            if things and self.world.player not in things:
                scope &= any_of(map(self._visible, sorted(things, key=_declaration_order)))
        for origin, guards in traced.firings:
            self.firings.setdefault(origin, []).append((scope, guards))
            self.replaceable.update([verb.name] if verb and origin.is_instead else ())
        return Operator(verb, args, traced, scope)

    def _visible(self, thing: Thing) -> Condition:
        if thing not in self._visibility:
            self._visibility[thing] = VISIBLE.given(self.known.having([Const(thing)]))
        return self._visibility[thing]

    def _find_borrowing(self) -> None:
        lenders: dict[Hashable, list[Operator]] = {}
        for operator in sorted(self.operators, key=lambda each: (len(each.writes), len(each.args))):
            signatures = tuple(write.signature for write in operator.writes)
            needs = set(operator.scope.conjuncts())
            for length in range(1, min(len(signatures), _LONGEST_SHARED_START) + 1):
                for lender in lenders.get(signatures[:length], ()):
                    if needs.issuperset(lender.scope.conjuncts()):
                        operator.borrowed = length
                        lender.borrowers.append(operator)
            if not operator.late_requirements and operator.verb and not operator.verb.redirect:
                lenders.setdefault(signatures, []).append(operator)

    def _find_elaborations(self) -> None:
        plain = {(each.verb, each.args): each for each in self.operators}
        for operator in self.operators:
            if operator.args and (plainer := plain.get((operator.verb, operator.args[:-1]))):
                operator.is_elaboration = all(_asks_more(write, plainer.writes) for write in operator.own_writes)


def _asks_more(write: Write, others: list[Write]) -> bool:
    needs = {guard.condition for guard in write.guards}
    return any(each.change == write.change and needs.issuperset(conditions_of(each.guards)) for each in others)


def things_in(arg: Term[object]) -> Sequence[Thing]:
    values = [arg.fixed] if isinstance(arg, Const) else (arg.among or ()) if isinstance(arg, Unknown) else ()
    return [value for value in values if isinstance(value, Thing)]


def _worth_grounding(world: World) -> list[Verb]:
    """Once a rule tells one shorthand apart, the others may be needed to make ready for it."""
    shorthands = {verb.name for verb in world.verbs.values() if verb.shorthand and not verb.redirect}
    wanted = world.ruled_verbs | (set() if shorthands.isdisjoint(world.ruled_verbs) else shorthands)
    return [verb for verb in world.verbs.values() if not verb.shorthand or verb.name in wanted]


def _is_incidental(verb: Verb, world: World) -> bool:
    return verb.idle or verb.name in world.unused_verbs or bool(verb.careless and verb.redirect)


def _values_in(expression: Expression) -> Iterator[object]:
    if isinstance(expression, (Const, OneOf)):
        yield from expression.values if isinstance(expression, OneOf) else [expression.fixed]
    elif not isinstance(expression, Get):
        yield from (value for child in expression.children() for value in _values_in(child))


def _declaration_order(thing: Thing) -> tuple[bool, int]:
    return thing.kind != "pc", thing.order


def _preference(operator: Operator) -> tuple[bool, ...]:
    """Of two that do the same, a walkthrough should have the first."""
    verb = operator.verb
    assert verb
    return bool(operator.writes), not operator.is_as_authored, verb.idle, verb.careless


def _distance_from_idle(operator: Operator) -> tuple[bool, ...]:
    verb = operator.verb
    assert verb
    return verb.free, bool(verb.redirect), operator.is_as_authored, verb.idle


def _signature(verb: Verb, args: Terms, traced: Trace) -> Hashable:
    late = tuple((each.condition, conditions_of(each.guards), each.writes_before) for each in traced.late_requirements)
    acceptance = tuple((guard.condition, guard.role) for guard in traced.acceptance if guard.role is not Role.CERTAINTY)
    things = frozenset(arg for arg in args if things_in(arg) and things_in(arg)[0].kind != "pc")
    return tuple(write.signature for write in traced.writes), late, acceptance, verb.free, things


def _is_precise(write: Write, slot: OpenSlot) -> bool:
    is_definite = isinstance(write.value, (Const, Filler)) or write.value == HERE
    return (
        write.value == slot
        or (write.target.entity == slot and is_definite)
        or (write.adds and slot in write.value.leaves)
    )


def _keys(write: Write) -> Iterator[Variable | AnyProperty]:
    entity, prop = write.target.entity, write.target.prop
    if isinstance(entity, Unknown) and entity.among is not None and len(entity.among) == 1:
        yield Variable(prop, *entity.among)
    else:
        yield write.target.variable or prop


def _could_give(write: Write, value: Hashable) -> bool:
    if write.adds:
        return True
    if isinstance(write.value, Const):
        return bool(write.value.fixed == value)
    return (
        write.value.may_be(value)
        if isinstance(write.value, Unknown)
        else not (value is None or isinstance(value, Thing))
    )
