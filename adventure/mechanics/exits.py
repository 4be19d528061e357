"""Exits that have a door, a condition, a refusal, a secret or branches."""

from collections.abc import Hashable
from typing import NamedTuple, Self

from adventure.mechanics.logic import PERCENT, read_chance
from adventure.mechanics.prose import PROSE, read_prose
from adventure.model.builder import CONDITION, Mechanic, WorldBuilder
from adventure.model.conditions import ALWAYS, NEVER, Condition, Defined, NativeTest, all_of, equals, is_set, rolls_dice
from adventure.model.effects import (
    NOTHING,
    Call,
    Case,
    Effect,
    FirstOf,
    If,
    InRoom,
    Require,
    Say,
    Show,
    Switch,
    With,
    first,
    refuse,
    steps,
)
from adventure.model.events import EXITS, Door, Message, RoomView
from adventure.model.graph import RoomId
from adventure.model.properties import CLOSED, PLACE, VISITED, Property, Sort
from adventure.model.selections import Scope, joined
from adventure.model.stage import Context, Stage
from adventure.model.struct import Struct
from adventure.model.terms import HERE, Arg, Computed, Const, Term
from adventure.model.things import Thing
from adventure.parser.words import phrase
from adventure.runtime.scope import is_dark
from adventure.schema.nodes import Entry
from adventure.schema.shapes import FLAG, NAME, REFERENCE, Field, Many
from adventure.schema.strings import fold, quoted

#: Routines: the player tries `WAY`; takes it; steps that way to `DESTINATION`; and finds no exit there.
TRYING_EXIT, TAKING_EXIT, STEPPING, NO_EXIT = "<trying exit>", "<taking exit>", "<stepping>", "<no exit>"
WAY = Arg[str](0)
#: For declarations: whatever `is_passable` reads.
PASSABILITY = Defined("passability")
WALKED = Property[RoomId, tuple[str, ...]]("walked", (), Sort.ROOM, Sort.WORDS, memory=True)
_NO_WAY = Message("no_exit", "You can't go that way. {exits}")
_NOT_YET = Message("exit_barred", "You can't go that way yet.")


class Exit(Struct):
    """What is special about an exit. Its `guard` says when it is sure to lead to its usual room."""

    door: Thing | None = None
    guard: Condition | None = None
    hidden: bool = False
    aliases: frozenset[str] = frozenset()
    has_branches: bool = False


def step_to(room: Term[object]) -> Effect:
    return With((WAY, room), Call(STEPPING))


def special_exits(world: Stage, room: RoomId) -> dict[str, Exit]:
    exits = world.mechanic(Exits)
    return exits.special.get(room, {}) if exits else {}


def remember_walking(play: Context, direction: str) -> None:
    """Kept only for exits that the player could not work out from the rooms visited."""
    walked = play.state.get(WALKED, play.state.here)
    if direction not in walked:
        play.state.set(WALKED, play.state.here, tuple(sorted((*walked, direction))))


def shown_exits(play: Context, room: RoomId) -> list[str]:
    special = special_exits(play.world, room)
    return [
        way for way in play.world.graph.exits(room) if way not in special or _is_shown(play, room, way, special[way])
    ]


def _is_shown(play: Context, room: RoomId, direction: str, exit: Exit) -> bool:
    if not exit.hidden:
        return True
    return (
        exit.guard.holds(play, ())
        if exit.guard and not exit.has_branches
        else direction in play.state.get(WALKED, room)
    )


def exits_here(play: Context) -> list[str]:
    return shown_exits(play, play.state.here)


def exits_sentence(play: Context, was_asked_for: bool = False) -> str:
    exits = ", ".join(exits_here(play)) or "none"
    return play.world.say(EXITS, exits=exits) or EXITS.template.format(exits=exits) * was_asked_for


def _no_such_exit(play: Context, *args: object) -> str:
    return play.world.say(_NO_WAY, exits=exits_sentence(play)).strip()


