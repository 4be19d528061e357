"""The turn, as routines. Mechanics add their effects to those named here, in the order of the list of mechanics."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from adventure.model.code import Code
from adventure.model.effects import (
    NOTHING,
    Add,
    Call,
    Display,
    Effect,
    If,
    Require,
    Set,
    Steps,
    Switch,
    WhilePlaying,
    With,
    first,
    steps,
)
from adventure.model.graph import RoomId
from adventure.model.places import held, is_a
from adventure.model.properties import NUMBER, VISITED
from adventure.model.terms import HERE, IT, PLAYER, Arg, Const, Get, Term, place_of
from adventure.model.things import Thing
from adventure.model.verbs import ThingSlot, Verb

# Their names are in brackets, so that no author's verb can have one.
BEGIN, PASS_TURN = "<begin>", "<pass turn>"  # the two that the turn loop runs
STARTING = "<starting>"  # the first room has not been described yet
ACTING = "<acting>"  # before any action, and any step of one
DEPARTING = "<departing>"  # the player is about to walk to `DESTINATION`
LEAPING = "<leaping>"  # a rule is about to put the player there
RELOCATED = "<relocated>"  # `IT`, an item, has been put in `DESTINATION`
LEAVING = "<leaving>"  # the player is about to move to `DESTINATION`, by whatever means
ARRIVED = "<arrived>"  # the player has arrived, or the game has begun
ENTERED = "<entered>"  # the same, later, and not at the start
# `IT` goes to `DESTINATION`. The third argument is the room that it comes from.
CREATURE_LEAVING = "<creature leaving>"
CREATURE_ARRIVED = "<creature arrived>"
EACH_TURN = "<each turn>"
JUDGING = "<judging>"  # a turn has passed, or the game has begun: end it if it is won or lost
MOVE_PLAYER = "<move player>"
MOVE_CREATURE = "<move creature>"
DESTINATION = Arg[RoomId](1)
TURNS = Get(NUMBER, Const("turns"))


def move_player(to: Term[object]) -> Effect:
    return With((PLAYER, to), Call(MOVE_PLAYER))


def move_creature(creature: Term[Thing], to: Term[object]) -> Effect:
    return With((creature, to, place_of(creature)), Call(MOVE_CREATURE))


class Describe(Display):
    fully: bool = False

    def source(self, code: Code) -> str:
        return f"if play.observed: play.describe({self.fully})"


class Routines(dict[str, Effect]):
    """Each is put together on first use. A verb's is under its name; `first NAME` is the same as a step of another."""

    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self.verbs = verbs
        #: Wraps a verb's effects in the author's rules, given whether it is only a step of another action.
        self.apply_rules: Callable[[Verb, Effect, bool], Effect] | None = None
        arriving = Set(Get(VISITED, HERE), Const(True)), Describe(), Call(ARRIVED)
        self.parts: dict[str, list[Effect]] = defaultdict(list)
        self.parts |= {
            BEGIN: [Call(STARTING), *arriving, Call(JUDGING)],
            PASS_TURN: [Add(TURNS, Const(1)), Call(EACH_TURN), Call(JUDGING)],
            MOVE_PLAYER: [Call(LEAVING), Set(place_of(PLAYER), DESTINATION), *arriving, Call(ENTERED)],
            MOVE_CREATURE: [Call(CREATURE_LEAVING), Set(place_of(IT), DESTINATION), Call(CREATURE_ARRIVED)],
        }

    def __missing__(self, name: str) -> Effect:
        if verb := self.verbs.get(name) or self.verbs.get(name.removeprefix("first ")):
            body = self._inlined(verb.body(is_step := name != verb.name))
            ruled = self.apply_rules(verb, body, is_step) if self.apply_rules else body
            self[name] = steps(*_picking_up(verb), self[ACTING], ruled)
        else:
            parts = tuple(map(self._inlined, self.parts.get(name, ())))
            self[name] = WhilePlaying(parts) if name == EACH_TURN and parts else steps(*parts)
        return self[name]

    def _inlined(self, effect: Effect) -> Effect:
        """Most routines are empty in most worlds, and should then cost nothing."""
        match effect:
            case Call(name) if not name.startswith("first "):
                return self[name]
            case Steps(parts) if type(effect) is Steps:
                return steps(*map(self._inlined, parts))
            case If(condition, then, otherwise):
                return If(condition, self._inlined(then), self._inlined(otherwise))
            case Switch(term, cases, otherwise):
                return Switch(term, {key: self._inlined(each) for key, each in cases.items()}, self._inlined(otherwise))
            case With(args, inner):
                return NOTHING if (inner := self._inlined(inner)) is NOTHING else With(args, inner)
        return effect


def _picking_up(verb: Verb) -> list[Effect]:
    things = [Arg[Thing](index) for index, slot in enumerate(verb.slots) if isinstance(slot, ThingSlot) and slot.held]
    return [
        If(
            is_a(thing, "portable"),
            steps(If(~held(thing), first("take", thing)), Require(held(thing), Const(""), True)),
        )
        for thing in things
    ]
