"""The command table's entries. One entry feeds dispatch, help, completion, `actions()` and the solver."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from adventure.engine.things import Thing

if TYPE_CHECKING:
    from adventure.engine.play import Play


class Refusal(Exception):
    """The command cannot be done. Whatever it changed is taken back, and no turn passes."""


class Setback(Refusal):
    """A refusal whose consequences stand."""


class ThingSlot:
    """Takes anything in view. `fits` picks the things worth offering, and the ones that `all` means.

    With `held`, the player picks the thing up first.
    """

    def __init__(
        self, fits: Callable[[Play, Thing], object] | None = None, many: bool = False, held: bool = False
    ) -> None:
        self.fits, self.many, self.held = fits, many, held


class WordSlot:
    """Takes any words, or only the world's directions. `options` lists those worth offering.

    With `verbatim`, it takes the rest of the line as typed, stops and all.
    """

    def __init__(
        self, options: Callable[[Play], Iterable[str]] | None = None, direction: bool = False, verbatim: bool = False
    ) -> None:
        self.options, self.direction, self.verbatim = options, direction, verbatim


Slot = ThingSlot | WordSlot
ANYTHING, WORDS = ThingSlot(), WordSlot()


class Command:
    """`patterns` are separated by `;`. In one, `a|b` is a choice, `[a]` is optional and a word in capitals is a slot.

    The first pattern names every slot, in the order of `slots` and of `run`'s arguments. Later ones may leave out
    the last. A `free` command takes no turn. An `idle` one only replies, unless a rule gives it meaning. A `secret`
    one is never offered to the player. `redirect` may answer with other actions to do in this one's place, and
    `ruled` replaces `run` when a `do` rule applies. A `meta` one is about the game, not in it: it runs on the session's
    Game, out of reach of rules.
    """

    def __init__(
        self,
        name: str,
        run: Callable[..., None],
        patterns: str,
        summary: str,
        *slots: Slot,
        free: bool = False,
        idle: bool = False,
        secret: bool = False,
        meta: bool = False,
        redirect: Callable[..., Iterable[Action] | None] | None = None,
        ruled: Callable[..., None] | None = None,
    ) -> None:
        self.name, self.run, self.patterns, self.summary, self.slots = name, run, patterns, summary, slots
        self.free, self.idle, self.secret, self.meta = free, idle, secret, meta
        self.redirect, self.ruled = redirect, ruled

    @cached_property
    def forms(self) -> list[list[str]]:
        return [pattern.split() for pattern in self.patterns.replace(":", " : ").split(";")]

    @cached_property
    def arities(self) -> list[int]:
        """The numbers of arguments that it can be given, fewest first."""
        return sorted({sum(map(str.isupper, form)) for form in self.forms})

    def padded(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """These arguments, with None for any that are missing and cannot be left out."""
        return (*args, None, None)[: max(self.arities[0], len(args))]

    def with_patterns(self, more: Iterable[str]) -> Command:
        import copy

        command = copy.copy(self)
        command.patterns = "; ".join((self.patterns, *more))
        del command.forms
        return command

    def spell(self, args: tuple[Any, ...]) -> str:
        """A line that the parser reads as this command with these arguments."""
        form = next(form for form in self.forms if sum(map(str.isupper, form)) == len(args))
        values = iter(arg.label if isinstance(arg, Thing) else arg for arg in args)
        return usage([next(values) if part.isupper() else part for part in usage_parts(form)])

    def __repr__(self) -> str:
        return f"<command {self.name}>"


def usage_parts(form: list[str]) -> list[str]:
    """The plainest way to say a pattern: first choices, and nothing optional."""
    return [part.partition("|")[0] for part in form if part[0] != "["]


def usage(parts: list[str]) -> str:
    return " ".join(parts).replace(" : ", ":")


Action = tuple[Command, tuple[Any, ...]]
