"""Terms: the values that conditions test and effects write.

Play asks a term for its `value`. The planner asks what is left of it, `given` what is known.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any, cast

from adventure.model.code import Code, Compilable, compiled
from adventure.model.graph import RoomId
from adventure.model.properties import PLACE, AnyProperty, Property, Variable
from adventure.model.stage import Args, Context, Stage
from adventure.model.struct import Value
from adventure.model.things import Place, Thing

_leaves = attrgetter("leaves")


class Expression(Value, Compilable):
    """A term or a condition."""

    def children(self) -> Iterable[Expression]:
        found: list[Expression] = []
        for field in self.fields():
            if isinstance(field, Expression):
                found.append(field)
            elif type(field) is tuple:
                found += [part for part in field if isinstance(part, Expression)]
        return found

    @cached_property
    def leaves(self) -> frozenset[Expression]:
        """The variables, dice, definitions and unknowns that it is built on."""
        return frozenset(self.own_leaves()).union(*map(_leaves, self.children()))

    def own_leaves(self) -> Iterable[Expression]:
        return ()


class Knowledge:
    """What is certain at one point of a turn: its arguments, the values of some terms, and the truth of some tests."""

    def __init__(self, world: Stage, definitions: Mapping[str, Expression]) -> None:
        self.world, self.definitions = world, definitions
        self.args: tuple[Term[object], ...] = ()
        self.values: dict[Expression, Term[object]] = {}
        self.truths: dict[Expression, bool] = {}
        #: The cases of tests that have been worked out from just this.
        self.cases: dict[Hashable, Expression] = {}
        #: Gives the value of a variable that nothing ever writes.
        self.constant: Callable[[Variable], Term[object] | None] = lambda variable: None

    def having(self, args: Iterable[Term[object]] | None = None, here: RoomId | None = None) -> Knowledge:
        other = Knowledge(self.world, self.definitions)
        other.truths, other.constant = self.truths, self.constant
        other.args = self.args if args is None else tuple(args)
        other.values = self.values if here is None else {**self.values, HERE: Const(here)}
        return other

    def forgetting(self, term: Expression) -> Knowledge:
        if term not in self.values:
            return self
        other = self.having()
        other.values = self.values.copy()
        del other.values[term]
        return other


class Term[V](Expression):
    def value(self, play: Context, args: Args) -> V:
        self.value = compiled(self, "return ")  # type: ignore[method-assign]
        return self.value(play, args)

    def source(self, code: Code) -> str:
        return code.call(self, "value")

    def given(self, known: Knowledge) -> Term[V]:
        return known.values.get(self, self)  # type: ignore[return-value]


class Const[V](Term[V]):
    fixed: V
    leaves = frozenset()

    def source(self, code: Code) -> str:
        return code.name(self.fixed)

    def given(self, known: Knowledge) -> Term[V]:
        return self


class Arg[V](Term[V]):
    index: int

    def source(self, code: Code) -> str:
        return f"{code.args}[{self.index}]"

    def given(self, known: Knowledge) -> Term[V]:
        return known.args[self.index] if self.index < len(known.args) else NO_VALUE  # type: ignore[return-value]


class Player(Term[Thing]):
    def source(self, code: Code) -> str:
        return "play.player"

    def given(self, known: Knowledge) -> Term[Thing]:
        return Const(known.world.player)


class Here(Term[RoomId]):
    """The player's room."""

    def source(self, code: Code) -> str:
        return "state.here"

    def own_leaves(self) -> Iterable[Expression]:
        return [self]


class Beyond(Term[RoomId | None]):
    """The room that an exit of the player's room leads to."""

    direction: Term[str]

    def source(self, code: Code) -> str:
        return f"play.world.graph.exits(state.here).get({code(self.direction)})"

    def given(self, known: Knowledge) -> Term[RoomId | None]:
        match HERE.given(known), self.direction.given(known):
            case Const(room), Const(direction):
                return Const(known.world.graph.exits(room).get(direction))
            case _, Const(direction) if direction not in known.world.graph.directions:
                return Const(None)
        return Beyond(self.direction.given(known))

    def own_leaves(self) -> Iterable[Expression]:
        return [HERE]


class Get[E: Hashable, V](Term[V]):
    prop: Property[E, V]
    entity: Term[E]

    def __init__(self, prop: Property[E, V], entity: Term[E]) -> None:
        #: None while it is not known which.
        self.variable = Variable(prop, entity.fixed) if isinstance(entity, Const) else None

    def source(self, code: Code) -> str:
        return f"values[{code(self.prop)}][{code(self.entity)}]"

    def given(self, known: Knowledge) -> Term[V]:
        get = self if self.variable else self.located(known)
        if get.prop is PLACE and get.variable == (PLACE, known.world.player):
            return cast("Term[V]", known.values.get(HERE, HERE))
        value = known.values.get(get) or (get.variable and known.constant(get.variable))
        return value or get  # type: ignore[return-value]

    def located(self, known: Knowledge) -> Get[E, V]:
        entity = self.entity.given(known)
        return self if entity is self.entity else Get(self.prop, entity)

    def children(self) -> Iterable[Expression]:
        return [self.entity]

    def may_be(self, prop: AnyProperty, entity: Hashable) -> bool:
        if isinstance(self.entity, Unknown):
            return prop is self.prop and self.entity.may_be(entity)
        return prop is self.prop and self.variable in (None, (prop, entity))

    def own_leaves(self) -> Iterable[Expression]:
        return [self]


AnyVariable = Get[Any, Any]


class Unknown[V](Term[V]):
    """For declarations: any value, or any `among` some. It may depend on whatever it `reads`."""

    among: frozenset[object] | None = None
    reads: tuple[Expression, ...] = ()

    def may_be(self, value: object) -> bool:
        return self.among is None or value in self.among

    def own_leaves(self) -> Iterable[Expression]:
        return [self]


class AnyRoom(Unknown[RoomId]):
    def may_be(self, value: object) -> bool:
        return isinstance(value, RoomId)


class Computed[V](Term[V]):
    """Worked out in Python, for the player's eyes only."""

    function: Callable[..., V]

    def source(self, code: Code) -> str:
        return f"{code(self.function)}(play, *{code.args})"


def place_of(thing: Term[Thing]) -> Get[Thing, Place]:
    return Get(PLACE, thing)


NO_VALUE = Const(None)
PLAYER = Player()
HERE = Here()
#: The first and second things of a command.
IT, OTHER = Arg[Thing](0), Arg[Thing](1)
