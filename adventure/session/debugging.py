"""`play --debug`: commands that let an author jump to any part of a world, and see why it does what it does."""

from collections.abc import Hashable, Iterator

from adventure.loading.layout import MECHANICS
from adventure.mechanics.rule import FIRED_FOR, short_name
from adventure.mechanics.things import relocate
from adventure.model.effects import Call, With, steps
from adventure.model.events import Refusal
from adventure.model.graph import RoomId
from adventure.model.outcomes import rooms_with
from adventure.model.phrases import whereabouts
from adventure.model.properties import DRAWS, NUMBER, PLACE, VISITED, Fact, Sort, Variable
from adventure.model.routines import LEAPING, move_player
from adventure.model.stage import Context
from adventure.model.terms import HERE, IT, OTHER, PLAYER
from adventure.model.things import Thing
from adventure.model.verbs import WordSlot
from adventure.model.world import World
from adventure.schema.strings import fold, listed, nearest, quoted
from adventure.session.conversation import Conversation, MetaCommand
from adventure.session.reasons import explain

_LEAP = steps(With((PLAYER, OTHER), Call(LEAPING)), move_player(OTHER))
_TRUTH = {"yes": True, "true": True, "no": False, "false": False}


def _names(world: World) -> dict[str, Hashable]:
    """Every room, thing, flag, timer and number. An id comes before a name."""
    rooms = [] if isinstance(world.start, int) else list(world.graph.ids())
    names: dict[str, Hashable] = {fold(world.graph.label(room)): room for room in reversed(rooms)}
    names |= {fold(name): thing for thing in reversed(world.things) for name in (thing.name, *thing.aliases)}
    declared = (prop for prop in world.properties.values() if prop.entities is Sort.DECLARED and prop.name != "fired")
    names |= {name: name for prop in declared for name in world.initial[prop] if isinstance(name, str)}
    names |= {fold(str(room)): room for room in rooms}
    return names | {fold(thing.family): thing for thing in (*reversed(world.things), world.player)}


def _every_name(play: Context) -> list[str]:
    assert isinstance(play.world, World)
    return sorted(play.world.derived(_names))


def _find(game: Conversation, text: str) -> Hashable:
    names = game.world.derived(_names)
    name = fold(text)
    cell = game.world.graph.locate([int(each[:9]) for each in name.replace(",", " ").split() if each.isdecimal()])
    if name in names or cell:
        return names.get(name, cell)
    match = nearest(name, names)
    raise Refusal(f"There is nothing called {quoted(text)}." + (f" Did you mean {quoted(match)}?" if match else ""))


def _room(game: Conversation, text: str) -> RoomId:
    place = next(iter(game.world.regions.get(fold(text), ())), None) or _find(game, text)
    if isinstance(place, Thing):
        place = next(iter(rooms_with(game.play, place)), None)
    if not (isinstance(place, int) or game.world.graph.locate(place)):
        raise Refusal(f"{quoted(text)} is not a room, or in one.")
    assert isinstance(place, RoomId)
    return place


def _go(game: Conversation, text: str) -> None:
    _LEAP.run(game.play, (None, _room(game, text)))
    game.play.conclude()


def _fetch(game: Conversation, text: str) -> None:
    play = game.play
    thing = _find(game, text)
    if not isinstance(thing, Thing) or thing is play.player or not thing.traits.isdisjoint({"door", "liquid"}):
        raise Refusal(f"{quoted(text)} is not something that can be fetched.")
    relocate(IT, PLAYER if thing.portable else HERE).run(play, (thing,))
    play.tell("said", f"{play.name(thing).The} {thing.name.is_} {'in your hands' if thing.portable else 'here'}.")
    play.conclude()


def _variables(game: Conversation, entity: Hashable) -> Iterator[Variable]:
    for prop in game.world.properties.values():
        if not prop.memory and (
            entity in game.world.initial[prop] or (prop is VISITED and game.world.graph.locate(entity))
        ):
            yield Variable(prop, entity)