#: A hidden exit gives this too, so that it cannot be told from none.
NO_SUCH_EXIT = Computed(_no_such_exit)


def known_exits(play: Context, room: RoomId) -> dict[str, RoomId]:
    """The exits of a visited room whose far end the player knows."""
    graph, state = play.world.graph, play.state
    walked = state.get(WALKED, room)
    ends = ((direction, graph.exits(room)[direction]) for direction in shown_exits(play, room))
    return {
        direction: to
        for direction, to in ends
        if state.get(VISITED, to) and (direction in walked or graph.leads_back(room, direction, to))
    }


def is_passable(play: Context, room: RoomId, direction: str) -> bool:
    """For creatures, who open no doors and know no secrets."""
    exit = special_exits(play.world, room).get(direction)
    if exit is None:
        return True
    if exit.door and play.state.get(CLOSED, exit.door):
        return False
    return exit.guard.holds(play, ()) if exit.guard else not exit.hidden


class _Branch(NamedTuple):
    """An exit as written, or one entry of its list."""

    to: RoomId | None
    test: Condition | None
    door: Thing | None
    remark: Effect
    refusal: Term[str] | None


def _read_branch(builder: WorldBuilder, entry: Entry) -> _Branch:
    builder.clause = entry.at("chance")
    chance = read_chance(builder, entry["chance"]) if "chance" in entry else []
    tests = [*([builder.condition(entry.get("if", ()))] if "if" in entry else []), *chance]
    door = builder.thing(entry["door"]) if "door" in entry else None
    if door and "door" not in door.traits:
        builder.report.error(entry["door"], "not-a-door", f"{quoted(door.id)} needs 'is: door'")
    remark, refusal = (
        read_prose(builder, entry[key], entry.at(key)) if key in entry else None for key in ("say", "refuse")
    )
    to = builder.room_names.get(fold(entry["to"].value)) if "to" in entry else None
    return _Branch(to, joined(tests, every=True) if tests else None, door, Say(remark) if remark else NOTHING, refusal)


def _is_chancy(branch: _Branch) -> bool:
    return rolls_dice(branch.test or ALWAYS)


def _opening(room: RoomId, door: Thing | None) -> Effect:
    if not door:
        return NOTHING
    closed = is_set(CLOSED, Const(door))
    return steps(If(closed, first("open", Const(door))), Require(~closed & equals(HERE, room), Const(""), True))


def _branching(room: RoomId, branches: list[_Branch], barred: Message | Term[str], passing: Effect) -> Effect:
    """Once dice have been thrown a refusal stands, or the next try would throw the same."""
    cases = list[Case]()
    stands = any(map(_is_chancy, branches))
    for to, test, door, remark, refusal in branches:
        if to is not None:
            cases.append(Case(test or ALWAYS, steps(_opening(room, door), passing, remark, step_to(Const(to)))))
            barred = refusal or barred
        else:
            cases.append(Case(test or ALWAYS, steps(remark, refuse(refusal, stands) if refusal else NOTHING)))
    return FirstOf(cases, refuse(barred, stands))


def _when_usual(branches: list[_Branch]) -> Condition:
    last = max((index for index, branch in enumerate(branches) if branch.to is not None), default=None)
    if last is None or any(map(_is_chancy, branches[: last + 1])):
        return NEVER
    return all_of(~(branch.test or ALWAYS) for branch in branches[:last]) & (branches[last].test or ALWAYS)


