"""What a name in a rule stands for: one thing, its copies, a kind, or whatever the command was about."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from adventure.model.conditions import ALWAYS, AllOf, AnyOf, Condition, OneOf
from adventure.model.effects import Effect, If, Origin, steps
from adventure.model.struct import Struct
from adventure.model.terms import Arg, Const, Term
from adventure.model.things import Thing

#: A rule's arguments are `it`, `other` and this.
TYPED_NUMBER = Arg[int](2)


class Scope(NamedTuple):
    """What may be written where a condition, an effect or a text is being read."""

    #: All that `it`, and then `other`, may be.
    things: tuple[tuple[Thing, ...], ...] = ()
    has_number: bool = False
    #: The name of the dice, where any may be thrown.
    stream: str = ""
    may_refuse: bool = False
    origin: Origin | None = None
    #: The words of all that the rule says.
    spoken: frozenset[str] = frozenset()


class Selection[E: Hashable](Struct):
    """Some of the `members`, or `every` one; or else just the one that an `argument` turns out to be."""

    members: tuple[E, ...]
    every: bool = False
    argument: Term[E] | None = None
    #: Whether the argument is a member, where it may not be.
    guard: Condition = ALWAYS

    def only(self, test: Callable[[E], object]) -> Selection[E]:
        kept = tuple(filter(test, self.members))
        is_fewer = self.argument and len(kept) < len(self.members)
        guard = OneOf(self.argument, frozenset(kept)) if self.argument and is_fewer else self.guard
        return Selection(kept, self.every, self.argument, guard)

    def meets(self, condition: Callable[[Term[E]], Condition]) -> Condition:
        if self.argument:
            return self.guard & condition(self.argument)
        return joined([condition(Const(each)) for each in self.members], self.every)

    def undergoes(self, effect: Callable[[Term[E]], Effect]) -> Effect:
        if self.argument and self.members:
            return effect(self.argument) if self.guard is ALWAYS else If(self.guard, effect(self.argument))
        return steps(*(effect(Const(each)) for each in self.members))


def joined(conditions: Iterable[Condition], every: bool) -> Condition:
    """Nothing is simplified away, so that the same dice are thrown as are written."""
    parts = tuple(conditions)
    return parts[0] if len(parts) == 1 else AllOf(parts) if every else AnyOf(parts)
