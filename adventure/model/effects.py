"""Effects. Play has one `run`. The planner reads the plain ones, and has any other `unfold` into those."""

from collections.abc import Callable, Collection, Container, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from adventure.model.code import Code, Compilable, compiled
from adventure.model.conditions import NEVER, Bound, Condition, Opaque, equals
from adventure.model.events import Ending, Message, Notice, Refusal, Setback, Text
from adventure.model.graph import RoomId
from adventure.model.properties import GAME, STATUS
from adventure.model.stage import Args, Context
from adventure.model.terms import Const, Expression, Get, Knowledge, Term
from adventure.model.things import Thing
from adventure.schema.strings import quoted


class Effect(Compilable):
    def run(self, play: Context, args: Args) -> None:
        self.run = compiled(self)  # type: ignore[method-assign]
        self.run(play, args)

    def source(self, code: Code) -> str:
        return code.call(self, "run")

    def unfold(self, known: Knowledge) -> Effect:
        """What it does to the state, in plainer effects."""
        raise NotImplementedError


class Steps(Effect):
    steps: tuple[Effect, ...]

    def source(self, code: Code) -> str:
        return "\n".join(map(code, self.steps)) or "pass"


NOTHING = Steps(())


def steps(*effects: Effect) -> Effect:
    flat = tuple(step for effect in effects for step in (effect.steps if type(effect) is Steps else [effect]))
    return Steps(flat) if len(flat) > 1 else flat[0] if flat else NOTHING


class Set[E: Hashable, V](Effect):
    variable: Get[E, V]
    value: Term[V]

    def source(self, code: Code) -> str:
        setting = f"state.set({code(self.variable.prop)}, {code(self.variable.entity)}, {code(self.value)})"
        return f"if {code(self.variable)} != {code(self.value)}: {setting}" if type(self.value) is Const else setting


class Add[E: Hashable](Effect):
    """The sum is kept within the variable's bounds. With `afresh`, it is added to 0."""

    variable: Get[E, int]
    amount: Term[int]
    afresh: bool = False

    def source(self, code: Code) -> str:
        variable = f"{code(self.variable.prop)}, {code(self.variable.entity)}"
        return f"state.add({variable}, {code(self.amount)}, {self.afresh})"


class Require(Effect):
    """Refuse the command unless a condition holds. What has been done is taken back, unless it `stands`."""

    condition: Condition
    reply: Message | Term[str]
    stands: bool = False

    def source(self, code: Code) -> str:
        return f"if not {code(self.condition)}: raise {code.call(self, 'refusal')}"

    def refusal(self, play: Context, args: Args) -> Refusal:
        return (Setback if self.stands else Refusal)(worded(play, self.reply, args) if play.observed else "")


def refuse(reply: Message | Term[str], stands: bool = False) -> Effect:
    return Require(NEVER, reply, stands)


def worded(play: Context, reply: Message | Term[str], args: Args) -> str:
    """A stock message may speak of the command's things as `it` and `other`."""
    if isinstance(reply, Term):
        return reply.value(play, args)
    return play.world.say(reply, **{name: shown(play, arg) for name, arg in zip(("it", "other"), args, strict=False)})


def shown(play: Context, value: object) -> object:
    return play.name(value) if type(value) is Thing else value


class Case(NamedTuple):
    condition: Condition
    effect: Effect


class If(Effect):
    condition: Condition
    then: Effect
    otherwise: Effect = NOTHING

    def source(self, code: Code) -> str:
        source = f"if {code(self.condition)}:{code.block(self.then)}"
        return source if self.otherwise is NOTHING else f"{source}\nelse:{code.block(self.otherwise)}"

    def unfold(self, known: Knowledge) -> Effect:
        return FirstOf([Case(self.condition, self.then)], self.otherwise)


class FirstOf(Effect):
    cases: Sequence[Case]
    otherwise: Effect = NOTHING

    def run(self, play: Context, args: Args) -> None:
        for condition, effect in self.cases:
            if condition.holds(play, args):
                return effect.run(play, args)
        self.otherwise.run(play, args)


class Together(Effect):
    """Test every case, do the `deed`, then the cases that held. If one of `overriding` held, `override` is the deed."""

    cases: Sequence[Case]
    deed: Effect = NOTHING
    overriding: frozenset[int] = frozenset()
    override: Effect = NOTHING

    def run(self, play: Context, args: Args) -> None:
        deed, met = self.deed, []
        for condition, effect, is_overriding in self._marked_cases:
            if condition.holds(play, args):
                met.append(effect)
                deed = self.override if is_overriding else deed
        if deed is not NOTHING:
            deed.run(play, args)
        for effect in met:
            effect.run(play, args)

    @cached_property
    def _marked_cases(self) -> list[tuple[Condition, Effect, bool]]:
        return [(*case, index in self.overriding) for index, case in enumerate(self.cases)]


class InRoom(Effect):
    """An effect for each of some rooms."""

    cases: Mapping[RoomId, Effect]

    def source(self, code: Code) -> str:
        return f"if effect := {code(self.cases)}.get(state.here): effect.run(play, {code.args})"