class Exits(Mechanic):
    fields = {
        "exit": {
            "door": Field(REFERENCE, "The item that is the door in this exit"),
            "if": Field(CONDITION, "The exit can be taken only while this holds"),
            "chance": Field(PERCENT, "It can be taken this many times in 100"),
            "say": Field(PROSE, "Told on the way"),
            "refuse": Field(PROSE, "What to say when the exit cannot be taken"),
            "aliases": Field(Many(NAME), "What the player may enter, climb or go through to take it", "alias"),
            "hidden": Field(FLAG, "Unlisted until its `if` holds or, with no `if`, until it has been taken"),
        }
    }

    def __init__(self) -> None:
        self.special: dict[RoomId, dict[str, Exit]] = {}
        #: What it takes to get through an exit, by room and way; and where one with branches leads, by way and room.
        self._trials: dict[RoomId, dict[Hashable, Effect]] = {}
        self._branchings: dict[str, dict[Hashable, Effect]] = {}

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        exits = cls()
        builder.declare(WALKED)
        world.definitions[PASSABILITY.name] = ALWAYS
        exits._hang_doors_in_grid(world)
        for (room, direction), entries in builder.exits.items():
            if len(entries) > 1 or not entries[0].keys() <= {"to", "one_way"}:
                with builder.within(Scope(stream=f"exit {direction} from {room}")):
                    exits._add(builder, room, direction, entries)
        if not exits.special:
            return None
        tests = list[Condition]()
        for room, special in exits.special.items():
            tests += [exit.guard for exit in special.values() if exit.guard]
            for door in dict.fromkeys(exit.door for exit in special.values() if exit.door):
                world.add_backdrop(door, [room])
                tests.append(is_set(CLOSED, Const(door)))
        builder.on(TRYING_EXIT, InRoom({room: Switch(WAY, trials) for room, trials in exits._trials.items()}))
        if exits._branchings:
            usual = steps(*builder.routines[TAKING_EXIT])
            by_way = {way: Switch(HERE, by_room, usual) for way, by_room in exits._branchings.items()}
            builder.routines[TAKING_EXIT] = [Switch(WAY, by_way, usual)]
        world.definitions[PASSABILITY.name] = NativeTest(is_passable, tuple(tests))
        world.describers.append(exits._describe)
        return exits

    def _add(self, builder: WorldBuilder, room: RoomId, direction: str, entries: list[Entry]) -> None:
        branches = [_read_branch(builder, entry) for entry in entries]
        hidden = any(entry.get("hidden") for entry in entries)
        aliases = frozenset(
            word for entry in entries for each in entry.get("aliases", ()) for word in phrase(each).split()
        )
        barred = NO_SUCH_EXIT if hidden else _NOT_YET
        passing = Show(remember_walking) if hidden else NOTHING
        to, guard, door, remark, refusal = branches[-1]
        has_branches = len(branches) > 1 or _is_chancy(branches[0]) or (to is None and "say" in entries[0])
        if has_branches:
            guard = _when_usual(branches)
            door = next((branch.door for branch in branches if branch.door), None)
            self._branchings.setdefault(direction, {})[room] = _branching(room, branches, barred, passing)
            for each in filter(None, (branch.door for branch in branches)):
                builder.world.add_backdrop(each, [room])
        else:
            guard = guard or (NEVER if refusal else None)
            required = Require(guard, refusal or barred) if guard else NOTHING
            if (trial := steps(required, _opening(room, door), passing, remark)) is not NOTHING:
                self._trials.setdefault(room, {})[direction] = trial
        self.special.setdefault(room, {})[direction] = Exit(door, guard, hidden, aliases, has_branches)

    def _hang_doors_in_grid(self, world: Stage) -> None:
        """There, a door blocks its own cell."""
        for door in world.things:
            if "door" in door.traits and isinstance(cell := world.starting(PLACE)[door], int):
                for neighbour in world.graph.exits(cell).values():
                    for way in (way for way, to in world.graph.exits(neighbour).items() if to == cell):
                        self.special.setdefault(neighbour, {})[way] = Exit(door)
                        self._trials.setdefault(neighbour, {})[way] = _opening(neighbour, door)

    def _describe(self, play: Context, room: RoomView) -> None:
        if special := self.special.get(play.state.here):
            room.exits = exits_here(play)
            room.doors = {
                direction: Door(name=play.name(exit.door), closed=play.state.get(CLOSED, exit.door))
                for direction, exit in special.items()
                if exit.door and direction in room.exits and not is_dark(play)
            }
