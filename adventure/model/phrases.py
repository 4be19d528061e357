"""Simple tests in an author's terms, for saying why one cannot be met."""

from adventure.model.conditions import AtLeast, Condition, Not, OneOf, Test
from adventure.model.graph import RoomId
from adventure.model.places import Inside
from adventure.model.properties import PLACE, Variable
from adventure.model.stage import Context, Stage
from adventure.model.terms import Const, Get
from adventure.model.things import Thing
from adventure.schema.strings import counted, listed, quoted


def room_name(world: Stage, room: RoomId) -> str:
    label = world.graph.label(room)
    return f"the {label}" if label[0].islower() and isinstance(room, str) and not label.startswith("the ") else label


def whereabouts(play: Context, thing: Thing) -> str:
    """Empty if it is not in the game."""
    parts = []
    place = play.state.get(PLACE, thing)
    while isinstance(place, Thing):
        parts.append(f"{place.relation} {place.name.the}")
        place = play.state.get(PLACE, place)
    if place is None:
        return f"{' '.join(parts)}, which is gone" if parts else ""
    return " ".join([*parts, f"in {room_name(play.world, place)}"])


def thing_placed(test: Condition) -> Thing | None:
    """The thing whose place a test is about."""
    subject = test.subject if isinstance(test, Test) else None
    return (
        subject.entity.fixed
        if isinstance(subject, Get) and subject.prop is PLACE and isinstance(subject.entity, Const)
        else None
    )


def unmet_proviso(play: Context, test: Condition) -> str:
    """For a thing that is in a room that the player can get to."""
    room = play.state.get(PLACE, thing) if (thing := thing_placed(test)) else None
    return f"{room_name(play.world, room)} is dark" if isinstance(test, Inside) and isinstance(room, RoomId) else ""


def shortfall(play: Context, literal: Condition, has_means: bool, is_spent: bool) -> str:
    """`has_means` if something could bring it about, were that in reach; `is_spent` if that has had its turn."""
    test, wanted = (literal.part, False) if isinstance(literal, Not) else (literal, True)
    if thing := thing_placed(test):
        return _misplaced(play, thing, test, wanted, has_means, is_spent)
    match test:
        case AtLeast(Get(prop, Const(name)), Const(least)) if not prop.transient:
            if prop.name == "timer":
                return "" if has_means else f"nothing makes the timer '{name}' run"
            counter = _counter_name(Variable(prop, name)) if isinstance(name, Thing) else name
            bound = f"{'at least' if wanted else 'below'} {least}"
            if not has_means:
                bounds = play.world.bounds[prop].get(name)
                limit = f", as its max is {bounds[-1]:,}" if wanted and bounds and bounds[-1] < least else ""
                return f"{counter} can never be {bound}{limit}"
            return f"{counter} must be {bound}, and is {play.state.get(prop, name):,}"
        case OneOf(Get(prop, Const(entity)), values) if prop.words:
            name = entity.name.the if isinstance(entity, Thing) else f"the {prop.name} '{entity}'"
            state = " or ".join(word for value, word in prop.words.items() if (value in values) == wanted)
            if not has_means:
                return f"nothing makes {name} {state}"
            return f"{name} must be {'made to ' * (prop.name == 'moves')}{state}"
    return ""


def _counter_name(counter: Variable) -> str:
    prop, entity = counter
    return (
        f"the {prop.name.removeprefix('counter ')} of {entity.name.the}"
        if isinstance(entity, Thing)
        else quoted(str(entity))
    )


def variable_name(variable: Variable) -> str:
    return variable.entity.name.the if isinstance(variable.entity, Thing) else quoted(str(variable.entity))


def amount_left(play: Context, counter: Variable) -> str:
    return f"{_counter_name(counter)} is {play.state.get(*counter):,}"


def shortage(play: Context, counter: Variable, rising: bool, used: int, enough: int | None) -> str:
    """For a number that the game could be won without. One way to win takes `used`; starting with `enough` would do."""
    (prop, entity) = counter
    value = play.state.get(*counter)
    name = _counter_name(counter)
    if _is_time(counter):
        return f"there is too little time: {_overrun(counter, rising, used)}"
    if rising:
        return f"{name} rises too far: it could be won if that stayed at {value:,}, by a way that adds {used:,} in all"
    lack = f"there is too little of {name}: it starts at {value:,}"
    most = play.world.bounds[prop][entity][-1]
    lack += f" and holds at most {most:,}" if most < (enough or value + 1) else ""
    if enough is not None:
        hedge = ", or perhaps less" if enough > value + 1 else ""
        return f"{lack}, and the game could be won if it started at {enough:,}{hedge}"
    return f"{lack}, and the way that was found with no limit uses {used:,} in all"


def _overrun(counter: Variable, rising: bool, used: int) -> str:
    turns = counted(used, "turn")
    if counter.prop.name != "timer":
        return f"the turns run out, and the way that was found with no limit takes {turns}"
    lack = f"the timer {_counter_name(counter)} runs out"
    if rising:
        return f"{lack}, and it could be won if that never started"
    return f"{lack}, and the way that was found with no limit runs it for {turns} in all"


def overdrawn(counter: Variable, rising: bool, least: int, most: int) -> str:
    name = _counter_name(counter)
    if _is_time(counter):
        limit = f"the timer {name}" if counter.prop.name == "timer" else "the limit"
        return f"there is too little time: a win takes at least {counted(least, 'turn')}, and {limit} leaves {most:,}"
    if rising:
        return f"{name} rises too far: a win adds at least {least:,} to it, and there is room for {most:,}"
    return f"there is too little of {name}: a win uses at least {least:,}, and {most:,} can be used"


def _is_time(counter: Variable) -> bool:
    return counter.entity == "turns" or counter.prop.name == "timer"


def unaffordable(counter: Variable, most: int, prices: list[tuple[str, int]]) -> str:
    bill = listed([f"{name} ({price:,})" for name, price in prices])
    lack = f"there is too little of {_counter_name(counter)}"
    if (total := sum(price for _, price in prices)) > most:
        return f"{lack}: at most {most:,} can be had, and it takes {total:,} to pay for {bill}"
    return f"{lack}: not enough can be had in time to pay for {bill}"


def _misplaced(play: Context, thing: Thing, test: Condition, wanted: bool, has_means: bool, is_spent: bool) -> str:
    name = thing.name
    place = play.state.get(PLACE, thing)
    if not wanted:
        if isinstance(place, Thing) and place.is_creature:
            return f"{place.name.the} has {name.the}{'' if has_means else ', and keeps it'}"
        return f"{name.the} {'must' if has_means else 'cannot'} be moved"
    if place is None:
        if is_spent or play.world.starting(PLACE)[thing] is not None:
            return f"{name.the} {name.is_} gone"
        return f"{name.the} must be brought into play" if has_means else f"{name.the} {name.is_} nowhere in the world"
    if has_means:
        return ""
    if isinstance(test, Inside) and isinstance(test.room, Const) and test.room.fixed:
        return f"{name.the} cannot be brought to {room_name(play.world, test.room.fixed)}"
    is_taking = isinstance(test, Inside) or (isinstance(test, OneOf) and play.player in test.values)
    return f"{name.the} cannot be {'taken' if is_taking else 'put in its place'}"
