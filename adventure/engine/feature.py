"""What a mechanic is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from adventure.engine.commands import Action, Command
from adventure.engine.graph import RoomId
from adventure.engine.things import Thing

if TYPE_CHECKING:
    from adventure.engine.draft import Draft
    from adventure.engine.play import Play
    from adventure.format.shapes import Field

Event = dict[str, Any]
Wording = str | Callable[[Event], str]


class Feature:
    """A world calls only the hooks that its features override, in the order of the feature list."""

    #: Keys this adds to the file, under "world", "room", "exit", "item" or "creature".
    fields: Mapping[str, Mapping[str, Field]] = {}
    commands: Sequence[Command] = ()
    #: Whether worlds without this feature still understand its commands, so as to reply sensibly.
    universal = False
    #: For each kind of event, a format string over its fields or a function of it.
    wording: Mapping[str, Wording] = {}

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        """Read this feature's keys. None if the world does not use it."""
        return cls()

    def begin(self, play: Play) -> None:
        """The game starts; the first room has not been described yet."""

    def intercept(self, play: Play, command: Command, args: tuple[Any, ...]) -> bool:
        """Carry out an action in place of the command itself. True if that was done."""
        return False

    def before_exit(self, play: Play, direction: str) -> bool:
        """The player tries a direction. Raise a Refusal to forbid it, or give True to stay and spend the turn."""
        return False

    def before_move(self, play: Play, who: Thing, to: RoomId) -> None:
        """The player or a creature is about to move."""

    def after_move(self, play: Play, who: Thing, origin: RoomId | None) -> None:
        """The player or a creature has arrived. The start of the game is an arrival from None."""

    def tick(self, play: Play) -> None:
        """A turn passes."""

    def judge(self, play: Play) -> None:
        """A turn has passed, or the game has just begun: end it if it is won or lost."""

    def darkens(self, play: Play) -> bool:
        """Whether the player cannot see."""
        return False

    def describe(self, play: Play, room: Event) -> None:
        """Add to the event that describes the player's room. Lines put in its `notes` are shown as they are."""

    def draw(self, play: Play, marks: dict[RoomId, str]) -> None:
        """Add characters to the picture of a grid."""

    def conclude(self, play: Play) -> None:
        """Show whatever follows every action."""

    def offer(self, play: Play) -> Iterable[Action]:
        """Actions that mean something here, though no slot would suggest them."""
        return ()


def overriding(features: Sequence[Feature], hook: str) -> tuple[Any, ...]:
    inherited = getattr(Feature, hook)
    return tuple(getattr(feature, hook) for feature in features if getattr(type(feature), hook) is not inherited)


class Hooks:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.begin = overriding(features, "begin")
        self.intercept = overriding(features, "intercept")
        self.before_exit = overriding(features, "before_exit")
        self.before_move = overriding(features, "before_move")
        self.after_move = overriding(features, "after_move")
        self.tick = overriding(features, "tick")
        self.judge = overriding(features, "judge")
        self.darkens = overriding(features, "darkens")
        self.describe = overriding(features, "describe")
        self.draw = overriding(features, "draw")
        self.conclude = overriding(features, "conclude")
        self.offer = overriding(features, "offer")
