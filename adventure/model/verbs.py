"""Commands. One entry feeds the parser, help, completion, play, `actions()` and the planner."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from adventure.model.conditions import ALWAYS, Condition
from adventure.model.effects import Effect, steps
from adventure.model.properties import NAME
from adventure.model.stage import Args, Context
from adventure.model.struct import Struct
from adventure.model.things import Thing


class ThingSlot(Struct):
    """Takes anything in view. `fits` picks, as `IT`, the things worth offering and the ones that `all` means.

    With `held`, the player picks the thing up first. With `details`, it takes the nouns in descriptions too.
    A `particular` slot takes only what fits, which must be fixed; for other things, the words go to another command.
    """

    fits: Condition = ALWAYS
    many: bool = False
    held: bool = False
    details: bool = False
    particular: bool = False


class WordSlot(Struct):
    """Takes any words, or only the world's directions, or only a `number`. `options` lists those worth offering.

    With `verbatim`, it takes the rest of the line as typed, stops and all.
    """

    options: Callable[[Context], Iterable[str]] | None = None
    direction: bool = False
    verbatim: bool = False
    number: bool = False


Slot = ThingSlot | WordSlot
ANYTHING = ThingSlot()
WORDS = WordSlot()
A_NUMBER = WordSlot(number=True)


def is_number(slot: Slot) -> bool:
    return isinstance(slot, WordSlot) and slot.number


class Command(Struct):
    """`patterns` are separated by `;`. In one, `a|b` is a choice, `[a]` is optional and a word in capitals is a slot.

    The first pattern names every slot, in order; later ones may leave out the last. An `idle` command is left out of
    help, and a `secret` one is never offered at all. A `free` one takes no turn unless it changes something.
    """

    name: str
    patterns: str
    summary: str
    slots: Sequence[Slot] = ()
    idle: bool = False
    secret: bool = False
    free: bool = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Command) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def forms(self) -> list[list[str]]:
        return [pattern.split() for pattern in self.patterns.replace(":", " : ").split(";")]

    @cached_property
    def arities(self) -> list[int]:
        """The numbers of arguments that it can be given, fewest first."""
        return sorted({sum(map(str.isupper, form)) for form in self.forms})

    @cached_property
    def is_particular(self) -> bool:
        return any(isinstance(slot, ThingSlot) and slot.particular for slot in self.slots[:1])

    def with_patterns(self, more: Iterable[str]) -> Self:
        name, patterns, *rest = self.fields()
        return type(self)(name, "; ".join((str(patterns), *more)), *rest)  # type: ignore[arg-type]

    def spell(self, args: Args, names: Sequence[str] = ()) -> str:
        """The line for this command with these arguments, which go by `names` if those are given."""
        return self._templates[len(args)].format(
            *names or [each.label if type(each) is Thing else each for each in args]
        )

    @cached_property
    def _templates(self) -> dict[int, str]:
        """The first pattern for each number of arguments."""
        escaped = (
            [part.replace("{", "{{").replace("}", "}}") for part in usage_parts(form)] for form in self.forms[::-1]
        )
        return {
            sum(map(str.isupper, form)): usage(["{}" if part.isupper() else part for part in form]) for form in escaped
        }

    def __repr__(self) -> str:
        return f"<command {self.name}>"


class Verb(Command):
    """A command in the game: what it `requires`, each with its refusal, and then its `effects`.

    - An `idle` one only replies, until a rule gives it meaning.
    - `ruled` replaces both lists when a `do` rule for this verb applies, and `step` when it is done for another action.
    - `redirect` may answer with other actions to do in this one's place. Where a rule for this verb could then be
      missed, `direct` says when it does not.
    - A `careless` one mostly gives something up, as dropping does.
    - An `elective` one, such as eating, is seldom needed to put right what aimless play has upset.
    - A `shorthand` can do nothing that other verbs cannot, until a rule tells them apart.
    - `deadlock` words a circle of needs that runs through this verb, from its things and where the second one is.
    """

    requires: Sequence[Effect] = ()
    effects: Sequence[Effect] = ()
    ruled: Sequence[Effect] | None = None
    step: Sequence[Effect] | None = None
    redirect: Callable[..., Sequence[Action] | None] | None = None
    direct: Condition = ALWAYS
    careless: bool = False
    elective: bool = False
    shorthand: bool = False
    deadlock: Callable[[Thing, Thing, str], str] | None = None

    def body(self, implicit: bool) -> Effect:
        return steps(*self.step) if implicit and self.step else steps(*self.requires, *self.effects)


class Action(NamedTuple):
    command: Command
    args: Args

    def spell(self, play: Context) -> str:
        command, args = self
        if not play.state.changed[NAME]:
            return command.spell(args)
        return command.spell(args, [play.label(arg) if type(arg) is Thing else str(arg) for arg in args])


def usage_parts(form: list[str]) -> list[str]:
    """The plainest way to say a pattern: first choices, and nothing optional."""
    return [part.partition("|")[0] for part in form if part[0] != "["]


def usage(parts: list[str]) -> str:
    return " ".join(parts).replace(" : ", ":")
