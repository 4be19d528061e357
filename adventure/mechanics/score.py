"""The score, with its maximum and its ranks."""

from collections.abc import Iterator
from typing import Self

from adventure.mechanics.amounts import read_amount
from adventure.mechanics.counters import note_typed_number
from adventure.model.builder import Clause, Mechanic, WorldBuilder
from adventure.model.conditions import rolls_dice
from adventure.model.effects import Add, Effect, Show, With, steps
from adventure.model.events import OUT_OF, RANK, Message, Notice
from adventure.model.properties import NUMBER, Property
from adventure.model.stage import Context
from adventure.model.terms import Arg, Const, Get
from adventure.model.things import Thing
from adventure.model.world import World
from adventure.runtime.play import Play
from adventure.runtime.scope import known_name
from adventure.schema import shapes
from adventure.schema.nodes import Node
from adventure.schema.shapes import AMOUNT, NAME, Field, Record, Table
from adventure.schema.strings import counted

SCORE = Record(
    "score",
    {
        "max": Field(shapes.NUMBER, "The most that can be scored"),
        "ranks": Field(Table(NAME), "Each rank, under the least score that earns it"),
    },
    short="max",
)
#: The points scored for each deed.
EARNED = Property[str, int]("earned", 0, str, int, memory=True)
_SCORE = Get(NUMBER, Const("score"))
_SCORED = Message("scored", "[Your score goes {change} by {amount}.]")
_STAT = Message("stat", "{name}: {value}.")
_TURNS = Message("turns_taken", "You have taken {turns}.")


def standing(play: Context, world: World) -> str:
    """The answer to `score`."""
    say, parts = world.say, []
    for name in world.stats[1:]:
        value = play.state.get(NUMBER, name)
        has_max = name == "score" and world.max_score is not None
        parts.append(
            say(
                _STAT, name=name.capitalize(), value=say(OUT_OF, score=value, max=world.max_score) if has_max else value
            )
        )
        if name == "score" and (rank := world.rank(value)):
            parts.append(say(RANK, rank=rank))
    return " ".join(filter(None, [*parts, say(_TURNS, turns=counted(play.state.get(NUMBER, "turns"), "turn"))]))


def _tell(play: Context, points: int) -> None:
    if points:
        wording = {"change": "up" if points > 0 else "down", "amount": counted(abs(points), "point")}
        play.events.append(Notice(_SCORED, {"points": points}, wording=wording))
        deed = _deed(play)
        play.state.set(EARNED, deed, play.state.get(EARNED, deed) + points)


def _deed(play: Context) -> str:
    """What the player has just done, in words that they know."""
    assert isinstance(play, Play)
    room = known_name(play, play.state.here)
    (command, args) = play.doing
    if command is None or command.name in ("go", "wait"):
        return f"in {room}"
    return command.spell(args, [play.name(arg) if isinstance(arg, Thing) else str(arg) for arg in args])


def _show_score(world: World) -> None:
    if "score" not in world.stats:
        world.stats.insert(1, "score")


def _read_score(builder: WorldBuilder, written: int | Node) -> Iterator[Effect]:
    _show_score(builder.world)
    points = read_amount(builder, written)
    note_typed_number(builder, points, _SCORE)
    if rolls_dice(points):  # they must be thrown just once
        yield With((points,), steps(Show(_tell), Add(_SCORE, Arg(0))))
    else:
        yield from (With((points,), Show(_tell)), Add(_SCORE, points))


class Score(Mechanic):
    fields = {
        "world": {"score": Field(SCORE, "The most that can be scored, and the ranks on the way")},
        "effect": {"score": Clause(AMOUNT, "Add to the score", _read_score)},
    }

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        world.add_number("score", 0, -(10**12), 10**12)
        builder.declare(EARNED)
        if (entry := builder.entry.get("score")) is not None:
            _show_score(world)
            scores = {shapes.NUMBER.read(least, builder.report): name for least, name in entry.get("ranks", {}).items()}
            world.max_score = entry.get("max")
            world.ranks = sorted((least, name) for least, name in scores.items() if isinstance(least, int))
        return None