class Switch[E: Hashable](Effect):
    """An effect for each of some values of a term."""

    term: Term[object]
    cases: Mapping[E, Effect]
    otherwise: Effect = NOTHING

    def source(self, code: Code) -> str:
        return f"{code(self.cases)}.get({code(self.term)}, {code.name(self.otherwise)}).run(play, {code.args})"

    def unfold(self, known: Knowledge) -> Effect:
        if isinstance(value := self.term.given(known), Const):
            return self.cases.get(value.fixed, self.otherwise)
        return FirstOf([Case(equals(self.term, key), effect) for key, effect in self.cases.items()], self.otherwise)


class With(Effect):
    """An effect with other arguments."""

    args: tuple[Term[object], ...]
    effect: Effect

    def source(self, code: Code) -> str:
        return code.having(self.args, self.effect)


class Call(Effect):
    """A routine, which each world puts together from its mechanics and its rules."""

    name: str

    def source(self, code: Code) -> str:
        return f"play.routines[{code(self.name)}].run(play, {code.args})"


def first(verb: str, *args: Term[object]) -> Effect:
    """Do what another action needs done first, such as opening a door. Its rules apply."""
    return With(args, Call(f"first {verb}"))


class Each(Effect):
    """For each of `these` that meets a condition at the outset, as the first argument.

    `shortlist` gives all that might, in the order to take them. With `again`, it goes on until none does.
    """

    these: Sequence[Hashable]
    condition: Condition
    effect: Effect
    shortlist: Callable[[Context], Collection[Hashable]] | None = None
    again: bool = False

    def source(self, code: Code) -> str:
        return (f"if {code(self.shortlist)}(play): " if self.shortlist else "") + code.call(self, "run")

    def run(self, play: Context, args: Args) -> None:
        rest = args[1:]
        while candidates := self.shortlist(play) if self.shortlist else self.these:
            chosen = [frame for each in candidates if self.condition.holds(play, frame := (each, *rest))]
            for frame in chosen:
                self.effect.run(play, frame)
            if not (self.again and chosen):
                return

    def unfold(self, known: Knowledge) -> Effect:
        frames = [(Const(each), *known.args[1:]) for each in self.these]
        cases = [Case(Bound(frame, self.condition), With(frame, self.effect)) for frame in frames]
        return Repeated(Together(cases)) if self.again else Together(cases)


class Repeated(Effect):
    """For the planner: any number of times."""

    effect: Effect


class Attempt(Effect):
    """A setback ends this effect, and not the command."""

    effect: Effect

    def run(self, play: Context, args: Args) -> None:
        with suppress(Setback):
            self.effect.run(play, args)


class Origin(NamedTuple):
    """The rule that an effect belongs to, as explanations name it."""

    name: str
    file: str
    line: int
    order: int
    verb: str  # of its first trigger
    is_instead: bool = False
    hint: Term[str] | None = None
    #: Its line, and its file if the world has several.
    place: str = ""

    @property
    def cited(self) -> str:
        return f"the rule {quoted(self.name)} ({self.place})"


class Authored(Effect):
    origin: Origin
    effect: Effect

    def source(self, code: Code) -> str:
        return code(self.effect)


class End(Effect):
    status: str
    text: Message | Term[str]

    def run(self, play: Context, args: Args) -> None:
        play.end(Ending(self.status, worded(play, self.text, args)))

    def unfold(self, known: Knowledge) -> Effect:
        return Set(Get(STATUS, Const(GAME)), Const(self.status))


class WhilePlaying(Steps):
    def source(self, code: Code) -> str:
        return "\n".join(f"if not state.changed[{code(STATUS)}]:{code.block(step)}" for step in self.steps) or "pass"


class Native(Effect):
    """An effect in Python. It may read only what it `reads`, and do only what it `may`, as often as it likes."""

    function: Callable[..., object]
    reads: tuple[Expression, ...]
    may: tuple[Effect, ...]

    def source(self, code: Code) -> str:
        return f"{code(self.function)}(play, *{code.args})"

    def unfold(self, known: Knowledge) -> Effect:
        whim = Opaque((self.function, Opaque(self.reads), *known.args))
        return Repeated(Together([Case(whim, effect) for effect in self.may]))


class Display(Effect):
    """An effect that only tells the player something, or notes what they have seen. The planner ignores it."""

    def show(self, play: Context, args: Args) -> None:
        raise NotImplementedError

    def source(self, code: Code) -> str:
        return f"if play.observed: {code.call(self, 'show')}"


class Show(Display):
    function: Callable[..., object]
    #: The only rooms where it has anything to do.
    rooms: Container[RoomId] | None = None

    def source(self, code: Code) -> str:
        is_there = "" if self.rooms is None else f" and state.here in {code(self.rooms)}"
        return f"if play.observed{is_there}: {code(self.function)}(play, *{code.args})"


class Say(Display):
    text: Message | Term[str]

    def show(self, play: Context, args: Args) -> None:
        play.events.append(Text("said", worded(play, self.text, args)))


class Report(Display):
    message: Message
    details: Mapping[str, Term[object]]
    kind: str = ""
    wording: Mapping[str, object] = {}

    def source(self, code: Code) -> str:
        fields = ", ".join(f"{code(name)}: {code(shown)}(play, {code(term)})" for name, term in self.details.items())
        notice = f"{code(Notice)}({code(self.message)}, {{{fields}}}, {code(self.kind)}, {code(self.wording)})"
        return f"if play.observed: play.events.append({notice})"


def report(name: str, template: str, **details: Term[object]) -> Effect:
    return Report(Message(name, template), details)
