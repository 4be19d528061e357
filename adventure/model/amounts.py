"""Numbers that are worked out in play: negatives, dice and counts."""

from collections.abc import Iterable

from adventure.model.code import Code
from adventure.model.conditions import Condition, Roll, Same, is_set
from adventure.model.properties import PLACE, WORN
from adventure.model.stage import Args, Context, Stage
from adventure.model.terms import PLAYER, Const, Expression, Get, Knowledge, Term, Unknown, place_of
from adventure.model.things import Thing

_VAST = 10**15


class Negative(Term[int]):
    term: Term[int]

    def source(self, code: Code) -> str:
        return f"-{code(self.term)}"

    def given(self, known: Knowledge) -> Term[int]:
        term = self.term.given(known)
        return Const(-term.fixed) if isinstance(term, Const) else Negative(term)


class Dice(Roll, Term[int]):
    count: int
    sides: int
    bonus: int

    def value(self, play: Context, args: Args) -> int:
        return self.bonus + sum(1 + play.roll(self.stream, self.sides) for _ in range(self.count))


class Load(Term[int]):
    """How many things are directly in, on or with a holder. Worn ones do not count."""

    holder: Term[Thing]

    def value(self, play: Context, args: Args) -> int:
        state = play.state
        holder = self.holder.value(play, args)
        wearables = play.world.initial[WORN]
        things = state.contents(holder)
        fewer = things if len(things) < len(wearables) else wearables
        return len(things) - sum([state.get(WORN, each) and state.get(PLACE, each) is holder for each in fewer])

    def given(self, known: Knowledge) -> Term[int]:
        return Load(self.holder.given(known))

    def own_leaves(self) -> Iterable[Expression]:
        return [place_of(Unknown()), Get(WORN, Unknown())]

    def parts(self, known: Knowledge) -> list[Condition]:
        """It is the number of these that hold."""
        items = (Const(thing) for thing in known.world.things if thing.is_item)
        return [(Same(place_of(item), self.holder) & ~is_set(WORN, item)).given(known) for item in items]


CARRIED = Load(PLAYER)


def span(term: Term[object], world: Stage) -> tuple[int, int]:
    """The least and the most that a number can be."""
    match term:
        case Const(int(number)):
            return number, number
        case Negative(inner):
            low, high = span(inner, world)
            return -high, -low
        case Dice():
            return term.bonus + term.count, term.bonus + term.count * term.sides
        case Load():
            return 0, len(world.things)
        case Get(prop, entity) if every := world.bounds.get(prop):
            bounds = [every.get(entity.fixed, range(1))] if isinstance(entity, Const) else [range(1), *every.values()]
            return min(each[0] for each in bounds), max(each[-1] for each in bounds)
    return -_VAST, _VAST