def _described(game: Conversation, fact: Fact) -> str:
    (prop, entity, value), play = fact, game.play
    subject = entity.family if isinstance(entity, Thing) else str(entity)
    if prop.name.startswith("counter "):
        return f"{subject}.{prop.name.removeprefix('counter ')}: {value}"
    if prop is PLACE and isinstance(entity, Thing):
        return f"{subject}: {whereabouts(play, entity) or 'nowhere'}"
    if prefix := next(filter(prop.name.startswith, FIRED_FOR.values()), ""):
        return (
            f"{subject}: {'has' if value else 'has not'} set off {quoted(short_name(prop.name.removeprefix(prefix)))}"
        )
    words = prop.words.get(value) or f"{prop.name} {value.family if isinstance(value, Thing) else value}"
    return f"{subject}: {value if prop is NUMBER else words}"


def _show(game: Conversation, text: str = "") -> None:
    state = game.play.state
    if text:
        owner = text if fold(text) in game.world.derived(_names) else text.rpartition(".")[0] or text
        facts = [Fact(*variable, state.get(*variable)) for variable in _variables(game, _find(game, owner))]
    else:
        facts = [fact for fact in state.facts() if not fact.prop.memory and fact.prop not in (VISITED, DRAWS)]
    game.play.tell("said", "\n".join(_described(game, fact) for fact in facts) or "Nothing has changed yet.")


def _settings(game: Conversation, name: str, value: str) -> Iterator[Fact]:
    world = game.world
    owner, _, counter = (name, "", "") if fold(name) in world.derived(_names) else name.rpartition(".")
    for prop, entity in _variables(game, _find(game, owner or name)):
        bounds = world.bounds[prop].get(entity)
        if bounds and (prop.name == f"counter {fold(counter)}" or not isinstance(entity, Thing)):
            if not value.removeprefix("-").isdecimal() or int(value[:20]) not in bounds:
                raise Refusal(f"{quoted(name)} takes a number from {bounds[0]:,} to {bounds[-1]:,}.")
            yield Fact(prop, entity, int(value))
        meanings = {word: each for each, word in prop.words.items()} | (_TRUTH if prop.name == "flag" else {})
        if value in meanings and not counter:
            yield Fact(prop, entity, meanings[value])


def _set(game: Conversation, text: str) -> None:
    words = text.replace("=", " ").replace(": ", " ").split()
    name = " ".join(words[: -2 if words[-2:-1] == ["to"] else -1])
    value = fold(words[-1]) if words else ""
    if not name:
        raise Refusal("Give a name and a value, as in '@set gold 5', '@set troll.health 1' or '@set door open'.")
    if not (fact := next(_settings(game, name, value), None)):
        states = [
            word
            for prop, _ in _variables(game, _find(game, name.rpartition(".")[0] or name))
            for word in prop.words.values()
        ]
        raise Refusal(
            f"{quoted(name)} cannot be {quoted(value)}." + (f" It can be {listed(states, 'or')}." if states else "")
        )
    state = next((mechanic.states[value] for mechanic in MECHANICS if value in mechanic.states), None)
    for prop, implied in (state and state.prop is fact.prop and state.implies) or [(fact.prop, fact.value)]:
        game.play.state.set(prop, fact.entity, implied)
    game.play.tell("said", _described(game, fact))


def _trace(game: Conversation) -> None:
    game.play.tracing = not game.play.tracing
    game.play.tell("said", f"Rules will {'now' if game.play.tracing else 'no longer'} say when they fire.")


_NAME = WordSlot(_every_name, verbatim=True)
DEBUG_COMMANDS = (
    MetaCommand("@go", _go, "@go ROOM", "Jump to a room, or to where a thing is", _NAME),
    MetaCommand("@fetch", _fetch, "@fetch THING", "Bring a thing or a creature to you", _NAME),
    MetaCommand("@show", _show, "@show NAME; @show", "Show a name's values, or all that have changed", _NAME),
    MetaCommand("@set", _set, "@set SETTING", "Set one: 'gold 5', 'troll.health 1', 'paid yes', 'door open'", _NAME),
    MetaCommand("@trace", _trace, "@trace", "Have rules say when they fire, or stop that"),
    MetaCommand(
        "@why",
        explain,
        "@why COMMAND; @why",
        "Why a command, or a rule by name or line, would not work now",
        WordSlot(verbatim=True),
    ),
)
